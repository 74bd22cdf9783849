"""The periodic task that deletes old lines of chat."""

from games.chat.posting import delete_old_lines
from games.jobs.periodic import PeriodicTask

PERIODIC_TASKS = [PeriodicTask(delete_old_lines, 600)]
