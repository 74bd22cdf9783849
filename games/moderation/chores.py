from config.chores import Chore
from games.moderation.farming import flag_farming
from games.moderation.reports import delete_needless_evidence

CHORES = [Chore(flag_farming, 60), Chore(delete_needless_evidence, 3600)]
