from config.chores import Chore
from games.ratings.changes import LOCK
from games.ratings.settling import settle_finished

CHORES = [Chore(settle_finished, 1, lock=LOCK)]
