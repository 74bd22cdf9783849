"""Making sure that servers which start together do not trip over each other."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout


class AlreadyServed(Exception):
    pass


@contextmanager
def claim_data_folder() -> Iterator[None]:
    """Embedded mode is one process: a second would take the first for dead, and miss its notices."""
    if not settings.TAPROOM_EMBEDDED:
        yield
        return
    lock = _lock(seconds=2)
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


def data_folder_is_claimed() -> bool:
    try:
        with _lock(seconds=0):
            return False
    except Timeout:
        return True


def _lock(seconds: float) -> BaseFileLock:
    return FileLock(settings.TAPROOM_DATA / "serve.lock", timeout=seconds)
