"""Describes the tables as a set of migrations leaves them, which may be behind this release's models."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

Migration = tuple[str, str]


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def unknown(migrations: Iterable[Migration]) -> set[Migration]:
    """Return the migrations that this release does not have."""
    return set(migrations).difference(MigrationLoader(None).graph.nodes)


def models_after(migrations: list[Migration]) -> dict[str, type[Model]]:
    """Return the historical models after these migrations, by label, including many-to-many tables.

    They have the fields of the real models, but none of their methods.
    """
    apps = MigrationLoader(None).graph.make_state(migrations).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if not model._meta.proxy}


def stored_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.local_concrete_fields if not field.generated}
