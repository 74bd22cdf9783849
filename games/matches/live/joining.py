"""Taking a reserved seat over the socket. Those who ask for one table at the same time share a commit."""

import asyncio

from config.i18n.languages import current_language
from config.refusal import Refusal
from games.matches.setup import seating
from games.realtime.threads import write_in_thread

# More threads than this would only compete with each other, and would make the groups smaller.
AT_ONCE = 2

Refusals = dict[int, Refusal]


class Joiner:
    """When a whole room sits down, each table costs one transaction, and not one for each player."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(AT_ONCE)
        # By match and language: each waiting user's entropy, and the task that will seat them.
        self._waiting: dict[tuple[str, str], tuple[dict[int, str], asyncio.Task[Refusals]]] = {}

    async def join(self, match_id: str, user_id: int, entropy: str) -> None:
        """Return once the seat is taken and that is committed. Raises Refusal."""
        key = match_id, current_language()  # a task's refusals are in the language of whoever began it
        if key not in self._waiting:
            self._waiting[key] = {}, asyncio.create_task(self._seat(*key))
        group, task = self._waiting[key]
        group.setdefault(user_id, entropy)
        if refusal := (await asyncio.shield(task)).get(user_id):
            raise refusal

    async def _seat(self, match_id: str, language: str) -> Refusals:
        async with self._turns:
            group, _task = self._waiting.pop((match_id, language))
            return await write_in_thread(seating.join_together, match_id, group)
