"""Making sure that a site is served only once: not by two embedded servers, and not after it has moved."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from config.site.models import Move


def claim_data_folder() -> AbstractContextManager[object]:
    """In embedded mode, lock the data folder until the `with` block ends, so that only one server uses it.

    A second server would treat the first as dead, and would not receive its pub/sub messages.
    """
    if not settings.TAPROOM_EMBEDDED:
        return nullcontext()
    try:
        return FileLock(settings.TAPROOM_DATA / "serve.lock").acquire(timeout=2)
    except Timeout:
        raise CommandError(
            f"Another server is using {settings.TAPROOM_DATA}. Stop it, or choose another TAPROOM_DATA."
        ) from None


def require_not_moved() -> None:
    """Raise CommandError if the site has moved to another machine.

    If both copies ran, a player could learn the hidden cards of a match from its other copy.
    """
    if move := Move.objects.first():
        raise CommandError(
            f"{move}, so this copy no longer serves. If the move is off, run `taproom reopen`. "
            "The matches that were under way then carry on here, unrated."
        )
