from config.periodic import Chore
from games.moderation.reports import delete_needless_evidence

CHORES = [Chore(delete_needless_evidence, 3600)]
