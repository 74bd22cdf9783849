from django.contrib.sessions.backends.db import SessionStore

from accounts.guests.guest_links import forget_expired_links
from accounts.guests.users import remove_unused_guests
from accounts.idempotency import forget_old_submissions
from config.periodic import Chore

CHORES = [
    Chore(remove_unused_guests, 3600),
    Chore(SessionStore.clear_expired, 3600),
    Chore(forget_old_submissions, 600),
    Chore(forget_expired_links, 3600),
]
