"""Restoring a backup into a site that holds nothing yet. No site is ever overwritten."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import DateField, Field, JSONField, Model, Value

from config.db.connections import migrate
from config.process import interruptions
from config.site.models import Move
from games.operations.backups import archive, live_matches, schema

ROWS_PER_BATCH = 1000


class SiteInUse(Exception):
    pass


def restore(file: IO[bytes], *, abort_live: bool) -> archive.BackupHeader:
    """Builds the tables as they were, fills them in one transaction, and migrates them to this release."""
    header, tables = archive.read(file)
    if schema.unknown(header.migrations):
        raise archive.made_by_a_newer_release()
    interruptions.defer()
    _drop_unused_tables()
    interruptions.allow()
    with _leaving_no_tables_on_failure():
        _apply(header.migrations)
        try:
            _fill(schema.models_after(header.migrations), tables)
        except (DataError, IntegrityError, ValidationError, TypeError, ValueError) as error:
            raise archive.BadBackup(f"The database refuses one of its rows ({error}).") from None
        migrate()
        Move.objects.all().delete()  # it closes the old copy, not this one
        if abort_live or not header.moving:
            live_matches.assume_played_on(abort=abort_live)
        interruptions.defer()  # it is whole, and its secret key must follow
    return header


@contextmanager
def _leaving_no_tables_on_failure() -> Iterator[None]:
    """Half a site would be served as though it were whole, and would keep the next restore out."""
    before = set(connection.introspection.table_names())
    try:
        yield
    except BaseException:
        # An interruption can leave the connection in any state.
        connection.close()
        with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as fresh, fresh.cursor() as cursor:
            fresh.disable_constraint_checking()
            drop = fresh.SchemaEditorClass.sql_delete_table
            for table in set(fresh.introspection.table_names()) - before:
                cursor.execute(drop % {"table": fresh.ops.quote_name(table)})
        raise


def _drop_unused_tables() -> None:
    """A first start leaves empty tables, which may be newer than the backup's."""
    applied = schema.applied_migrations()
    if not applied:
        return
    models = {} if schema.unknown(applied) else schema.models_after(applied)
    essential = [models.get(label) for label in (settings.AUTH_USER_MODEL.lower(), "matches.match")]
    if not models or any(model and model._base_manager.exists() for model in essential):
        place = "a new TAPROOM_DATA folder" if settings.TAPROOM_EMBEDDED else "a new, empty database"
        raise SiteInUse(f"This site already has accounts or matches. Restore into {place}.")
    with connection.schema_editor() as editor:
        for model in models.values():
            if not model._meta.auto_created:  # these go with their owners
                editor.delete_model(model)
        editor.delete_model(MigrationRecorder.Migration)


def _apply(migrations: list[schema.Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    in_order = dict.fromkeys(key for target in migrations for key in graph.forwards_plan(target))
    executor.migrate(migrations, plan=[(graph.nodes[key], False) for key in in_order])


@transaction.atomic
def _fill(
    models: dict[str, type[Model]], tables: Iterator[tuple[archive.TableHeader, Iterator[archive.Row]]]
) -> None:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    names = [model._meta.db_table for model in models.values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))  # what migrations added
    waiting = dict(models)
    for table, rows in tables:
        model = waiting.pop(table.model, None)
        if model is None or set(table.columns) != set(schema.stored_fields(model)):
            raise archive.damaged(f"{table.model} does not match its migrations")
        _insert(model, table.columns, rows)
    if waiting:
        raise archive.damaged(f"{min(waiting)} is missing")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(model: type[Model], columns: list[str], rows: Iterator[archive.Row]) -> None:
    fields = [schema.stored_fields(model)[column] for column in columns]
    for field in fields:
        if isinstance(field, DateField):  # on a copy of the model; or the rows would be dated today
            field.auto_now = field.auto_now_add = False
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        model._base_manager.bulk_create(
            model(**{field.attname: _value(field, raw) for field, raw in zip(fields, row, strict=True)})
            for row in batch
        )


def _value(field: Field[Any, Any], raw: object) -> object:
    if raw is None and isinstance(field, JSONField) and not field.null:
        return Value(None, JSONField())
    return field.to_python(raw)
