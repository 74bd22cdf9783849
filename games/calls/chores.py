from config.chores import Chore
from games.calls.gathering import forget_old_dismissals

CHORES = [Chore(forget_old_dismissals, 3600)]
