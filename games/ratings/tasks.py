from config.periodic import PeriodicTask
from games.ratings.changes import LOCK
from games.ratings.recalculation import advance_refolds

PERIODIC_TASKS = [PeriodicTask(advance_refolds, 2, lock=LOCK)]
