from config.periodic import Chore
from games.analysis.reports import forget_old

CHORES = [Chore(forget_old, 3600)]
