"""The periodic task that deletes old lines of chat."""

from config.periodic import PeriodicTask
from games.chat.posting import delete_old_lines

PERIODIC_TASKS = [PeriodicTask(delete_old_lines, 600)]
