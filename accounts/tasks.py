"""This app's periodic tasks."""

from django.contrib.sessions.backends.db import SessionStore

from accounts.guests.guest_links import forget_expired_links
from accounts.guests.users import remove_unused_guests
from accounts.idempotency import forget_old_submissions
from games.jobs.periodic import PeriodicTask

PERIODIC_TASKS = [
    PeriodicTask(remove_unused_guests, 3600),
    PeriodicTask(SessionStore.clear_expired, 3600),
    PeriodicTask(forget_old_submissions, 600),
    PeriodicTask(forget_expired_links, 3600),
]
