from config.periodic import Chore
from games.lobby.matchmaking import LOCK, run_queue
from games.lobby.no_shows import forget_old_lapses
from games.lobby.presence import announce_queue_sizes

CHORES = [Chore(run_queue, 1, lock=LOCK), Chore(announce_queue_sizes, 1), Chore(forget_old_lapses, 3600)]
