from django.http import HttpRequest
from django.utils.translation import gettext as _


class Refusal(Exception):
    """A request that is turned down: a code for programs, and a sentence for a person.

    Where `detail` names keys or addresses, `plain` says the same in a player's words, for a page to show.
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
        return {"code": self.code, "detail": self.detail}

    def as_json_for(self, request: HttpRequest) -> dict[str, str]:
        """A page asks for a player's words with `Prefer: plain-words`."""
        if "plain-words" not in request.headers.get("Prefer", ""):
            return self.as_json()
        return {"code": self.code, "detail": self.plain, **({"field": self.field} if self.field else {})}


def unavailable() -> Refusal:
    return Refusal(
        "unavailable", _("The server cannot reach its database. Try again shortly."), 503, retry_after=2
    )
