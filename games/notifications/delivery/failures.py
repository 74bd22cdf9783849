"""The two ways in which sending a push or a mail can fail."""


class TryLater(Exception):
    """The service is down, slow or busy, so the message should be sent again later."""

    def __init__(self, cause: str, seconds: int = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds  # how long the service asked the site to wait


class Refused(Exception):
    """The service will never take this message."""
