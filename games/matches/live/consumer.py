"""The socket at /ws/matches/ID/."""

from contextlib import ExitStack
from typing import Any

from django.utils.translation import gettext as _

from config.refusal import Refusal
from games.matches import moves
from games.matches.live.open_rooms import rooms
from games.matches.live.room import Room
from games.matches.setup.terms import read_entropy
from games.matches.shared_phone import FOLLOW
from games.realtime.announcements import announcer
from games.realtime.client import Client
from games.realtime.consumer import SiteConsumer

AT_A_TABLE = ("act", "join", "look")


class MatchConsumer(SiteConsumer):
    room: Room | None = None

    def message_types(self) -> str:
        return _("'act', 'join', 'look' or 'ping'")

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        match_id = str(self.scope["url_route"]["kwargs"].get("match_id", ""))
        self.room = await rooms.enter(match_id, client)
        on_close.callback(rooms.leave, self.room, client)
        on_close.enter_context(announcer.subscribed(client))
        announcer.send_current(client)

    async def handle(self, message: dict[str, Any], client: Client) -> None:
        assert self.room is not None
        if message.get("type") in AT_A_TABLE:
            await handle_at_table(self.room, message, client)
        else:
            await super().handle(message, client)


async def handle_at_table(room: Room, message: dict[str, Any], client: Client) -> None:
    """Do what an `act`, a `join` or a `look` message asks, or raise Refusal."""
    seat = message.get("seat")
    if not (seat is None or type(seat) is int or (seat == FOLLOW and message["type"] == "look")):
        raise Refusal("invalid", _("A message’s 'seat' is a whole number or null."))
    match message:
        case {"type": "look"}:
            room.look(client, seat)
        case {"type": "join"}:
            await _join(room, client, message.get("entropy"))
        case {"prompt": int() | None as prompt, "action": dict(action)} if type(prompt) is not bool:
            if not room.expects(client):
                raise moves.not_seated()
            await room.play(moves.by_player(client.user_id, prompt, action, seat))
        case _:
            raise Refusal(
                "invalid", _("An act message needs a whole number 'prompt' and an object 'action'.")
            )


async def _join(room: Room, client: Client, entropy: object) -> None:
    if client.user_id is None:
        raise moves.not_seated()
    await rooms.joins.ask(room.snapshot.header.id, client.user_id, read_entropy(entropy))
