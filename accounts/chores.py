from django.contrib.sessions.backends.db import SessionStore

from accounts.guest_links import forget_expired_links
from accounts.guests import remove_unused_guests
from accounts.once import forget_old_submissions
from config.chores import Chore

CHORES = [
    Chore(remove_unused_guests, 3600),
    Chore(SessionStore.clear_expired, 3600),
    Chore(forget_old_submissions, 600),
    Chore(forget_expired_links, 3600),
]
