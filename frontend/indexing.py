from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Respond = Callable[[HttpRequest], HttpResponse]


def keep_tables_out_of_search(respond: Respond) -> Respond:
    """Middleware. A header also covers what has no place for a tag, such as a QR code or a record."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.path.lower().startswith(("/m/", "/api/v1/matches/")) or "invitation" in request.GET:
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
