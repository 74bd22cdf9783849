"""The periodic task that deletes old analyses."""

from config.periodic import PeriodicTask
from games.analysis.reports import forget_old

PERIODIC_TASKS = [PeriodicTask(forget_old, 3600)]
