"""Each connection takes one of the files that a process may have open, which is 256 on a Mac."""

import os
import sys
from contextlib import ExitStack, suppress

# A system may grant less than the hard limit that it reports.
WANTED = (1_048_576, 65_536, 10_240)
# Of the limit, a third is kept for players, up to this many.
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
    """Whether only what is kept for players is left."""
    most = limit()
    lowest_free = _free_numbers(1)
    return not lowest_free or lowest_free[0] >= most - min(most // 3, MOST_KEPT_FOR_PLAYERS)


def exhausted() -> bool:
    """Whether a player may be unable to get in."""
    return len(_free_numbers(NEEDED_TO_SERVE)) < NEEDED_TO_SERVE


def _free_numbers(count: int) -> list[int]:
    """The system hands out the lowest first. Trying is much cheaper than counting those in use."""
    numbers = []
    with ExitStack() as opened, suppress(OSError):
        for _ in range(count):
            numbers.append(os.open(os.devnull, os.O_RDONLY))
            opened.callback(os.close, numbers[-1])
    return numbers
