"""Every socket in this process, kept in step with the log and with its holder's credentials."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import chain, islice
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import credentials, presence
from accounts.calls import CALLS_CHANGED, NOTIFIED
from config import notices
from config.languages import say_number, speaking
from config.refusal import Refusal
from config.site.current import Announcement, current_announcement
from games.matches import reader, waiting_room
from games.matches.announcements import ANNOUNCEMENT
from games.matches.live import crowding
from games.matches.live.client import Client, Message, text_message
from games.matches.live.database import chunks, close_connections, in_own_thread, off_loop
from games.matches.live.room import Room
from games.matches.live.writer import Writer
from games.matches.outages import OUTAGE_RECORDED
from games.matches.play import MATCHES_CHANGED

logger = logging.getLogger(__name__)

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

    _writer: Writer

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._by_user: defaultdict[int, dict[Client, Room]] = defaultdict(dict)
        self._on_call: defaultdict[int, dict[Client, Wording]] = defaultdict(dict)
        self._onlookers: defaultdict[int | None, set[Client]] = defaultdict(set)
        self._by_address: Counter[str] = Counter()
        self._tasks: set[asyncio.Future[None]] = set()
        self._site_announcement: Announcement | None = None
        self.sockets = 0

    @property
    def players(self) -> int:
        return len(self._by_user)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._writer, self._site_announcement = Writer(), None
        self._begin(_repeat(self.sweep, SWEEP_SECONDS))
        self._begin(_repeat(lambda: self._check_credentials(self._user_ids()), CREDENTIALS_SECONDS))
        self._begin(_repeat(self.note_presence, presence.NOTED_EVERY_SECONDS))
        if settings.CHANNEL_LAYERS:
            self._begin(notices.receive_from_others())
        try:
            with (
                notices.listening(MATCHES_CHANGED, self._on_matches_changed),
                notices.listening(ANNOUNCEMENT, self._on_announcement),
                notices.listening(credentials.ACCOUNT_CHANGED, self._on_account_changed),
                notices.listening(CALLS_CHANGED, self._on_calls_changed),
                notices.listening(NOTIFIED, self._on_notified),
                notices.listening(OUTAGE_RECORDED, lambda unused: self._begin(self._show_outages())),
            ):
                yield
        finally:
            for task in self._tasks:
                task.cancel()
            await self._writer.stop()
            await close_connections()

    async def enter(self, match_id: str, client: Client, address: str) -> Room:
        """Send the client the current frame, and from then on every later one. Raises Refusal."""
        self._check_limits(client, address)
        room = await self._room_for(match_id)
        try:
            if not room.expects(client):
                crowding.require_room_to_spare()
            room.enter(client)
        finally:
            self._drop_if_empty(room)
        self._count(address, +1)
        if self._site_announcement:
            client.push(_site_announcement_message(self._site_announcement))
        if client.user_id is not None:
            self._by_user[client.user_id][client] = room
        return room

    def leave(self, room: Room, client: Client, address: str) -> None:
        room.leave(client)
        self._drop_if_empty(room)
        self._count(address, -1)
        if client.user_id is not None:
            if room.walked_out(client):
                match_id = room.snapshot.header.id
                self._begin(in_own_thread(waiting_room.note_away, match_id, client.user_id, True))
            del self._by_user[client.user_id][client]
            if not self._by_user[client.user_id]:
                del self._by_user[client.user_id]

    @contextmanager
    def on_call(self, user_id: int, client: Client, address: str, word: Wording) -> Iterator[None]:
        """Meanwhile, tell the client whenever what needs this user has changed. Raises Refusal."""
        with self.looking_on(client, address):
            if user_id not in self._on_call:
                self._begin(in_own_thread(presence.note_here, [user_id]))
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
        crowding.require_room_to_spare()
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
                client.dismiss(crowding.no_room())

    async def sweep(self) -> None:
        for match_ids in chunks(list(self.rooms)):
            await self._compare(list(match_ids))
        await self._show_outages()
        await self._pass_on_site_announcement()

    async def note_presence(self) -> None:
        for user_ids in chunks(list(self._on_call)):
            await in_own_thread(presence.note_here, user_ids)

    async def _pass_on_site_announcement(self) -> None:
        latest = await off_loop(current_announcement)
        if latest != self._site_announcement:
            self._site_announcement, message = latest, _site_announcement_message(latest)
            for client in chain(*self._on_call.values(), *(room.clients for room in self.rooms.values())):
                client.push(message)

    async def _show_outages(self) -> None:
        """An outage moves deadlines, and changes no match."""
        latest = await off_loop(reader.last_outage_id) if self.rooms else None
        for room in self.rooms.values():
            if not room.snapshot.over and room.snapshot.header.last_outage_id != latest:
                room.notice(None)

    async def _room_for(self, match_id: str) -> Room:
        """Open, and showing at least what was stored when this was called."""
        heard: list[dict[str, Any]] = []
        # A notice may come after the read, while there is still no room to hear it.
        with notices.listening(MATCHES_CHANGED, heard.append):
            if room := self.rooms.get(match_id):
                version = await off_loop(reader.version, match_id)
            else:
                room = Room(await off_loop(reader.load, match_id), self._writer)
                version = room.snapshot.version
            # Other sockets may open and close the room during each wait.
            while (room := self.rooms.get(match_id, room)).is_behind(version):
                await room.refresh()
        if match_id not in self.rooms:
            self.rooms[match_id] = room
            if any(match_id in versions for versions in heard):
                room.notice(None)
        return room

    def _drop_if_empty(self, room: Room) -> None:
        if not room.players and not room.spectators:
            del self.rooms[room.snapshot.header.id]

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

    async def _compare(self, match_ids: list[str]) -> None:
        self._on_matches_changed(await off_loop(reader.versions, match_ids))

    def _on_matches_changed(self, versions: dict[str, Any]) -> None:
        for match_id, version in versions.items():
            if room := self.rooms.get(match_id):
                room.notice(version)

    def _on_announcement(self, announcement: dict[str, Any]) -> None:
        if room := self.rooms.get(announcement["match"]):
            message, left_out = text_message(announcement["message"]), set(announcement["except"])
            translated = {
                code: text_message(each) for code, each in announcement.get("translated", {}).items()
            }
            for client in room.spectators if announcement["to"] == "spectators" else room.clients:
                if client.user_id not in left_out:
                    client.push(translated.get(client.language, message))

    def _on_account_changed(self, user_id: int) -> None:
        for room in self.rooms.values():
            if user_id in room.snapshot.header.user_ids:
                room.notice(None)
        self._on_calls_changed([user_id])
        self._begin(self._check_credentials([user_id]))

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
            self._begin(self._pass_on_notifications(news))

    async def _pass_on_notifications(self, news: dict[int, list[int]]) -> None:
        """They are put into words only here, where someone is listening."""
        for user_id, ids in news.items():
            readers = defaultdict(list)
            for client, word in self._on_call.get(user_id, {}).items():
                readers[word, client.language].append(client)
            for (word, language), clients in readers.items():
                for message in map(text_message, await in_own_thread(word, ids, language)):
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
                        lapsed = await off_loop(
                            check, {client.credential for client in group if client.credential}
                        )
                    for client in group:
                        if client.credential and client.credential in lapsed:
                            client.dismiss(lapsed[client.credential])

    def _begin(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: "asyncio.Future[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.warning("A check on open sockets failed: %r", task.exception())


def _site_announcement_message(announcement: Announcement | None) -> Message:
    return text_message({"type": "announcement", "announcement": announcement})


async def _repeat(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await work()
        except Exception as error:
            logger.warning("A check on open sockets failed: %r", error)


hub = Hub()
