"""Queries on the hot path, compiled once. Building one's SQL costs several times as much as running it."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cache, update_wrapper
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

Row = TypeVar("Row")
Value = str | int | datetime


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


@cache
def _for_sqlite(sql: str, param_names: None = None) -> str:
    """Django would rewrite the placeholders at every call."""
    return sql % (("?",) * sql.count("%s"))


class Prepared(Generic[Row]):
    """Decorates a function that builds a queryset; calling the result gives its rows.

    The function runs once, on placeholders, so it may only hand its arguments to comparisons such as
    `pk=` and `seq__gt=`. Whatever varies must be an argument, the time included.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        update_wrapper(self, build)
        self._build = build
        self._compiled = cache(self._compile)

    def __call__(self, *values: Value) -> list[Row]:
        queryset, shared, sql, params = self._compiled(len(values))
        connection = connections[DEFAULT_DB_ALIAS]
        stamp = connection.ops.adapt_datetimefield_value
        given = [stamp(value) if isinstance(value, datetime) else value for value in values]
        filled = [given[param.position] if isinstance(param, _Placeholder) else param for param in params]
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "sqlite":
                cursor.cursor.convert_query = _for_sqlite
            else:  # only a cursor that binds on the server lets PostgreSQL keep the plan
                cursor.cursor = psycopg.Cursor(connection.connection)
            cursor.execute(sql, filled)
            rows = cursor.cursor.fetchall()
        if not rows:
            return []
        # Django makes the objects, from copies, since threads share the originals.
        compiler, fresh = copy(shared), queryset.all()
        compiler.connection, compiler.execute_sql = connection, lambda *args, **kwargs: [rows]
        fresh.query.get_compiler = lambda *args, **kwargs: compiler
        return list(fresh)

    def first(self, *values: Value) -> Row | None:
        return next(iter(self(*values)), None)

    def _compile(self, count: int) -> tuple[Any, Any, str, tuple[Any, ...]]:
        queryset = self._build(*map(_Placeholder, range(count)))
        compiler: Any = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, sql, tuple(params)
