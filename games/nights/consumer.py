"""The socket at /ws/nights/ID/. It sends the night whenever that changes, and the frames of one table."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.auth.credentials import signed_out
from config import pubsub
from config.i18n.languages import speaking
from config.refusal import Refusal
from games.matches.live.consumer import AT_A_TABLE, handle_at_table
from games.matches.live.open_rooms import rooms
from games.matches.live.room import Room
from games.matches.models import Seat
from games.nights.models import Night
from games.nights.night import attendance, codes
from games.nights.night.presenter import NightPresenter
from games.nights.night.state import find_night, tables_of
from games.nights.signals import NIGHT_BROADCAST, NIGHTS_CHANGED
from games.realtime import capacity
from games.realtime.background import background
from games.realtime.broadcasts import deliver
from games.realtime.client import Client
from games.realtime.consumer import SiteConsumer
from games.realtime.grouping import GroupedWrite
from games.realtime.patches import Memo, State
from games.realtime.threads import read_in_thread, write_in_thread

logger = logging.getLogger(__name__)

# A night is read again after these seconds, since a message can be lost, and a rename or a join sends none.
LOOK_EVERY = 5
LOOK_EVERY_WHILE_SEATING = 1
# However fast a night changes, its sockets leave the process time for the tables.
LEAST_BETWEEN = 0.4
SENT_AT_ONCE = 20

_audiences: dict[str, "Audience"] = {}


class Audience:
    """One night's sockets in this process. The night is read once for all of them."""

    def __init__(self, night_id: str) -> None:
        self._night_id = night_id
        self._clients: set[Client] = set()
        self.seated: dict[Client, str] = {}  # the match that each shows in place of the night
        self.arrivals = GroupedWrite(attendance.join_together, at_once=1)
        self._changed = asyncio.Event()
        self._task = asyncio.create_task(self._follow())

    def enter(self, client: Client) -> None:
        self._clients.add(client)
        self._changed.set()

    def leave_table(self, client: Client) -> None:
        if self.seated.pop(client, None):
            self._changed.set()

    def leave(self, client: Client) -> None:
        self._clients.remove(client)
        if not self._clients:
            self._task.cancel()
            del _audiences[self._night_id]

    async def _follow(self) -> None:
        with (
            pubsub.listening(
                NIGHTS_CHANGED, lambda ids: self._changed.set() if self._night_id in ids else None
            ),
            pubsub.listening(NIGHT_BROADCAST, self._on_broadcast),
        ):
            while True:
                self._changed.clear()
                seating = await self._show()
                await asyncio.sleep(LEAST_BETWEEN)
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        self._changed.wait(), LOOK_EVERY_WHILE_SEATING if seating else LOOK_EVERY
                    )

    def _on_broadcast(self, broadcast: dict[str, Any]) -> None:
        if broadcast["night"] == self._night_id:
            deliver(broadcast, self._clients)

    async def _show(self) -> bool:
        """Send each client the night, and return whether it is worth reading again soon."""
        clients = list(self._clients)  # whoever comes during the read is owed a later one
        memo: Memo = {}
        try:
            presenter = await read_in_thread(NightPresenter, self._night_id)
            for count, client in enumerate(clients, 1):
                if presenter.is_playing_at(client.user_id, self.seated.get(client)):
                    continue  # a large night's standings would hold up their moves on a slow link
                with speaking(client.language):
                    client.show(State("night", presenter.to(client.user_id), memo))
                if count % SENT_AT_ONCE == 0:
                    await asyncio.sleep(0)
        except Exception as error:
            logger.warning("Could not show night %s: %r", self._night_id, error)
            return True
        return presenter.is_seating


class NightConsumer(SiteConsumer):
    admits_the_banned = True
    night: Night
    _room: Room | None = None

    @property
    def _takes_commands(self) -> bool:
        return self.wants_updates or self.night.one_table

    def message_types(self) -> str:
        if self._takes_commands:
            return "'attend', 'watch_table', 'act', 'join', 'look', 'ping'"
        return "'ping'"

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        self.night = night = await read_in_thread(
            find_night, str(self.scope["url_route"]["kwargs"]["night_id"])
        )
        try:
            capacity.require_room_to_spare()
        except Refusal:
            if not (client.account_id and await read_in_thread(_plays_at, night, client.account_id)):
                raise
        if codes.is_running_out(night):
            background.begin(write_in_thread(codes.renew, night))
        if night.pk not in _audiences:
            _audiences[night.pk] = Audience(night.pk)
        _audiences[night.pk].enter(client)
        on_close.callback(_audiences[night.pk].leave, client)
        on_close.callback(self._leave_table, client)

    async def handle(self, message: dict[str, Any], client: Client) -> None:
        match message.get("type"):
            case "attend" if self._takes_commands:
                if client.account_id is None:
                    raise signed_out()
                await _audiences[self.night.pk].arrivals.ask(self.night.pk, client.account_id)
            case "watch_table" if self._takes_commands:
                await self._watch_table(message.get("match"), client, plays=message.get("play") is True)
            case kind if kind in AT_A_TABLE and self._takes_commands:
                # The match is named, so that an action that was held up cannot land in the next game.
                if self._room is None or message.get("match") != self._room.snapshot.header.id:
                    raise Refusal("invalid", _("That message needs the 'match' that the socket is watching."))
                await handle_at_table(self._room, message, client)
            case _:
                await super().handle(message, client)

    async def _watch_table(self, match_id: object, client: Client, *, plays: bool) -> None:
        # A socket that knows its holder would get their hand, and a big screen shows it to the whole room.
        may_see_hand = plays or self.night.one_table
        if (client.credential and not may_see_hand) or not isinstance(match_id, str | None):
            detail = _(
                "A watch_table message needs a match's id or null, and either 'play' or a spectator's socket."
            )
            raise Refusal("invalid", detail)
        self._leave_table(client)
        if not match_id:
            return
        if client.user_id is not None and await read_in_thread(sanctions.is_banned, client.user_id):
            client.user_id = None  # someone who is banned may only watch
        self._room = await rooms.enter(match_id, client)
        if plays and not self.night.one_table:
            _audiences[self.night.pk].seated[client] = match_id

    def _leave_table(self, client: Client) -> None:
        if self._room:
            rooms.leave(self._room, client)
            _audiences[self.night.pk].leave_table(client)
            client.forget_frame()
            self._room = None


def _plays_at(night: Night, user_id: int) -> bool:
    """Return whether the user needs the night's socket in order to play."""
    theirs = Seat.objects.unfinished().filter(Q(user=user_id) | Q(user__managed_by=user_id))
    return night.one_table or theirs.filter(tables_of(night)).exists()
