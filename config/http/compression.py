"""Deciding which responses are compressed.

If a secret is compressed together with an attacker's text, the size reveals the secret a letter at a time
(the BREACH attack). So a response is compressed only if anyone who knows its address could read all of it. A
large response that holds no player's text (a replay) or no secret (a record) opts in with Django's
`gzip_page`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.views.decorators.gzip import gzip_page

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class CompressionMiddleware(GZipMiddleware):
    """Compresses the responses to anonymous GET requests.

    A CSRF token in such a page is safe, because Django masks it differently in each response.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_somebody = settings.SESSION_COOKIE_NAME in request.COOKIES or "HTTP_AUTHORIZATION" in request.META
        # Django would gzip each part of a stream by itself, and many clients stop after the first.
        if request.method != "GET" or is_somebody or response.streaming:
            return response
        return super().process_response(request, response)


def compressed_page(view: View) -> View:
    """Compress a long page even for a signed-in viewer. The page must hold no secret but their banners.

    The banners are left out of the HTML, and the page's script fetches them.
    """

    @gzip_page
    @wraps(view)
    def marked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        leave_out_banners(request)
        return view(request, *args, **kwargs)

    return cast(View, marked)


def leave_out_banners(request: HttpRequest) -> None:
    """Keep the viewer's banners and unread count out of the page. Its script then fetches them."""
    vars(request)["without_banners"] = True


def is_without_banners(request: HttpRequest) -> bool:
    return hasattr(request, "without_banners")
