"""Every app's chores."""

from functools import cache
from importlib import import_module

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from config.chores import Chore


@cache
def all_chores() -> dict[str, Chore]:
    with_chores = [app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "chores")]
    return {chore.name: chore for name in with_chores for chore in import_module(f"{name}.chores").CHORES}


def find_chore(name: str) -> Chore:
    return all_chores().get(name) or next(each for each in all_chores().values() if name in each.former_names)
