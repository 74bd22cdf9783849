from django.contrib.sessions.backends.db import SessionStore

from accounts.guests import remove_unused_guests
from config.chores import Chore

CHORES = [Chore(remove_unused_guests, 3600), Chore(SessionStore.clear_expired, 3600)]
