"""Periodic work. An app lists its own as `CHORES` in its `chores` module, and `games.jobs` runs them."""

from collections.abc import Callable
from dataclasses import dataclass

from config.database import is_locked


@dataclass(frozen=True)
class Chore:
    """It must be safe to run late, twice, or in two processes at once.

    Intervals start again with each restart, so keep them to an hour or less.
    """

    run: Callable[[], object]
    seconds: float
    lock: str = ""  # the name that it gives to `hold_lock`, if it runs often
    former_names: tuple[str, ...] = ()  # under which an earlier release's tasks may still ask for it

    def run_unless_locked_out(self) -> None:
        """Waiting for a frozen process's lock would keep a worker from the tick."""
        if not (self.lock and is_locked(self.lock)):
            self.run()

    @property
    def name(self) -> str:
        return f"{self.run.__module__}.{self.run.__name__}"
