"""Finding every app's periodic tasks."""

from functools import cache
from importlib import import_module

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from games.jobs.periodic import PeriodicTask


@cache
def periodic_tasks() -> dict[str, PeriodicTask]:
    """Return the `PERIODIC_TASKS` of each app's `tasks` module, by name."""
    modules = [
        import_module(f"{app.name}.tasks")
        for app in apps.get_app_configs()
        # This app's own `tasks` module holds the Celery tasks that run the others.
        if app.name != __package__ and module_has_submodule(app.module, "tasks")
    ]
    return {task.name: task for module in modules for task in module.PERIODIC_TASKS}
