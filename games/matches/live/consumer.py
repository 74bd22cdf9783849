"""The socket at /ws/matches/ID/."""

from contextlib import ExitStack
from typing import Any

from django.utils.translation import gettext as _

from config.refusal import Refusal
from games.matches import moves
from games.matches.live.open_rooms import rooms
from games.matches.live.room import Room
from games.realtime.announcements import announcer
from games.realtime.client import Client
from games.realtime.consumer import SiteConsumer


class MatchConsumer(SiteConsumer):
    room: Room | None = None

    def message_types(self) -> str:
        return _("'act' or 'ping'")

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        match_id = str(self.scope["url_route"]["kwargs"].get("match_id", ""))
        self.room = await rooms.enter(match_id, client)
        on_close.callback(rooms.leave, self.room, client)
        on_close.enter_context(announcer.subscribed(client))
        announcer.send_current(client)

    async def handle(self, message: dict[str, Any], client: Client) -> None:
        assert self.room is not None
        match message:
            case {"type": "act", "prompt": int() | None as prompt, "action": dict(action)} if (
                type(prompt) is not bool
            ):
                if not self.room.expects(client):
                    raise moves.not_seated()
                await self.room.play(moves.by_player(client.user_id, prompt, action))
            case {"type": "act"}:
                raise Refusal(
                    "invalid", _("An act message needs a whole number 'prompt' and an object 'action'.")
                )
            case _:
                await super().handle(message, client)
