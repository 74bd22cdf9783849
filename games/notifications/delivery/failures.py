class TryLater(Exception):
    """The service is away, slow or busy."""

    def __init__(self, cause: str, seconds: int = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds  # as long as it asked to be left alone


class Refused(Exception):
    """The service will never take this message."""
