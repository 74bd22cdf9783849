"""The periodic tasks of matches."""

from games.jobs.periodic import PeriodicTask
from games.matches.clocks.outages import correct_future_times, forget_old_outages, look_for_time_set_back
from games.matches.endings import settle_ended_matches
from games.matches.setup.waiting_room import replace_absent_hosts

PERIODIC_TASKS = [
    PeriodicTask(settle_ended_matches, 0.25),
    PeriodicTask(replace_absent_hosts, 15),
    PeriodicTask(look_for_time_set_back, 1),
    PeriodicTask(correct_future_times, 300),  # in case the time jumped forward and back between two checks
    PeriodicTask(forget_old_outages, 3600),
]
