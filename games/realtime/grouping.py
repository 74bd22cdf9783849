"""Writes that a whole room asks for at once. Those who wait for the same thing share one commit."""

import asyncio
from collections.abc import Callable, Mapping

from config.i18n.languages import current_language
from config.refusal import Refusal
from games.realtime.threads import write_in_thread

Refusals = dict[int, Refusal]


class GroupedWrite:
    def __init__(self, write: Callable[[str, Mapping[int, str]], Refusals], at_once: int) -> None:
        """`write` takes a subject's id and what each user sent, and returns the refusals by user.

        Only `at_once` groups are written at a time. The others grow while they wait.
        """
        self._write, self._turns = write, asyncio.Semaphore(at_once)
        self._waiting: dict[tuple[str, str], tuple[dict[int, str], asyncio.Task[Refusals]]] = {}

    async def ask(self, subject: str, user_id: int, sent: str = "") -> None:
        """Return once the write is committed. Raises Refusal."""
        key = subject, current_language()  # a task's refusals are in the language of whoever began it
        if key not in self._waiting:
            self._waiting[key] = {}, asyncio.create_task(self._write_group(key))
        group, task = self._waiting[key]
        group.setdefault(user_id, sent)
        if refusal := (await asyncio.shield(task)).get(user_id):
            raise refusal

    async def _write_group(self, key: tuple[str, str]) -> Refusals:
        async with self._turns:
            group, _task = self._waiting.pop(key)
            return await write_in_thread(self._write, key[0], group)
