from config.chores import Chore
from games.lobby.conduct import forget_old_lapses
from games.lobby.matchmaking import run_queue

CHORES = [Chore(run_queue, 1), Chore(forget_old_lapses, 3600)]
