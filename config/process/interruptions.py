"""Handling Ctrl-C and SIGTERM in commands. The first lets the command clean up, and a second kills it."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_received: int | None = None
_deferred = False


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """If the block is interrupted, print one line and exit, instead of showing a traceback."""
    for each in _SIGNALS:
        signal.signal(each, _interrupt)
    try:
        yield
    except BaseException:  # libraries turn an interruption into errors of their own
        if _received is None:
            raise
        print("Interrupted.", file=sys.stderr)
        sys.exit(128 + _received)


def defer() -> None:
    """Put off any interruption until `allow` is called. Use this around work that must not stop halfway."""
    global _deferred
    _deferred = True


def allow() -> None:
    """Allow interruptions again, and raise KeyboardInterrupt if one came while they were deferred."""
    global _deferred
    _deferred = False
    if _received is not None:
        raise KeyboardInterrupt


def _interrupt(number: int, frame: object) -> None:
    global _received
    _received = number
    for each in _SIGNALS:
        signal.signal(each, signal.SIG_DFL)
    if not _deferred:
        raise KeyboardInterrupt
