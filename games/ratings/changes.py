"""Finds and stores the differences between stored rows and the rows as they should be."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Model

from config.db.connections import hold_lock

LOCK = "ratings"


@dataclass(frozen=True)
class Change:
    """One row to write. `stored` is None if the row is new or unread, and `derived` is None to delete it."""

    stored: Model | None
    derived: Model | None
    fields: tuple[str, ...]

    def __str__(self) -> str:
        if self.stored is None:
            return f"{self.derived} was missing."
        if self.derived is None:
            return f"{self.stored} should not exist."
        pairs = [(name, getattr(self.stored, name), getattr(self.derived, name)) for name in self.fields]
        wrong = "; ".join(f"{name} was {old}, not {new}" for name, old, new in pairs if old != new)
        return f"{self.stored}: {wrong}."


def compare(stored: Iterable[Model], derived: Iterable[Model], fields: tuple[str, ...]) -> list[Change]:
    """Match rows of one model by primary key, and return a change for each that differs in these fields."""
    unmatched = {row.pk: row for row in stored}
    changes = []
    for row in derived:
        old = unmatched.pop(row.pk, None)
        if old is None or any(getattr(old, name) != getattr(row, name) for name in fields):
            changes.append(Change(old, row, fields))
    return changes + [Change(row, None, fields) for row in unmatched.values()]


def store(changes: Iterable[Change]) -> None:
    """Write the changes to the database. The caller must hold `ratings_lock`."""
    groups: defaultdict[tuple[type[Model], tuple[str, ...]], list[Model]] = defaultdict(list)
    for change in changes:
        if change.derived is not None:
            groups[type(change.derived), change.fields].append(change.derived)
        elif change.stored is not None:
            change.stored.delete()
    for (model, fields), rows in groups.items():
        key = [field.name for field in model._meta.pk_fields]
        model._default_manager.bulk_create(
            rows, batch_size=500, update_conflicts=True, unique_fields=key, update_fields=fields
        )


@contextmanager
def ratings_lock() -> Iterator[None]:
    """Open a transaction in which nobody else can change ratings or statistics."""
    with transaction.atomic():
        hold_lock(LOCK)
        yield
