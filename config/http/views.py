"""Helpers for views, and the few views that belong to no app."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request

from config.refusal import Refusal
from config.site.current import current_site

View = Callable[..., HttpResponse]


class Schema(SpectacularAPIView):
    """Serves the OpenAPI schema. This is the only route that accepts `?format=json`."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        self.format_kwarg = request.query_params.get("format") or None
        return super().perform_content_negotiation(request, force)


class ApiDocs(SpectacularSwaggerSplitView):
    """Shows the schema as a page, under the site's name, which the host can change at any time."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.title = current_site().name


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = _("The API has no such route.")
    if not request.path.endswith("/"):
        detail += " " + _("Every route ends with a slash.")
    return JsonResponse(Refusal("not_found", detail).as_json(), status=404)


def form_of(page: str) -> Callable[[View], View]:
    """Decorate a view that a form posts to, so that a GET redirects to `page`, the page with the form."""

    def decorate(view: View) -> View:
        posted = require_POST(view)

        @wraps(view)
        def routed(request: HttpRequest, **arguments: Any) -> HttpResponse:
            return redirect(page) if request.method in ("GET", "HEAD") else posted(request, **arguments)

        return routed

    return decorate


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """Catch a Refusal in the block, and show it to the user as an error message."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.plain)


def previous_page(request: HttpRequest) -> str:
    """Return the page of this site that the request came from, or else the home page."""
    referrer = request.headers.get("Referer", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else "/"


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Show the page for a failed CSRF check.

    The usual cause is a form that was loaded before someone signed in or up, which renews the CSRF secret.
    """
    return render(request, "403_csrf.html", {"afresh": previous_page(request)}, status=403)
