"""Making sure that servers which start together do not trip over each other."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout


class AlreadyServed(Exception):
    pass


@contextmanager
def claim_data_folder() -> Iterator[None]:
    """Embedded mode is one process: a second would restart the first one's clocks and miss its notices."""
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
