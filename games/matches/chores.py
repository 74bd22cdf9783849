from config.chores import Chore
from games.matches.waiting_room import replace_absent_hosts

CHORES = [Chore(replace_absent_hosts, 15)]
