"""Keeps pages that are known only by their link out of search engines."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Respond = Callable[[HttpRequest], HttpResponse]

_KNOWN_BY_LINK = ("/m/", "/n/", "/c/", "/api/v1/matches/", "/api/v1/nights/", "/api/v1/clubs/")


def keep_tables_out_of_search(respond: Respond) -> Respond:
    """Add a `noindex` header. Unlike a meta tag, it also covers QR codes and JSON records."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.path.lower().startswith(_KNOWN_BY_LINK) or "invitation" in request.GET:
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
