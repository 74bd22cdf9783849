"""The language switch. An account's choice follows it to every browser, and a visitor's is a cookie."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from accounts.permissions import viewer_of
from config.http.views import form_of, previous_page
from config.i18n import languages


def use_accounts_language(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Show pages in the account's language. For the API, the authentication classes do this."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/"):
            translation.activate(languages.ENGLISH)  # the admin is in English, Django's own texts included
        elif not request.path.startswith("/api/") and (user := viewer_of(request)):
            languages.prefer(user.language)
        return respond(request)

    return middleware


@form_of("home")
def switch_language(request: HttpRequest) -> HttpResponse:
    """Save the chosen language. An unknown or empty choice lets the browser decide again."""
    asked = request.POST.get("language", "")
    choice = asked if asked in dict(settings.LANGUAGES) else ""
    if user := viewer_of(request):
        user.language = choice
        user.save(update_fields=["language"])
    response = redirect(previous_page(request))
    if choice:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            choice,
            settings.LANGUAGE_COOKIE_AGE,
            secure=request.is_secure(),
            samesite="Lax",
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response
