"""Restores a backup into an empty site. A site that holds data is never overwritten."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice, starmap
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, JSONField, Model

from config.db.connections import migrate
from config.process import interruptions
from config.site.models import Move
from games.operations.backups import archive, live_matches, schema

ROWS_PER_BATCH = 1000


def restore(file: IO[bytes], *, abort_live: bool) -> archive.BackupHeader:
    """Build the tables as the backup had them, fill them in one transaction, and migrate to this release."""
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
        Move.objects.all().delete()  # that row closes the old copy of the site, not this one
        if abort_live or not header.moving:
            live_matches.assume_played_on(abort=abort_live)
        interruptions.defer()  # the data is complete, so the caller must get to store the secret key
    return header


@contextmanager
def _leaving_no_tables_on_failure() -> Iterator[None]:
    """Drop the tables that the block created, if it raises.

    A half-restored site would be served as though it were complete, and would block the next restore.
    """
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
    """Drop the tables of a site that has no accounts or matches, or raise CommandError.

    Starting a new site creates empty tables, which may be newer than the backup's.
    """
    applied = schema.applied_migrations()
    if not applied:
        return
    models = {} if schema.unknown(applied) else schema.models_after(applied)
    essential = [models.get(label) for label in (settings.AUTH_USER_MODEL.lower(), "matches.match")]
    if not models or any(model and model._base_manager.exists() for model in essential):
        place = "a new TAPROOM_DATA folder" if settings.TAPROOM_EMBEDDED else "a new, empty database"
        raise CommandError(f"This site already has accounts or matches. Restore into {place}.")
    with connection.schema_editor() as editor:
        for model in models.values():
            if not model._meta.auto_created:  # many-to-many tables are dropped with their models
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
    """Insert the backup's rows, in any order of tables. Foreign keys are checked only at the commit."""
    names = [model._meta.db_table for model in models.values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))  # rows from migrations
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
    """Insert the rows with plain SQL. Building a model for each of a site's steps is far slower."""
    database, fields = connections[DEFAULT_DB_ALIAS], [schema.stored_fields(model)[each] for each in columns]
    table, names = (
        model._meta.db_table,
        ", ".join(database.ops.quote_name(str(each.column)) for each in fields),
    )
    sql = f"INSERT INTO {database.ops.quote_name(table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"

    def value(field: Field[Any, Any], raw: object) -> Any:
        if isinstance(field, JSONField):
            return None if raw is None and field.null else json.dumps(raw)
        return field.get_db_prep_save(field.to_python(raw), database)

    with database.cursor() as cursor:
        while batch := list(islice(rows, ROWS_PER_BATCH)):
            cursor.executemany(sql, [list(starmap(value, zip(fields, row, strict=True))) for row in batch])
