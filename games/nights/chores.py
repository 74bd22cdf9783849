from config.chores import Chore
from games.nights.timers import run_nights

CHORES = [Chore(run_nights, 1)]
