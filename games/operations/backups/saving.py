"""Writes a backup. It is safe while people play."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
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
        yield archive.TableHeader(label, list(schema.stored_fields(model)))
        yield from _rows(model)


def _rows(model: type[Model]) -> Iterator[archive.Row]:
    """Yield a table's rows. JSON is copied as the database has it, since decoding it is most of the cost."""
    fields = schema.stored_fields(model)
    in_json = [index for index, field in enumerate(fields.values()) if isinstance(field, JSONField)]
    columns = [Cast(name, TextField()) if index in in_json else name for index, name in enumerate(fields)]
    for row in map(list, model._base_manager.order_by("pk").values_list(*columns).iterator()):
        for index in in_json:
            row[index] = row[index] and msgspec.Raw(row[index])
        yield row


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
