"""Ctrl-C and SIGTERM end a command in one line, once it has cleaned up. A second one ends it at once."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_received: int | None = None
_held_back = False


@contextmanager
def ending_in_one_line() -> Iterator[None]:
    for each in _SIGNALS:
        signal.signal(each, _interrupt)
    try:
        yield
    except BaseException:  # libraries turn an interruption into errors of their own
        if _received is None:
            raise
        print("Interrupted.", file=sys.stderr)
        sys.exit(128 + _received)


def hold_back() -> None:
    """Until `let_through`, around work that must not stop halfway."""
    global _held_back
    _held_back = True


def let_through() -> None:
    global _held_back
    _held_back = False
    if _received is not None:
        raise KeyboardInterrupt


def _interrupt(number: int, frame: object) -> None:
    global _received
    _received = number
    for each in _SIGNALS:
        signal.signal(each, signal.SIG_DFL)
    if not _held_back:
        raise KeyboardInterrupt
