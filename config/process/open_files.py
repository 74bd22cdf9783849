"""Raising and watching the limit on open files. Each connection uses one, and a Mac allows only 256."""

import os
import sys
from contextlib import ExitStack, suppress

# These limits are tried in turn, because a system may grant less than the hard limit that it reports.
WANTED = (1_048_576, 65_536, 10_240)
# A third of the limit is reserved for players, up to this many files.
MOST_KEPT_FOR_PLAYERS = 2000
# A request needs its socket, and SQLite's files or a connection to PostgreSQL.
NEEDED_TO_SERVE = 8


def limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


def raise_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (each if hard == resource.RLIM_INFINITY else min(each, hard) for each in WANTED):
        if wanted > limit():
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def running_short() -> bool:
    """Return whether the only files left are those reserved for players."""
    most = limit()
    lowest_free = _free_numbers(1)
    return not lowest_free or lowest_free[0] >= most - min(most // 3, MOST_KEPT_FOR_PLAYERS)


def exhausted() -> bool:
    """Return whether too few files are left to serve one more request."""
    return len(_free_numbers(NEEDED_TO_SERVE)) < NEEDED_TO_SERVE


def _free_numbers(count: int) -> list[int]:
    """Return up to `count` of the lowest free file descriptors, by opening and closing that many files.

    The system hands out the lowest first, so this shows how many are in use much faster than counting them.
    """
    numbers = []
    with ExitStack() as opened, suppress(OSError):
        for _ in range(count):
            numbers.append(os.open(os.devnull, os.O_RDONLY))
            opened.callback(os.close, numbers[-1])
    return numbers
