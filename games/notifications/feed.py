"""Sends each signed-in user's sockets their notifications, and says when their calls have changed."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from accounts.auth.credentials import ACCOUNT_CHANGED
from accounts.signals import CALLS_CHANGED, NOTIFIED
from accounts.social import presence
from config import clock, pubsub
from config.batches import batched
from games.notifications.inbox import as_messages
from games.notifications.subjects import SUBJECTS
from games.realtime.background import background
from games.realtime.client import Client
from games.realtime.patches import text_message
from games.realtime.threads import write_in_thread

# A page that was drawn within this time is told whether its calls still stand, and need not fetch them.
CHANGES_KEPT_FOR = timedelta(minutes=5)
# Sockets that open within these seconds of each other have their presence noted together.
ARRIVALS_SECONDS = 0.25

_CALLS_CHANGED = text_message({"type": "calls_changed"})


def send_calls_changed(client: Client) -> None:
    client.push(_CALLS_CHANGED, "calls_changed")


class AccountFeed:
    """The sockets in this process that carry an account's news. Their holders count as being here."""

    def __init__(self) -> None:
        self._by_user: defaultdict[int, set[Client]] = defaultdict(set)
        self._arrivals: set[int] = set()
        # This holds every change since `_heard_from`, for all users, with the oldest first.
        self._changed_at: OrderedDict[int, datetime] = OrderedDict()
        self._heard_from = clock.now()

    @contextmanager
    def running(self) -> Iterator[None]:
        self._arrivals, self._heard_from = set(), clock.now()
        background.repeat(self.note_presence, presence.NOTED_EVERY_SECONDS)
        with (
            pubsub.listening(ACCOUNT_CHANGED, lambda user_id: self._on_calls_changed([user_id])),
            pubsub.listening(CALLS_CHANGED, self._on_calls_changed),
            pubsub.listening(NOTIFIED, self._on_notified),
        ):
            yield

    @contextmanager
    def subscribed(self, user_id: int, client: Client) -> Iterator[None]:
        if user_id not in self._by_user:
            if not self._arrivals:
                background.begin(self._note_arrivals())
            self._arrivals.add(user_id)
        self._by_user[user_id].add(client)
        try:
            yield
        finally:
            self._by_user[user_id].remove(client)
            if not self._by_user[user_id]:
                del self._by_user[user_id]

    async def note_presence(self) -> None:
        for user_ids in batched(list(self._by_user)):
            await write_in_thread(presence.note_here, user_ids)

    def may_have_changed(self, user_id: int, since: datetime) -> bool:
        """Return whether the user's calls may have changed since that time. It needs no query."""
        return since < self._changed_at.get(user_id, self._heard_from)

    async def _note_arrivals(self) -> None:
        await asyncio.sleep(ARRIVALS_SECONDS)
        arrivals, self._arrivals = list(self._arrivals), set()
        for user_ids in batched(arrivals):
            await write_in_thread(presence.note_here, user_ids)

    def _remember_change(self, user_ids: list[int]) -> None:
        now = clock.now()
        for user_id in user_ids:
            self._changed_at[user_id] = now
            self._changed_at.move_to_end(user_id)
        while self._changed_at and next(iter(self._changed_at.values())) < now - CHANGES_KEPT_FOR:
            _user_id, self._heard_from = self._changed_at.popitem(last=False)

    def _on_calls_changed(self, user_ids: list[int]) -> None:
        self._remember_change(user_ids)
        for user_id in user_ids:
            for client in self._by_user.get(user_id, ()):
                send_calls_changed(client)
                SUBJECTS["calls"].forget_version(client)

    def _on_notified(self, pairs: list[tuple[int, int]]) -> None:
        news = defaultdict(list)
        for user_id, notification_id in pairs:
            if any(not client.compact for client in self._by_user.get(user_id, ())):
                news[user_id].append(notification_id)
        if news:
            background.begin(self._send_notifications(news))

    async def _send_notifications(self, news: dict[int, list[int]]) -> None:
        """Put the notifications into words, once for each language that someone is listening in."""
        for user_id, ids in news.items():
            readers = defaultdict(list)
            for client in self._by_user.get(user_id, ()):
                if not client.compact:
                    readers[client.language].append(client)
            for language, clients in readers.items():
                for message in map(text_message, await write_in_thread(as_messages, ids, language)):
                    for client in clients:
                        client.push(message)


account_feed = AccountFeed()
