"""Sends each signed-in user's sockets their notifications, and says when their calls have changed."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from accounts.auth.credentials import ACCOUNT_CHANGED
from accounts.signals import CALLS_CHANGED, NOTIFIED
from accounts.social import presence
from config import pubsub
from config.batches import batched
from games.notifications.inbox import as_messages
from games.notifications.subjects import SUBJECTS
from games.realtime.background import background
from games.realtime.client import Client, text_message
from games.realtime.threads import write_in_thread

_CALLS_CHANGED = text_message({"type": "calls_changed"})


def send_calls_changed(client: Client) -> None:
    client.push(_CALLS_CHANGED, "calls_changed")


class AccountFeed:
    """The sockets in this process that carry an account's news. Their holders count as being here."""

    def __init__(self) -> None:
        self._by_user: defaultdict[int, set[Client]] = defaultdict(set)

    @contextmanager
    def running(self) -> Iterator[None]:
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
            background.begin(write_in_thread(presence.note_here, [user_id]))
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

    def _on_calls_changed(self, user_ids: list[int]) -> None:
        for user_id in user_ids:
            for client in self._by_user.get(user_id, ()):
                send_calls_changed(client)
                SUBJECTS["calls"].forget_version(client)

    def _on_notified(self, pairs: list[tuple[int, int]]) -> None:
        news = defaultdict(list)
        for user_id, notification_id in pairs:
            if user_id in self._by_user:
                news[user_id].append(notification_id)
        if news:
            background.begin(self._send_notifications(news))

    async def _send_notifications(self, news: dict[int, list[int]]) -> None:
        """Put the notifications into words, once for each language that someone is listening in."""
        for user_id, ids in news.items():
            readers = defaultdict(list)
            for client in self._by_user.get(user_id, ()):
                readers[client.language].append(client)
            for language, clients in readers.items():
                for message in map(text_message, await write_in_thread(as_messages, ids, language)):
                    for client in clients:
                        client.push(message)


account_feed = AccountFeed()
