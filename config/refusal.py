"""`Refusal`, the exception for a request that the site turns down, and the body of an error response."""

from typing import Annotated

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins

from config.http.prefer import prefers


class Error(Struct, frozen=True):
    """The body of an error response. `code` is for programs, and `detail` is for people."""

    code: str
    detail: Annotated[str, Meta(description="What went wrong, in a sentence that you can show to a person.")]
    field: Annotated[
        str | UnsetType,
        Meta(
            description="With `Prefer: plain-words`, the option at fault.",
            extra_json_schema={"omitted_if_default": True},
        ),
    ] = UNSET


class Refusal(Exception):
    """Raised to turn a request down, with a `code` for programs and a `detail` sentence for people.

    If `detail` names JSON keys or URLs, `plain` says the same in a player's words, for a page to show.
    `field` is the key of the option at fault.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        status: int = 400,
        *,
        retry_after: int | None = None,
        plain: str | None = None,
        field: str | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.retry_after = retry_after
        self.plain = plain or detail
        self.field = field

    def as_json(self) -> dict[str, str]:
        """Return the error as JSON data, for a socket or for a response that DRF does not render."""
        data: dict[str, str] = to_builtins(Error(self.code, self.detail))
        return data

    def as_error_for(self, request: HttpRequest) -> Error:
        """Return the error's body, in a player's words if the request has `Prefer: plain-words`."""
        if not prefers(request, "plain-words"):
            return Error(self.code, self.detail)
        return Error(self.code, self.plain, self.field or UNSET)


class NotFound(Refusal, Http404):
    """A refusal with status 404. If a page's view raises it, Django shows the "not found" page."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail, 404)


def unavailable() -> Refusal:
    return Refusal(
        "unavailable", _("The server cannot reach its database. Try again shortly."), 503, retry_after=2
    )
