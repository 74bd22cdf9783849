"""Helpers for models whose rows must never be changed or deleted."""

from typing import Any, NoReturn, TypeVar

import pgtrigger
from django.db import models

Row = TypeVar("Row", bound=models.Model)


class AppendOnlyError(Exception):
    pass


def refuse_change(*args: Any, **kwargs: Any) -> NoReturn:
    raise AppendOnlyError("This log is only ever appended to.")


class AppendOnlyQuerySet(models.QuerySet[Row]):
    update = delete = bulk_update = refuse_change


def protection() -> pgtrigger.Protect:
    """Return the trigger with which PostgreSQL also refuses updates and deletions."""
    return pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)
