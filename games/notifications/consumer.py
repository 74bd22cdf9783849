"""The socket at /ws/me/, and the mixin with which any other socket can carry the same messages."""

from contextlib import ExitStack
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.auth.credentials import signed_out
from config import clock
from games.notifications import subjects
from games.notifications.feed import CHANGES_KEPT_FOR, account_feed, send_calls_changed
from games.realtime import capacity, handshake
from games.realtime.announcements import announcer
from games.realtime.client import Client
from games.realtime.consumer import SiteConsumer
from games.realtime.patches import text_message

_CALLS_UNCHANGED = text_message({"type": "calls_unchanged"})


class UpdatesMixin(SiteConsumer):
    """Adds the account's news and `watch` to a socket that was opened with `?with=updates`."""

    always_carries_account = False

    @property
    def carries_account(self) -> bool:
        return self.wants_updates or self.always_carries_account

    def message_types(self) -> str:
        if self.wants_updates:
            return f"'watch', 'watch_queue', {super().message_types()}"
        return _("'watch_queue' or 'ping'") if self.always_carries_account else super().message_types()

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        await super().admit(client, on_close)
        if not self.carries_account:
            return
        on_close.enter_context(announcer.subscribed(client))
        on_close.callback(subjects.watch_only, client, [])
        on_close.callback(subjects.QUEUE.unwatch, client)
        if client.account_id is not None:
            on_close.enter_context(account_feed.subscribed(client.account_id, client))
        if self._has_current_calls(client):
            client.push(_CALLS_UNCHANGED)
        else:
            send_calls_changed(client)  # for whatever happened before the socket was open

    def _has_current_calls(self, client: Client) -> bool:
        """Return whether the calls that the client read at `calls_at` still stand."""
        given = handshake.option(self.scope, "calls_at")
        if not (given.isascii() and given.isdecimal() and len(given) <= 13):
            return False
        read_at = datetime.fromtimestamp(int(given) / 1000, UTC)
        if not clock.now() - CHANGES_KEPT_FOR < read_at <= clock.now() or announcer.changed_at > read_at:
            return False
        if client.account_id is None:  # a session may have been signed out since the calls were read
            return not handshake.session_key_of(self.scope)
        return not account_feed.may_have_changed(client.account_id, read_at)

    async def handle(self, message: dict[str, Any], client: Client) -> None:
        match message.get("type"):
            case "watch" if self.wants_updates:
                subjects.watch_only(client, message.get("subjects"))
            case "watch_queue" if self.carries_account:
                if client.account_id is None:
                    raise signed_out()
                subjects.QUEUE.watch(client, "queue_sizes")
                await subjects.QUEUE.check([client])
            case _:
                await super().handle(message, client)


class AccountConsumer(UpdatesMixin):
    admits_the_banned = True
    always_carries_account = True

    async def admit(self, client: Client, on_close: ExitStack) -> None:
        if client.account_id is None and not self.wants_updates:
            raise signed_out()
        capacity.require_room_to_spare()
        await super().admit(client, on_close)
