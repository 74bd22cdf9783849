"""Tells a socket when something that its page shows has changed, so that the page need not poll.

A socket watches *subjects*, such as `tables` or `analysis:ID`. At a fixed pace, this process reads a
version of each watched subject from the database, and sends `changed` if that differs from the last one.
Writers announce nothing, so no message can be lost between processes, and a move costs no more.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from config.batches import batched
from config.i18n.languages import speaking
from games.realtime.client import Client
from games.realtime.patches import text_message
from games.realtime.threads import read_in_thread

logger = logging.getLogger(__name__)


@dataclass
class _Watch:
    name: str
    key: str | int | None
    # This is None until the first reading, which counts as a change: the page may have been drawn long ago.
    digest: int | None = None


class Subject:
    """One kind of subject, and the sockets in this process that watch it."""

    def __init__(
        self,
        versions: Callable[[set[Any]], Mapping[Any, object]],
        seconds: float,
        batch: int = 500,
        of_match: bool = False,
        message: Callable[[str, Any], dict[str, object]] = lambda name, version: {
            "type": "changed",
            "subject": name,
        },
        answer: Callable[[Any], object] | None = None,
    ) -> None:
        """`versions` returns, for each key, JSON data that changes whenever the subject does.

        A key is a match's id if `of_match` is true. Otherwise it is a user's id, or None for a visitor.
        Each socket's subject is read once in `seconds`, together with those of up to `batch` sockets.
        `message` returns what a socket is sent when the version has changed. `answer` returns, for a key,
        what the subject's route would. A compact socket is sent that too, and so need not ask.
        """
        self.of_match, self.seconds = of_match, seconds
        self._versions, self._batch, self._message, self._answer = versions, batch, message, answer
        self._watches: dict[Client, _Watch] = {}

    def watch(self, client: Client, name: str) -> None:
        """Watch the subject of this name, in place of any other of this kind."""
        if client not in self._watches or self._watches[client].name != name:
            key = name.partition(":")[2] if self.of_match else client.account_id
            self._watches[client] = _Watch(name, key)

    def unwatch(self, client: Client) -> None:
        self._watches.pop(client, None)

    def forget_version(self, client: Client) -> None:
        """Make the next reading count as a change, since the client has fetched an unknown version."""
        if client in self._watches:
            self._watches[client].digest = None

    async def keep_sweeping(self) -> None:
        while True:
            await self.sweep(self.seconds)

    async def sweep(self, seconds: float = 0) -> None:
        """Read every watched version. The reads are spread over that time, and so are the refetches."""
        batches = batched(list(self._watches), self._batch)
        if not batches:
            await asyncio.sleep(seconds)
        for clients in batches:
            try:
                await self.check(clients)
            except Exception as error:
                logger.warning("Could not read a watched subject: %r", error)
            await asyncio.sleep(seconds / len(batches))

    async def check(self, clients: Iterable[Client]) -> None:
        watches = {client: self._watches[client] for client in clients if client in self._watches}
        versions = await read_in_thread(self._versions, {watch.key for watch in watches.values()})
        answers: dict[tuple[object, str], object] = {}  # visitors share theirs
        for client, watch in watches.items():
            digest = hash(msgspec.json.encode(versions.get(watch.key)))
            if digest == watch.digest:
                continue
            message = self._message(watch.name, versions.get(watch.key))
            if self._answer and client.compact:
                if (reader := (watch.key, client.language)) not in answers:
                    with speaking(client.language):
                        answers[reader] = await read_in_thread(self._answer, watch.key)
                message["answer"] = answers[reader]
            watch.digest = digest
            client.push(text_message(message), f"changed {watch.name.partition(':')[0]}")
