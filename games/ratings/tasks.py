"""The periodic task that finishes interrupted recalculations."""

from games.jobs.periodic import PeriodicTask
from games.ratings.changes import LOCK
from games.ratings.recalculation import advance_recalculations

PERIODIC_TASKS = [PeriodicTask(advance_recalculations, 2, lock=LOCK)]
