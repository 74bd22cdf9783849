"""Making sure that a site is served only once: not by two embedded servers, and not after it has moved."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout

from config.site.models import Move


class AlreadyServed(Exception):
    pass


@contextmanager
def claim_data_folder() -> Iterator[None]:
    """In embedded mode, lock the data folder so that only one server uses it.

    A second server would treat the first as dead, and would not receive its pub/sub messages.
    """
    if not settings.TAPROOM_EMBEDDED:
        yield
        return
    lock = FileLock(settings.TAPROOM_DATA / "serve.lock", timeout=2)
    try:
        lock.acquire()
    except Timeout:
        raise AlreadyServed(
            f"Another server is using {settings.TAPROOM_DATA}. Stop it, or choose another TAPROOM_DATA."
        ) from None
    try:
        yield
    finally:
        lock.release()


def require_not_moved() -> None:
    """Raise AlreadyServed if the site has moved to another machine.

    If both copies ran, a player could learn the hidden cards of a match from its other copy.
    """
    if move := Move.objects.first():
        raise AlreadyServed(
            f"{move}, so this copy no longer serves. If the move is off, run `taproom reopen`. "
            "The matches that were under way then carry on here, unrated."
        )
