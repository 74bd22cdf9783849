"""Writes a backup. It is safe while people play."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from games.operations.backups import archive, schema


def back_up(file: IO[bytes], *, moving: bool) -> None:
    with _one_instant():
        migrations = known_migrations()
        header = archive.BackupHeader(archive.FORMAT, timezone.now(), migrations, settings.SECRET_KEY, moving)
        archive.write(file, header, _lines(migrations))


def known_migrations() -> list[schema.Migration]:
    migrations = schema.applied_migrations()
    if not migrations:
        place = settings.TAPROOM_DATA if settings.TAPROOM_EMBEDDED else "the database of DATABASE_URL"
        raise CommandError(f"There is no site in {place}.")
    if schema.unknown(migrations):
        raise CommandError("A newer release of Taproom has migrated this site. Back it up with that one.")
    return migrations


def _lines(migrations: list[schema.Migration]) -> Iterator[archive.TableHeader | archive.Row]:
    for label, model in sorted(schema.models_after(migrations).items()):
        columns = list(schema.stored_fields(model))
        yield archive.TableHeader(label, columns)
        yield from map(list, model._base_manager.order_by("pk").values_list(*columns).iterator())


@contextmanager
def _one_instant() -> Iterator[None]:
    """Read every table as it was at the first read, without making any writer wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
