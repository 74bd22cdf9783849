"""This app's periodic tasks."""

from games.jobs.periodic import PeriodicTask
from games.moderation.reports import delete_needless_evidence

PERIODIC_TASKS = [PeriodicTask(delete_needless_evidence, 3600)]
