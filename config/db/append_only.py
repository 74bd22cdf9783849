"""For models whose rows are never changed or deleted. On PostgreSQL a trigger says the same."""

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
    return pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)
