from config.periodic import Chore
from games.nights.night.timers import run_nights

CHORES = [Chore(run_nights, 1)]
