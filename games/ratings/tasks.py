from config.periodic import Chore
from games.ratings.changes import LOCK
from games.ratings.recalculation import advance_refolds

CHORES = [Chore(advance_refolds, 2, lock=LOCK)]
