from config.chores import Chore
from games.ratings.changes import LOCK
from games.ratings.refolding import advance_refolds
from games.ratings.settling import settle_finished

CHORES = [Chore(settle_finished, 1, lock=LOCK), Chore(advance_refolds, 2, lock=LOCK)]
