from config.chores import Chore
from games.analysis.reports import forget_old

CHORES = [Chore(forget_old, 3600)]
