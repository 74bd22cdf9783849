"""The periodic task that deletes old analyses."""

from games.analysis.reports import forget_old
from games.jobs.periodic import PeriodicTask

PERIODIC_TASKS = [PeriodicTask(forget_old, 3600)]
