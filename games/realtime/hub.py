"""Every socket in this process, counted, and kept in step with its holder's account."""

# TODO: `games.realtime` lies below `games.matches`. Move what knows of rooms to `games.matches.live`, and
# drop the `ignored_imports` in pyproject.toml.

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import chain, islice

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.auth import credentials
from accounts.signals import CALLS_CHANGED, NOTIFIED
from accounts.social import presence
from config import pubsub
from config.i18n.languages import say_number, speaking
from config.refusal import Refusal
from config.site.current import Announcement, current_announcement
from games.matches.live.open_rooms import OpenRooms
from games.matches.live.room import Room
from games.matches.setup import waiting_room
from games.realtime import capacity
from games.realtime.background import Background
from games.realtime.client import Client, Message, text_message
from games.realtime.threads import chunks, close_connections, read_in_thread, write_in_thread

# Notices can be lost, and nothing says that Redis restarted, so the database is asked too.
SWEEP_SECONDS = 2
CREDENTIALS_SECONDS = 15

MAX_SOCKETS_PER_ACCOUNT = 200
MAX_SOCKETS_PER_ADDRESS = 2000
CLOSED_AT_ONCE = 32

_CALLS_CHANGED = text_message({"type": "calls_changed"})

# Given notifications' ids and a language, their messages. It is passed in from the app above.
Wording = Callable[[list[int], str], list[Message]]


