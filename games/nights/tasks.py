"""This app's periodic tasks."""

from games.jobs.periodic import PeriodicTask
from games.nights.night.timers import run_nights

PERIODIC_TASKS = [PeriodicTask(run_nights, 1)]
