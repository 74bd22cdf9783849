"""The referee applies the rules that all games share: turns, timeouts, forfeits and final places.

It also ends a match that reaches `ACTION_CAP` actions. Nothing here stores anything: each function returns a
step for the caller to store.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from games.engine.chance import Chance
from games.engine.contract import AnyGame
from games.engine.errors import BadPosition, IllegalAction
from games.engine.language import gettext as _, gettext_noop as N_
from games.engine.match_state import (
    MatchState,
    Source,
    Step,
    begin_step,
    end_step,
    evolve,
    initial_match_state,
)
from games.engine.messages import (
    FIRST_FORMAT,
    Action,
    Ended,
    Event,
    Forfeited,
    Resign,
    Started,
    StoodIn,
    TimedOut,
)
from games.engine.places import with_forfeits
from games.engine.positions import Positions

ACTION_CAP = 5000
TIMEOUTS_TO_FORFEIT = 3
TIME_CALLED = "time_called"

ENDINGS = {
    "forfeit": N_("The match ended by forfeit."),
    "action_cap": N_("The match reached 5,000 actions, and ended on the standings."),
    TIME_CALLED: N_("Time was called, so the match ended on the standings."),
}


class Move(NamedTuple):
    """A step for the caller to store, with the state of the match after that step."""

    step: Step
    match_state: MatchState


def start(
    game: AnyGame, rules: Any, players: int, chance: Chance, format: int, position: object = None
) -> Move:
    """Deal a match and return its first step. A new match passes `LOG_FORMAT` as `format`.

    With a `position` as decoded JSON, the match starts from there instead. Raise BadPosition if it cannot.
    """
    started = Started(format, game.key, msgspec.to_builtins(rules), players)
    if position is None:
        events = game.setup(rules, players, chance)
    else:
        positions = positions_of(game)
        given = positions.read(position)
        if positions.seats(given) != players:
            raise BadPosition(_("The position is not for {count} players.").format(count=players))
        started = replace(started, position=msgspec.to_builtins(given))
        events = positions.set_up(rules, given, chance)
    builder = _StepBuilder(initial_match_state(game, started), None, Source.HOUSE, None)
    builder.add([started, *events])
    return builder.settle(chance)


def positions_of(game: AnyGame) -> Positions[Any, Any, Any]:
    if (positions := game.positions()) is None:
        raise BadPosition(_("This game cannot start from a position."))
    return positions


def act(match: MatchState, seat: int, action: Action, chance: Chance, source: Source = Source.PLAYER) -> Move:
    """Play an action of the game, in turn or out of it, or `Resign`. Raise IllegalAction to refuse."""
    if isinstance(action, Resign):
        return _forfeit(match, seat, source, chance)
    if not match.out_of_turn(seat):
        _require_turn(match, seat)
    builder = _StepBuilder(match, seat, source, action)
    if source is Source.TIMEOUT:
        builder.add([TimedOut(seat)])
    builder.add(match.game.decide(match.state, seat, action, chance))
    return builder.settle(chance)


def time_out(match: MatchState, seat: int, chance: Chance) -> Move:
    """Play the default action for a seat that ran out of time, or forfeit a seat that does so too often."""
    _require_turn(match, seat)
    if match.timeouts_after_another(seat) >= TIMEOUTS_TO_FORFEIT:
        return _forfeit(match, seat, Source.TIMEOUT, chance)
    return act(match, seat, default_action(match, seat), chance, Source.TIMEOUT)


def call_time(match: MatchState) -> Move:
    """End the match on its current standings. Raise IllegalAction if it is already over."""
    _require_running(match)
    return _StepBuilder(match, None, Source.HOUSE, None).end(TIME_CALLED)


def abort(seq: int, reason: str) -> Step:
    """Return the step after `seq` that ends the match with no result.

    It needs no match state, so even a match whose rules fail can be aborted.
    """
    return Step(seq + 1, None, Source.HOUSE, None, (Ended(None, reason),))


def default_action(match: MatchState, seat: int) -> Action:
    action: Action = match.game.default_action(match.game.view(match.state, seat))
    return action


def read_action(game: AnyGame, raw: object) -> Action:
    """Read an action of the game, or `Resign`, from decoded JSON. Raise MalformedAction if it is neither."""
    if isinstance(raw, dict) and raw.get("type") == "resign":
        return Resign()
    action: Action = game.read_action(raw)
    return action


def _forfeit(match: MatchState, seat: int, source: Source, chance: Chance) -> Move:
    _require_running(match)
    if seat not in match.contenders:
        raise IllegalAction(_("You are already out of this match."))
    builder = _StepBuilder(match, seat, source, Resign())
    builder.add([Forfeited(seat, "timeouts" if source is Source.TIMEOUT else "resigned")])
    if match.format > FIRST_FORMAT and len(builder.match.contenders) > 1:
        builder.add(match.game.leave(match.state, seat))
    return builder.settle(chance)


def _require_running(match: MatchState) -> None:
    if match.end:
        raise IllegalAction(_("The match is over."))


def _require_turn(match: MatchState, seat: int) -> None:
    _require_running(match)
    if not 0 <= seat < match.players or match.prompts[seat] is None:
        raise IllegalAction(_("It is not your turn."))


def _reason_to_end(match: MatchState) -> str | None:
    if not match.game.waiting_on(match.state):
        return match.game.ending(match.state)
    if match.forfeits and len(match.contenders) <= 1:
        return "forfeit"
    if match.actions >= ACTION_CAP:
        return "action_cap"
    return None


class _StepBuilder:
    """Collects the events of a new step, and applies each one exactly as a replay will."""

    def __init__(self, match: MatchState, seat: int | None, source: Source, action: Action | None) -> None:
        self.match = begin_step(match, seat, source, action)
        self.seat, self.source, self.action = seat, source, action
        self.events: list[Event] = []

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.match = evolve(self.match, event)
            self.events.append(event)

    def settle(self, chance: Chance) -> Move:
        """Finish the step, and end the match if it is over.

        A forfeited seat that stayed in the game first plays its default actions, within this same step.
        """
        game = self.match.game
        while (reason := _reason_to_end(self.match)) is None:
            waiting = game.waiting_on(self.match.state) if self.match.forfeits else ()
            seat = next((seat for seat in waiting if seat in self.match.forfeited), None)
            if seat is None:
                return self.close()
            events = game.decide(self.match.state, seat, default_action(self.match, seat), chance)
            self.add([StoodIn(seat), *events])
        return self.end(reason)

    def end(self, reason: str) -> Move:
        standings = self.match.game.standings(self.match.state)
        self.add([Ended(with_forfeits(standings, self.match.forfeited), reason)])
        return self.close()

    def close(self) -> Move:
        step = Step(self.match.seq, self.seat, self.source, self.action, tuple(self.events))
        return Move(step, end_step(self.match))
