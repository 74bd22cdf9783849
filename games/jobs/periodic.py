"""A periodic task, and the throttle that keeps such tasks from crowding out play."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

PAUSE_PER_CPU_SECOND = 50
MAX_PAUSE_SECONDS = 1.0


@dataclass(frozen=True)
class PeriodicTask:
    """A function to run every `seconds`. It must be safe to run late, twice, or in two processes at once.

    Intervals start again with each restart, so keep them to an hour or less.
    """

    run: Callable[[], object]
    seconds: float
    lock: str = ""  # the name that `run` passes to `hold_lock`; set it if the task runs often

    @property
    def name(self) -> str:
        return f"{self.run.__module__}.{self.run.__name__}"


class Throttle:
    """Pauses each task in proportion to the processor time that its last run used.

    On a busy site a task then runs less often, in larger batches, and leaves the processor free for moves.
    """

    def __init__(self) -> None:
        self._until: dict[str, float] = {}

    def is_ready(self, task: PeriodicTask) -> bool:
        return time.monotonic() >= self._until.get(task.name, 0)

    @contextmanager
    def running(self, task: PeriodicTask, min_pause: float = 0) -> Iterator[None]:
        """Time the block, and then keep the task from being ready for at least `min_pause` seconds."""
        began = time.thread_time()
        yield
        earned = min(PAUSE_PER_CPU_SECOND * (time.thread_time() - began), MAX_PAUSE_SECONDS)
        self._until[task.name] = time.monotonic() + max(min_pause, earned)
