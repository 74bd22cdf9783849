"""Periodic work. An app lists its own as `CHORES` in its `chores` module, and `games.jobs` runs them."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Chore:
    """It must be safe to run late, twice, or in two processes at once.

    Intervals start again with each restart, so keep them to an hour or less.
    """

    run: Callable[[], object]
    seconds: float

    @property
    def name(self) -> str:
        return f"{self.run.__module__}.{self.run.__name__}"
