"""The register of this process's open sockets. It applies their limits, and closes those that must go."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import chain, islice

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.auth import credentials
from config import pubsub
from config.batches import batched
from config.i18n.languages import say_number, speaking
from config.refusal import Refusal
from games.realtime import capacity
from games.realtime.background import background
from games.realtime.client import Client
from games.realtime.threads import close_connections, read_in_thread

CREDENTIALS_SECONDS = 15

MAX_SOCKETS_PER_ACCOUNT = 200
MAX_SOCKETS_PER_ADDRESS = 2000
CLOSED_AT_ONCE = 32


class Hub:
    def __init__(self) -> None:
        self._by_account: defaultdict[int | None, set[Client]] = defaultdict(set)
        self._by_address: Counter[str] = Counter()
        self.sockets = 0

    @property
    def players(self) -> int:
        """Return the number of accounts that have a match's socket open."""
        # The heartbeat's thread calls this, so it works on copies.
        return sum(any(each.may_play for each in tuple(own)) for own in tuple(self._by_account.values()))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Run the hub. On leaving, stop all the background work of this process's sockets."""
        background.repeat(lambda: self._check_credentials(list(self._by_account)), CREDENTIALS_SECONDS)
        if settings.CHANNEL_LAYERS:
            background.begin(pubsub.receive_from_others())
        try:
            with pubsub.listening(credentials.ACCOUNT_CHANGED, self._on_account_changed):
                yield
        finally:
            background.cancel()
            await close_connections()

    @contextmanager
    def registered(self, client: Client, address: str) -> Iterator[None]:
        """Count a socket for as long as it is open. Raises Refusal if it is one too many."""
        self._check_limits(client, address)
        self.sockets += 1
        self._by_address[address] += 1
        self._by_account[client.account_id].add(client)
        try:
            yield
        finally:
            self.sockets -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
            self._by_account[client.account_id].remove(client)
            if not self._by_account[client.account_id]:
                del self._by_account[client.account_id]

    def make_room_for_players(self) -> None:
        """Close some of the sockets that nobody needs in order to play. Spectators' sockets go last."""
        clients = [client for client in chain(*self._by_account.values()) if not client.dismissed]
        elsewhere = (client for client in clients if not client.room)
        spectators = (client for client in clients if client.room and not client.room.expects(client))
        for client in islice(chain(elsewhere, spectators), CLOSED_AT_ONCE):
            with speaking(client.language):
                client.dismiss(capacity.no_room())

    def _check_limits(self, client: Client, address: str) -> None:
        if not settings.TAPROOM_RATE_LIMITS:
            return
        if self._by_address[address] >= MAX_SOCKETS_PER_ADDRESS:
            raise Refusal(
                "too_many_sockets",
                _("One address may hold {most} sockets.").format(most=say_number(MAX_SOCKETS_PER_ADDRESS)),
                429,
            )
        if client.account_id and len(self._by_account.get(client.account_id, ())) >= MAX_SOCKETS_PER_ACCOUNT:
            raise Refusal(
                "too_many_sockets",
                _("One account may hold {most} sockets.").format(most=MAX_SOCKETS_PER_ACCOUNT),
                429,
            )

    def _on_account_changed(self, user_id: int) -> None:
        background.begin(self._check_credentials([user_id]))

    async def _check_credentials(self, user_ids: Collection[int | None]) -> None:
        """Close the sockets of those who have been signed out, and the match sockets of the banned."""
        groups = defaultdict(list)
        for user_id in filter(None, user_ids):
            for client in self._by_account.get(user_id, ()):
                # Someone who is banned may not play, but must still hear how their appeal went.
                check = credentials.lapsed if client.may_play else credentials.expired
                groups[check, client.language].append(client)
        for (check, language), clients in groups.items():
            for group in batched(clients):
                with speaking(language):
                    refusals = await read_in_thread(
                        check, {client.credential for client in group if client.credential}
                    )
                for client in group:
                    if client.credential and client.credential in refusals:
                        client.dismiss(refusals[client.credential])


hub = Hub()
