from config.chores import Chore
from games.lobby.conduct import forget_old_lapses
from games.lobby.matchmaking import LOCK, run_queue

CHORES = [Chore(run_queue, 1, lock=LOCK), Chore(forget_old_lapses, 3600)]
