from config.chores import Chore
from games.chat.talking import delete_old_lines

CHORES = [Chore(delete_old_lines, 600)]
