"""A match in progress, as the fold of its steps. Replay needs no rules and no dice."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract import AnyGame
from games.engine.messages import (
    FIRST_FORMAT,
    LOG_FORMATS,
    Action,
    Ended,
    Event,
    Forfeited,
    Started,
    StoodIn,
    TimedOut,
)


class Source(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    TIMEOUT = "timeout"
    HOUSE = "house"  # the deal, a call of time, or an abort


class Step(Struct, frozen=True):
    """One accepted action and all that followed from it. Step 1 is the deal."""

    seq: int
    seat: int | None
    source: Source
    action: Action | None
    events: tuple[Event, ...]


class Table(Struct, frozen=True):
    game: AnyGame
    rules: Any
    players: int
    state: Any
    # By seat: the seq at which its current decision opened, and its timeouts in a row that count.
    prompts: tuple[int | None, ...]
    timeouts: tuple[int, ...]
    seq: int = 0
    actions: int = 0
    dice_thrown: int = 0
    forfeits: tuple[Forfeited, ...] = ()
    end: Ended | None = None
    format: int = FIRST_FORMAT
    # The seats whose turn has had its timeout counted. A turn lasts while the seat is waited on.
    late: tuple[int, ...] = ()

    def timeouts_after_another(self, seat: int) -> int:
        return self.timeouts[seat] + (seat not in self.late)

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple([seat for seat, prompt in enumerate(self.prompts) if prompt is not None])

    @property
    def forfeited(self) -> tuple[int, ...]:
        return tuple(forfeit.seat for forfeit in self.forfeits)

    @property
    def contenders(self) -> tuple[int, ...]:
        """The seats that are neither out nor forfeited."""
        in_play = self.game.in_play(self.state)
        if not self.forfeits:
            return in_play
        return tuple(seat for seat in in_play if seat not in self.forfeited)


def empty_table(game: AnyGame, started: Started) -> Table:
    if started.format not in LOG_FORMATS:
        raise ValueError(f"This log has format {started.format}, from a later version of Taproom.")
    rules = msgspec.convert(started.rules, game.rules_type)
    seats = started.players
    state = game.initial(rules, seats)
    return Table(game, rules, seats, state, (None,) * seats, (0,) * seats, format=started.format)


def evolve(table: Table, event: Event) -> Table:
    match event:
        case Started() | TimedOut():
            return table
        case Forfeited():
            return replace(table, forfeits=(*table.forfeits, event))
        case StoodIn():
            return replace(table, actions=table.actions + 1)
        case Ended():
            return replace(table, end=event)
    game = table.game
    thrown = table.dice_thrown + len(game.dice_in(event))
    return replace(table, state=game.evolve(table.state, event), dice_thrown=thrown)


def begin_step(table: Table, seat: int | None, source: Source, action: Action | None) -> Table:
    """Count the action and spend its prompt."""
    if seat is None:
        return replace(table, seq=table.seq + 1)
    missed = table.timeouts_after_another(seat) if source is Source.TIMEOUT else 0
    late = table.late and tuple(other for other in table.late if other != seat)
    return replace(
        table,
        seq=table.seq + 1,
        actions=table.actions + isinstance(action, table.game.action_types),
        prompts=(*table.prompts[:seat], None, *table.prompts[seat + 1 :]),
        timeouts=(*table.timeouts[:seat], missed, *table.timeouts[seat + 1 :]),
        late=(*late, seat) if missed and table.format > FIRST_FORMAT else late,
    )


def end_step(table: Table) -> Table:
    """Open a prompt for each seat that is newly waited on."""
    waiting = () if table.end else table.game.waiting_on(table.state)
    prompts = [
        (prompt or table.seq) if seat in waiting else None for seat, prompt in enumerate(table.prompts)
    ]
    late = table.late and tuple(seat for seat in table.late if seat in waiting)
    return replace(table, prompts=tuple(prompts), late=late)


def apply(game: AnyGame, table: Table | None, step: Step) -> Table:
    """The table after a stored step; `table` is None before the deal."""
    if table is None:
        started = step.events[0]
        if not isinstance(started, Started):
            raise ValueError("A log begins with the start of the match.")
        table = empty_table(game, started)
    if step.seq != table.seq + 1:
        raise ValueError(f"Step {step.seq} cannot follow step {table.seq}.")
    table = begin_step(table, step.seat, step.source, step.action)
    for event in step.events:
        table = evolve(table, event)
    return end_step(table)


def replay(game: AnyGame, steps: Iterable[Step]) -> Iterator[Table]:
    """The table after each step."""
    table = None
    for step in steps:
        table = apply(game, table, step)
        yield table
