from config.chores import Chore
from games.matches.outages import correct_future_times
from games.matches.waiting_room import replace_absent_hosts

CHORES = [Chore(replace_absent_hosts, 15), Chore(correct_future_times, 1)]
