"""`Snapshot`, an immutable picture of a match at one step.

A snapshot has two parts. The `Header` comes from the rows of the match and its seats. The `Position` comes
from replaying the log, and is None before the deal.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from games.engine.chance import SeededChance
from games.engine.contract import AnyGame, Level
from games.engine.match_state import MatchState, Step
from games.engine.messages import Action
from games.engine.observation import Ejected
from games.engine.referee import Move
from games.matches.models import SLOW_CLOCK, Status

Kind = Literal["player", "guest", "bot_account", "bot", "open", "gone"]


class Player(Struct, frozen=True):
    """The public facts about whoever has a place at the table."""

    name: str
    kind: Kind
    level: Level | None
    present: bool
    chair: Annotated[
        int, Meta(description="The place before the deal. The deal gives out seats, and keeps this.")
    ]


class Downtime(NamedTuple):
    """The period of an outage. `began_at` is None if its start is unknown."""

    began_at: datetime | None
    ended_at: datetime


class Header(Struct, frozen=True):
    """What is known about a match outside its log."""

    id: str
    game: AnyGame
    preset: str
    rules: dict[str, Any]
    house_rules: bool
    rules_name: str
    clock: int
    private: bool
    origin: str
    ranked: bool
    seats_reserved: bool
    grows: bool
    first_chair: int | None
    restored: bool
    host_id: int | None
    rematch_id: str | None
    created_at: datetime
    join_within: int
    revision: int
    # These two apply only to a match that was never dealt. After the deal, the log says how the match stands.
    status: str
    reason: str

    seed: bytes
    commitment: str
    entropy: tuple[str, ...]  # ordered by chair, even after the deal
    key: bytes  # the seed mixed with the entropy

    # These four are ordered by chair before the deal, and by seat after it.
    players: tuple[Player, ...]
    user_ids: tuple[int | None, ...]
    manager_ids: tuple[int | None, ...]  # who plays for each player with no phone
    sittings: tuple[str, ...]
    # These four hold indexes into `players`.
    away: tuple[int, ...]
    held: tuple[int, ...]
    ejected: Ejected
    want_pause: tuple[int, ...]

    paused_until: datetime | None
    resumed_at: datetime | None
    clock_reset_at: datetime | None
    clock_reset_seq: int | None
    last_outage_id: int | None  # the site's latest outage when this header was read
    # The reader adds the outages that may affect a running clock, after it has replayed the log.
    outages: tuple[Downtime, ...] = ()

    @property
    def slow(self) -> bool:
        return self.clock >= SLOW_CLOCK

    @property
    def at_friends_table(self) -> bool:
        return self.first_chair is not None

    @property
    def people(self) -> list[int]:
        """Return the ids of the users who hold a seat."""
        return [user_id for user_id in self.user_ids if user_id is not None]


class Position(Struct, frozen=True):
    """The state of a match after its log has been replayed as far as `step`."""

    match_state: MatchState
    step: Step
    at: datetime
    # For each seat, this is the time when it was asked to act, or None if it is not to act.
    opened: tuple[datetime | None, ...]


def advance(before: Position | None, move: Move, at: datetime) -> Position:
    """Return the position after a move that was made at the time `at`."""
    step, match_state = move
    opened = [
        None if prompt is None else at if prompt == step.seq or before is None else before.opened[seat]
        for seat, prompt in enumerate(match_state.prompts)
    ]
    return Position(match_state, step, at, tuple(opened))


class Snapshot(Struct, frozen=True):
    header: Header
    position: Position | None

    @property
    def seq(self) -> int:
        return self.position.step.seq if self.position else 0

    @property
    def version(self) -> tuple[int, int]:
        return self.seq, self.header.revision

    @property
    def status(self) -> str:
        if self.position is None:
            return self.header.status
        end = self.position.match_state.end
        return Status.PLAYING if end is None else Status.ABORTED if end.places is None else Status.FINISHED

    @property
    def over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    def index_of(self, user_id: int | None) -> int | None:
        """Return the user's index in `header.players`, or None if they are not at the table."""
        user_ids = self.header.user_ids
        return user_ids.index(user_id) if user_id is not None and user_id in user_ids else None

    def seat_of(self, user_id: int | None) -> int | None:
        """Return the user's seat, or None for a spectator and before the deal."""
        return self.index_of(user_id) if self.position else None

    def shared_seats(self, user_id: int | None) -> tuple[int, ...]:
        """Return the indexes of every player on this user's phone, or none unless they play for someone."""
        header = self.header
        if user_id is None or user_id not in header.manager_ids:
            return ()
        pairs = zip(header.user_ids, header.manager_ids, strict=True)
        return tuple(index for index, pair in enumerate(pairs) if user_id in pair)

    def seats_of(self, user_id: int | None) -> tuple[int, ...]:
        """Return the indexes of the players for whom this user may act."""
        own = self.index_of(user_id)
        return self.shared_seats(user_id) or (() if own is None else (own,))

    def viewer_for(self, user_id: int | None) -> int | None:
        """Return the seat whose secrets this user gets without asking. On a shared phone there is none."""
        return None if self.shared_seats(user_id) else self.seat_of(user_id)

    def out_of_turn(self, seat: int) -> Sequence[Action]:
        """Return what the seat may do out of turn. On a shared phone that is nothing, as it cannot race."""
        if self.position is None or not self.position.match_state.interruptible:
            return ()
        if self.header.manager_ids[seat] is not None or self.shared_seats(self.header.user_ids[seat]):
            return ()
        return self.position.match_state.out_of_turn(seat)

    @property
    def latest_step_only(self) -> bool:
        """Return whether the rules keep the earlier steps from everyone, as they may until the end."""
        match_state = self.position and self.position.match_state
        return bool(
            match_state and not match_state.end and not match_state.game.keeps_history(match_state.rules)
        )

    def chance(self) -> SeededChance:
        """Return the source of randomness for the next step."""
        seed = self.header.key
        if self.position is None:
            return SeededChance(seed)
        return SeededChance(seed, self.position.match_state.dice_thrown, self.position.match_state.shuffled)
