from config.chores import Chore
from games.ratings.changes import LOCK
from games.ratings.refolding import advance_refolds

CHORES = [Chore(advance_refolds, 2, lock=LOCK)]
