class Refusal(Exception):
    """A request that is turned down: a code for programs, and a sentence for a person."""

    def __init__(self, code: str, detail: str, status: int = 400, *, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.retry_after = retry_after

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "detail": self.detail}


def unavailable() -> Refusal:
    return Refusal(
        "unavailable", "The server cannot reach its database. Try again shortly.", 503, retry_after=2
    )
