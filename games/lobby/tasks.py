"""The periodic tasks that run the ranked queue."""

from games.jobs.periodic import PeriodicTask
from games.lobby.matchmaking import LOCK, run_queue
from games.lobby.no_shows import forget_old_no_shows
from games.lobby.presence import announce_queue_sizes

PERIODIC_TASKS = [
    PeriodicTask(run_queue, 1, lock=LOCK),
    PeriodicTask(announce_queue_sizes, 1),
    PeriodicTask(forget_old_no_shows, 3600),
]
