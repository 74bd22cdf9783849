"""One match's sockets in this process, and the snapshot that they have been shown."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from config import pubsub
from config.batches import batched
from config.refusal import Refusal
from games.matches import moves, play, shared_phone
from games.matches.live.writer import Writer
from games.matches.log import reader
from games.matches.log.append import pending_step
from games.matches.log.snapshot import Snapshot
from games.matches.models import Status
from games.matches.moves import Proposal
from games.matches.presenters.frames import Frame, fill_in, frame_for, outline_for
from games.matches.setup import waiting_room
from games.realtime.client import Client
from games.realtime.patches import State
from games.realtime.threads import read_in_thread, write_in_thread

logger = logging.getLogger(__name__)

# More spectators than this are a crowd, which gets the latest frame in small, spaced groups,
# so that it never stands between the players and their next move.
CROWD = 20
CROWD_PAUSE_SECONDS = 0.01
# The longest wait between attempts at a locked match. Together the waits outlast a frozen process's lock.
LONGEST_WAIT_SECONDS = 0.4

# A process that opens a room publishes ROOM_OPENED. Any other with that match answers with ROOM_SHARED.
ROOM_OPENED = "room_opened"  # the match's id
ROOM_SHARED = "room_shared"  # its id and version


class Room:
    def __init__(self, snapshot: Snapshot, writer: Writer) -> None:
        self.snapshot = snapshot
        self.players: set[Client] = set()
        self.spectators: set[Client] = set()
        # Another process has a room for this match, and must be told. Behind the shipped proxy that is rare.
        self.shared = False
        self._writer = writer
        # Moves and catching up take turns, so that frames leave in order.
        self._turn = asyncio.Lock()
        self._stale = False
        self._spectator_frames: dict[str, State] = {}  # by language
        self._outlines: dict[Client, Frame] = {}  # for the snapshot's header
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def clients(self) -> set[Client]:
        return self.players | self.spectators

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    def expects(self, client: Client) -> bool:
        """Return whether the client's user has a seat here, or may be about to take one."""
        joining = client.user_id is not None and self.snapshot.status == Status.OPEN
        return joining or bool(self.snapshot.seats_of(client.user_id))

    def enter(self, client: Client) -> None:
        seated = self.snapshot.seats_of(client.user_id)
        client.show(self._frame_for(client) if seated else self._frame_for_spectator(client))
        (self.players if seated else self.spectators).add(client)
        self._note_returns()

    def leave(self, client: Client) -> None:
        self.players.discard(client)
        self.spectators.discard(client)
        self._outlines.pop(client, None)

    def look(self, client: Client, at: shared_phone.Look) -> None:
        """Show one of a shared phone's seats, or with None hide it again."""
        if isinstance(at, int):
            moves.seat_for(self.snapshot, client.user_id, at)
        if client in self.players:
            client.look = at
            client.show(self._frame_for(client))

    def walked_out(self, client: Client) -> bool:
        """Return whether this client, which has left, was a waiting player's last socket here."""
        return (
            self.snapshot.status == Status.OPEN
            and client.is_browser
            and self.snapshot.index_of(client.user_id) is not None
            and all(other.user_id != client.user_id for other in self.players)
        )

    async def play(self, propose: Proposal) -> None:
        """Decide against the snapshot in hand, and read the log only if that turns out to be behind."""
        try:
            played = await self._try_to_play(propose)
        except Refusal:
            # The database is asked outside the lock, so that refused moves hold up nobody else's.
            refused_at = self.snapshot.version
            if await read_in_thread(reader.version, self.snapshot.header.id) == refused_at:
                raise
            await self.refresh()
            played = await self._try_to_play(propose)
        if not played:
            raise play.too_busy()

    async def _try_to_play(self, propose: Proposal) -> bool:
        async with self._turn:
            for attempt in range(play.ATTEMPTS):
                if attempt:
                    await self._catch_up_or_wait(attempt)
                proposed = propose(self.snapshot)
                entry = pending_step(proposed)
                if await self._writer.append(entry):
                    self._show(proposed)
                    play.after_commit(proposed, entry)
                    if self.shared:
                        self.tell_others()
                    return True
        return False

    def look_for_others(self) -> None:
        match_id = self.snapshot.header.id
        pubsub.publish_remotely(ROOM_OPENED, match_id, about=match_id)

    def tell_others(self) -> None:
        match_id = self.snapshot.header.id
        pubsub.publish_remotely(ROOM_SHARED, (match_id, self.snapshot.version), about=match_id)

    async def refresh(self) -> None:
        async with self._turn:
            await self._catch_up()

    def is_behind(self, version: tuple[int, int]) -> bool:
        seq, revision = self.snapshot.version
        return version[0] > seq or version[1] > revision

    def changed(self, version: tuple[int, int] | None) -> None:
        """Catch up if the room is behind that version. None means that the match has changed somehow."""
        if version is None or self.is_behind(version):
            self._stale = True
            if "refresh" not in self._tasks:
                self._begin("refresh", self._refresh_while_stale())
        self._note_returns()  # each sweep calls this, so a failed attempt is made again

    async def _refresh_while_stale(self) -> None:
        while self._stale:
            self._stale = False
            await self.refresh()

    async def _catch_up_or_wait(self, attempt: int) -> None:
        """Catch up after a failed append. If nothing has changed, someone holds the lock, so wait."""
        version = self.snapshot.version
        await self._catch_up()
        if self.snapshot.version == version:
            await asyncio.sleep(min(0.002 * 2**attempt, LONGEST_WAIT_SECONDS))

    async def _catch_up(self) -> None:
        for snapshot in await read_in_thread(reader.since, self.snapshot):
            if snapshot.position is not self.snapshot.position or snapshot.header != self.snapshot.header:
                self._show(snapshot)

    def _show(self, snapshot: Snapshot) -> None:
        now, before = snapshot.header, self.snapshot.header
        self.snapshot, self._spectator_frames = snapshot, {}
        if now is not before:
            self._outlines = {}
        if now.user_ids != before.user_ids or now.manager_ids != before.manager_ids:
            for client in self.clients:
                self.leave(client)
                self.enter(client)
            return
        self._note_returns()
        for client in self.players:
            client.show(self._frame_for(client))
        if len(self.spectators) <= CROWD:
            for client in self.spectators:
                client.show(self._frame_for_spectator(client))
        elif "crowd" not in self._tasks:
            self._begin("crowd", self._show_crowd())

    def _note_returns(self) -> None:
        """Mark players who have a socket here as back. Another process may have marked them as away."""
        if self.snapshot.header.away and "returns" not in self._tasks and self._returned():
            self._begin("returns", self._mark_returned())

    def _returned(self) -> set[int]:
        header = self.snapshot.header
        here = {client.user_id for client in self.players if not client.dismissed}
        away = {header.user_ids[index] for index in header.away if self.snapshot.status == Status.OPEN}
        return {user_id for user_id in here & away if user_id is not None}

    async def _mark_returned(self) -> None:
        while returned := self._returned():
            await write_in_thread(waiting_room.note_away, self.snapshot.header.id, returned.pop(), False)
            await self.refresh()

    async def _show_crowd(self) -> None:
        shown = None
        while shown is not self.snapshot:
            shown = self.snapshot
            for group in batched(list(self.spectators), CROWD):
                await asyncio.sleep(CROWD_PAUSE_SECONDS)
                for client in self.spectators.intersection(group):
                    client.show(self._frame_for_spectator(client))

    def _frame_for(self, client: Client) -> State:
        snapshot, seat = self.snapshot, None
        if client.look is not None:
            seat = shared_phone.seat_to_show(snapshot, client.user_id, client.look)
            if seat is None and client.look != shared_phone.FOLLOW:
                client.look = None  # the phone is about to be passed on, so this seat must be asked for again
        if client not in self._outlines:
            self._outlines[client] = outline_for(snapshot, client.user_id, client.language)
        return State("frame", fill_in(self._outlines[client], snapshot, client.language, seat))

    def _frame_for_spectator(self, client: Client) -> State:
        if client.language not in self._spectator_frames:
            self._spectator_frames[client.language] = State(
                "frame", frame_for(self.snapshot, None, client.language)
            )
        return self._spectator_frames[client.language]

    def _begin(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except Exception as error:  # the next sweep will try again
                logger.warning("Could not update match %s: %r", self.snapshot.header.id, error)
            finally:
                del self._tasks[name]

        self._tasks[name] = asyncio.create_task(run())