class Hub:
    """One for each web process, in use inside `running()`."""

    def __init__(self) -> None:
        self._background = Background()
        self.rooms = OpenRooms(self._background)
        self._by_user: defaultdict[int, dict[Client, Room]] = defaultdict(dict)
        self._on_call: defaultdict[int, dict[Client, Wording]] = defaultdict(dict)
        self._onlookers: defaultdict[int | None, set[Client]] = defaultdict(set)
        self._by_address: Counter[str] = Counter()
        self._site_announcement: Announcement | None = None
        self.sockets = 0

    @property
    def players(self) -> int:
        return len(self._by_user)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._site_announcement = None
        begin, repeat = self._background.begin, self._background.repeat
        repeat(self.sweep, SWEEP_SECONDS)
        repeat(lambda: self._check_credentials(self._user_ids()), CREDENTIALS_SECONDS)
        repeat(self.note_presence, presence.NOTED_EVERY_SECONDS)
        if settings.CHANNEL_LAYERS:
            begin(pubsub.receive_from_others())
        try:
            async with self.rooms.kept_in_step():
                with (
                    pubsub.listening(credentials.ACCOUNT_CHANGED, self._on_account_changed),
                    pubsub.listening(CALLS_CHANGED, self._on_calls_changed),
                    pubsub.listening(NOTIFIED, self._on_notified),
                ):
                    yield
        finally:
            self._background.cancel()
            await close_connections()

    async def enter(self, match_id: str, client: Client, address: str) -> Room:
        """Send the client the current frame, and from then on every later one. Raises Refusal."""
        self._check_limits(client, address)
        room = await self.rooms.open(match_id)
        try:
            if not room.expects(client):
                capacity.require_room_to_spare()
            room.enter(client)
        finally:
            self.rooms.close_if_empty(room)
        self._count(address, +1)
        if self._site_announcement:
            client.push(_site_announcement_message(self._site_announcement))
        if client.user_id is not None:
            self._by_user[client.user_id][client] = room
        return room

    def leave(self, room: Room, client: Client, address: str) -> None:
        room.leave(client)
        self.rooms.close_if_empty(room)
        self._count(address, -1)
        if client.user_id is not None:
            if room.walked_out(client):
                match_id = room.snapshot.header.id
                self._background.begin(
                    write_in_thread(waiting_room.note_away, match_id, client.user_id, True)
                )
            del self._by_user[client.user_id][client]
            if not self._by_user[client.user_id]:
                del self._by_user[client.user_id]

    @contextmanager
    def on_call(self, user_id: int, client: Client, address: str, word: Wording) -> Iterator[None]:
        """Meanwhile, tell the client whenever what needs this user has changed. Raises Refusal."""
        with self.looking_on(client, address):
            if user_id not in self._on_call:
                self._background.begin(write_in_thread(presence.note_here, [user_id]))
            self._on_call[user_id][client] = word
            try:
                client.push(_CALLS_CHANGED)  # for whatever happened before it was listening
                yield
            finally:
                del self._on_call[user_id][client]
                if not self._on_call[user_id]:
                    del self._on_call[user_id]

    @contextmanager
    def looking_on(self, client: Client, address: str) -> Iterator[None]:
        """For a socket that is at no table: it is counted, and closed if need be. Raises Refusal."""
        self._check_limits(client, address)
        capacity.require_room_to_spare()
        self._count(address, +1)
        self._onlookers[client.user_id].add(client)
        try:
            yield
        finally:
            self._count(address, -1)
            self._onlookers[client.user_id].remove(client)
            if not self._onlookers[client.user_id]:
                del self._onlookers[client.user_id]

    def make_room_for_players(self) -> None:
        """Close some of the sockets that nobody needs in order to play."""
        watching = (
            each for room in self.rooms.values() for each in room.spectators if not room.expects(each)
        )
        spare = (client for client in chain(*self._onlookers.values(), watching) if not client.dismissed)
        for client in islice(spare, CLOSED_AT_ONCE):
            with speaking(client.language):
                client.dismiss(capacity.no_room())

    async def sweep(self) -> None:
        await self.rooms.sweep()
        await self._pass_on_site_announcement()

    async def note_presence(self) -> None:
        for user_ids in chunks(list(self._on_call)):
            await write_in_thread(presence.note_here, user_ids)

    async def _pass_on_site_announcement(self) -> None:
        latest = await read_in_thread(current_announcement)
        if latest != self._site_announcement:
            self._site_announcement, message = latest, _site_announcement_message(latest)
            for client in chain(*self._on_call.values(), *(room.clients for room in self.rooms.values())):
                client.push(message)

    def _count(self, address: str, change: int) -> None:
        self.sockets += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]

    def _check_limits(self, client: Client, address: str) -> None:
        if not settings.TAPROOM_RATE_LIMITS:
            return
        if self._by_address[address] >= MAX_SOCKETS_PER_ADDRESS:
            raise Refusal(
                "too_many_sockets",
                _("One address may hold {most} sockets.").format(most=say_number(MAX_SOCKETS_PER_ADDRESS)),
                429,
            )
        user_id = client.user_id
        if (
            user_id
            and len(self._by_user.get(user_id, ())) + len(self._onlookers.get(user_id, ()))
            >= MAX_SOCKETS_PER_ACCOUNT
        ):
            raise Refusal(
                "too_many_sockets",
                _("One account may hold {most} sockets.").format(most=MAX_SOCKETS_PER_ACCOUNT),
                429,
            )

    def _on_account_changed(self, user_id: int) -> None:
        for room in self.rooms.values():
            if user_id in room.snapshot.header.user_ids:
                room.notice(None)
        self._on_calls_changed([user_id])
        self._background.begin(self._check_credentials([user_id]))

    def _on_calls_changed(self, user_ids: list[int]) -> None:
        for user_id in user_ids:
            for client in self._on_call.get(user_id, ()):
                client.push(_CALLS_CHANGED)

    def _on_notified(self, pairs: list[tuple[int, int]]) -> None:
        news = defaultdict(list)
        for user_id, notification_id in pairs:
            if user_id in self._on_call:
                news[user_id].append(notification_id)
        if news:
            self._background.begin(self._pass_on_notifications(news))

    async def _pass_on_notifications(self, news: dict[int, list[int]]) -> None:
        """They are put into words only here, where someone is listening."""
        for user_id, ids in news.items():
            readers = defaultdict(list)
            for client, word in self._on_call.get(user_id, {}).items():
                readers[word, client.language].append(client)
            for (word, language), clients in readers.items():
                for message in map(text_message, await write_in_thread(word, ids, language)):
                    for client in clients:
                        client.push(message)

    def _user_ids(self) -> set[int]:
        return {*self._by_user, *filter(None, self._onlookers)}

    async def _check_credentials(self, user_ids: Collection[int]) -> None:
        # Someone who is banned may not play, but must still hear how their appeal went.
        for sockets, check in ((self._by_user, credentials.lapsed), (self._onlookers, credentials.expired)):
            clients = [client for user_id in user_ids for client in sockets.get(user_id, ())]
            for language in {client.language for client in clients}:
                for group in chunks([client for client in clients if client.language == language]):
                    with speaking(language):
                        lapsed = await read_in_thread(
                            check, {client.credential for client in group if client.credential}
                        )
                    for client in group:
                        if client.credential and client.credential in lapsed:
                            client.dismiss(lapsed[client.credential])


def _site_announcement_message(announcement: Announcement | None) -> Message:
    return text_message({"type": "announcement", "announcement": announcement})


hub = Hub()
