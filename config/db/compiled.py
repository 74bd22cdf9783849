"""Queries whose SQL is built once. Building it costs the ORM several times as much as running it.

Use these only for queries that nearly every page or socket makes, or that an idle site makes several times a
second. docs/performance.md has what they save.

The decorated function runs once, with placeholders for its arguments. So it may only pass them to lookups
such as `user=` and `at__gt=`, and whatever varies must be an argument, including the time.
"""

from collections import namedtuple
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Expression, Model, QuerySet

Args = ParamSpec("Args")
Row = TypeVar("Row", bound=Model)


def compiled_models(build: Callable[Args, QuerySet[Row]]) -> Callable[Args, list[Row]]:
    """Decorate a function that returns a queryset of models.

    It cannot use `select_related`. An annotation comes back as the database gives it, so on SQLite a boolean
    is 0 or 1.
    """

    @wraps(build)
    def run(*values: Any) -> list[Row]:
        model, sql, params = _compile(build, len(values))
        return list(model._default_manager.raw(sql, _fill_in(params, values)))

    return run  # type: ignore[return-value]


def compiled_values(build: Callable[Args, QuerySet[Any, Any]]) -> Callable[Args, list[Any]]:
    """Decorate a function that returns a `values_list`, to get named tuples.

    A JSON column comes back as text.
    """

    @wraps(build)
    def run(*values: Any) -> list[Any]:
        _, sql, params = _compile(build, len(values))
        with connection.cursor() as cursor:
            cursor.execute(sql, _fill_in(params, tuple(map(connection.ops.adapt_unknown_value, values))))
            row_type = _row_type(tuple(column[0] for column in cursor.description))
            return [row_type(*map(_with_time_zone, row)) for row in cursor.fetchall()]

    return run  # type: ignore[return-value]


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


@cache
def _compile(build: Callable[..., QuerySet[Any, Any]], count: int) -> tuple[Any, str, tuple[Any, ...]]:
    queryset = build(*map(_Placeholder, range(count)))
    return queryset.model, *queryset.query.sql_with_params()


def _fill_in(params: tuple[Any, ...], values: tuple[Any, ...]) -> list[Any]:
    return [values[param.position] if isinstance(param, _Placeholder) else param for param in params]


@cache
def _row_type(columns: tuple[str, ...]) -> Any:
    return namedtuple("Row", columns)


def _with_time_zone(value: object) -> object:
    """SQLite stores times in UTC, and returns them without a zone."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and value.tzinfo is None else value
