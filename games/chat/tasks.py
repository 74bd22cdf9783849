from config.periodic import Chore
from games.chat.posting import delete_old_lines

CHORES = [Chore(delete_old_lines, 600)]
