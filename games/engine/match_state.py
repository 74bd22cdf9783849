"""The state of a match, and the functions that rebuild it from the stored steps.

A replay only applies the stored events. It never asks the rules again, and it throws no dice.
"""

from collections.abc import Iterable, Iterator, Sequence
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
    """Who or what caused a step."""

    PLAYER = "player"
    BOT = "bot"
    TIMEOUT = "timeout"
    HOUSE = "house"  # the deal, a call of time, or an abort


class Step(Struct, frozen=True):
    """A step is one accepted action and all the events that followed from it. Step 1 is the deal."""

    seq: int
    seat: int | None
    source: Source
    action: Action | None
    events: tuple[Event, ...]


class MatchState(Struct, frozen=True):
    """A match after some step: the game's own `state`, and the referee's facts about turns and forfeits."""

    game: AnyGame
    rules: Any
    players: int
    state: Any
    # These two are by seat. A prompt is the `seq` at which the seat's current decision opened, or None if the
    # seat is not to act. `timeouts` counts the turns in a row on which the seat ran out of time.
    prompts: tuple[int | None, ...]
    timeouts: tuple[int, ...]
    seq: int = 0
    actions: int = 0
    dice_thrown: int = 0
    forfeits: tuple[Forfeited, ...] = ()
    end: Ended | None = None
    format: int = FIRST_FORMAT
    # These seats have already run out of time in their current turn, and a turn counts only once. A turn
    # lasts for as long as the game waits on the seat.
    late: tuple[int, ...] = ()
    shuffled: bool = False

    def timeouts_after_another(self, seat: int) -> int:
        """Return what the seat's count of timeouts would be if it ran out of time now."""
        return self.timeouts[seat] + (seat not in self.late)

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple([seat for seat, prompt in enumerate(self.prompts) if prompt is not None])

    @property
    def interruptible(self) -> bool:
        """Return whether some seat might play out of turn. Unlike who could, this is no secret."""
        return self.end is None and self.game.is_interruptible(self.state)

    def out_of_turn(self, seat: int) -> Sequence[Action]:
        """Return what the seat may do although it is not to act. Only that seat may learn the answer."""
        if not self.interruptible or seat not in self.contenders or self.prompts[seat] is not None:
            return ()
        return self.game.out_of_turn(self.game.view(self.state, seat))

    @property
    def forfeited(self) -> tuple[int, ...]:
        return tuple(forfeit.seat for forfeit in self.forfeits)

    @property
    def contenders(self) -> tuple[int, ...]:
        """Return the seats that are neither out nor forfeited."""
        in_play = self.game.in_play(self.state)
        if not self.forfeits:
            return in_play
        return tuple(seat for seat in in_play if seat not in self.forfeited)


def initial_match_state(game: AnyGame, started: Started) -> MatchState:
    """Return the state of a match before the deal."""
    if started.format not in LOG_FORMATS:
        raise ValueError(f"This log has format {started.format}, from a later version of Taproom.")
    rules = msgspec.convert(started.rules, game.rules_type)
    seats = started.players
    state = game.initial(rules, seats)
    return MatchState(game, rules, seats, state, (None,) * seats, (0,) * seats, format=started.format)


def evolve(match: MatchState, event: Event) -> MatchState:
    """Return the match after one event, which may be the referee's or the game's."""
    match event:
        case Started() | TimedOut():
            return match
        case Forfeited():
            return replace(match, forfeits=(*match.forfeits, event))
        case StoodIn():
            return replace(match, actions=match.actions + 1)
        case Ended():
            return replace(match, end=event)
    game = match.game
    if game.interrupts(event):
        match = replace(match, prompts=(None,) * match.players)
    return replace(
        match,
        state=game.evolve(match.state, event),
        dice_thrown=match.dice_thrown + len(game.dice_in(event)),
        shuffled=match.shuffled or bool(game.deck_in(event)),
    )


def begin_step(match: MatchState, seat: int | None, source: Source, action: Action | None) -> MatchState:
    """Count the action, and close the prompt that it answers. A play out of turn answers none."""
    if seat is None:
        return replace(match, seq=match.seq + 1)
    missed = match.timeouts_after_another(seat) if source is Source.TIMEOUT else 0
    late = match.late and tuple(other for other in match.late if other != seat)
    return replace(
        match,
        seq=match.seq + 1,
        actions=match.actions + isinstance(action, match.game.action_types),
        prompts=(*match.prompts[:seat], None, *match.prompts[seat + 1 :]),
        timeouts=(*match.timeouts[:seat], missed, *match.timeouts[seat + 1 :]),
        late=(*late, seat) if missed and match.format > FIRST_FORMAT else late,
    )


def end_step(match: MatchState) -> MatchState:
    """Open a prompt for each seat that the game has started to wait on."""
    waiting = () if match.end else match.game.waiting_on(match.state)
    prompts = [
        (prompt or match.seq) if seat in waiting else None for seat, prompt in enumerate(match.prompts)
    ]
    late = match.late and tuple(seat for seat in match.late if seat in waiting)
    return replace(match, prompts=tuple(prompts), late=late)


def apply(game: AnyGame, match: MatchState | None, step: Step) -> MatchState:
    """Return the match after a stored step. `match` is None before the deal."""
    if match is None:
        started = step.events[0]
        if not isinstance(started, Started):
            raise ValueError("A log begins with the start of the match.")
        match = initial_match_state(game, started)
    if step.seq != match.seq + 1:
        raise ValueError(f"Step {step.seq} cannot follow step {match.seq}.")
    match = begin_step(match, step.seat, step.source, step.action)
    for event in step.events:
        match = evolve(match, event)
    return end_step(match)


def replay(game: AnyGame, steps: Iterable[Step]) -> Iterator[MatchState]:
    """Yield the match as it stood after each step."""
    match = None
    for step in steps:
        match = apply(game, match, step)
        yield match
