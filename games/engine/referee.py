"""The rules common to all games: turns, timeouts, forfeits, the action cap and final places."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from games.engine.chance import Chance
from games.engine.contract import AnyGame
from games.engine.errors import IllegalAction
from games.engine.language import gettext as _, gettext_noop as N_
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
from games.engine.table import Source, Step, Table, begin_step, empty_table, end_step, evolve

ACTION_CAP = 5000
TIMEOUTS_TO_FORFEIT = 3
TIME_CALLED = "time_called"

ENDINGS = {
    "forfeit": N_("The match ended by forfeit."),
    "action_cap": N_("The match reached 5,000 actions, and ended on the standings."),
    TIME_CALLED: N_("Time was called, so the match ended on the standings."),
}


class Move(NamedTuple):
    """A step to store, and the table once it is stored."""

    step: Step
    table: Table


def start(game: AnyGame, rules: Any, players: int, chance: Chance, format: int = FIRST_FORMAT) -> Move:
    """A new match has `LOG_FORMAT`. A program that names no format gets the first, as a script does."""
    started = Started(format, game.key, msgspec.to_builtins(rules), players)
    draft = _Draft(empty_table(game, started), None, Source.HOUSE, None)
    draft.add([started, *game.setup(rules, players, chance)])
    return draft.settle(chance)


def act(table: Table, seat: int, action: Action, chance: Chance, source: Source = Source.PLAYER) -> Move:
    """Play an action of the game, or `Resign`. Raises IllegalAction."""
    if isinstance(action, Resign):
        return _forfeit(table, seat, source, chance)
    _require_turn(table, seat)
    draft = _Draft(table, seat, source, action)
    if source is Source.TIMEOUT:
        draft.add([TimedOut(seat)])
    draft.add(table.game.decide(table.state, seat, action, chance))
    return draft.settle(chance)


def time_out(table: Table, seat: int, chance: Chance) -> Move:
    _require_turn(table, seat)
    if table.timeouts_after_another(seat) >= TIMEOUTS_TO_FORFEIT:
        return _forfeit(table, seat, Source.TIMEOUT, chance)
    return act(table, seat, default_action(table, seat), chance, Source.TIMEOUT)


def call_time(table: Table) -> Move:
    """End the match on its standings. Raises IllegalAction."""
    _require_running(table)
    return _Draft(table, None, Source.HOUSE, None).end(TIME_CALLED)


def abort(seq: int, reason: str) -> Step:
    """The step after `seq`, ending the match with no result. It needs no table, so no rule can stop it."""
    return Step(seq + 1, None, Source.HOUSE, None, (Ended(None, reason),))


def default_action(table: Table, seat: int) -> Action:
    action: Action = table.game.default_action(table.game.view(table.state, seat))
    return action


def read_action(game: AnyGame, raw: object) -> Action:
    """An action of the game, or `Resign`, from decoded JSON. Raises MalformedAction."""
    if isinstance(raw, dict) and raw.get("type") == "resign":
        return Resign()
    action: Action = game.read_action(raw)
    return action


def _forfeit(table: Table, seat: int, source: Source, chance: Chance) -> Move:
    _require_running(table)
    if seat not in table.contenders:
        raise IllegalAction(_("You are already out of this match."))
    draft = _Draft(table, seat, source, Resign())
    draft.add([Forfeited(seat, "timeouts" if source is Source.TIMEOUT else "resigned")])
    if table.format > FIRST_FORMAT and len(draft.table.contenders) > 1:
        draft.add(table.game.leave(table.state, seat))
    return draft.settle(chance)


def _require_running(table: Table) -> None:
    if table.end:
        raise IllegalAction(_("The match is over."))


def _require_turn(table: Table, seat: int) -> None:
    _require_running(table)
    if not 0 <= seat < table.players or table.prompts[seat] is None:
        raise IllegalAction(_("It is not your turn."))


def _reason_to_end(table: Table) -> str | None:
    if not table.game.waiting_on(table.state):
        return table.game.ending(table.state)
    if table.forfeits and len(table.contenders) <= 1:
        return "forfeit"
    if table.actions >= ACTION_CAP:
        return "action_cap"
    return None


class _Draft:
    """A step being written. It folds each event exactly as a replay will."""

    def __init__(self, table: Table, seat: int | None, source: Source, action: Action | None) -> None:
        self.table = begin_step(table, seat, source, action)
        self.seat, self.source, self.action = seat, source, action
        self.events: list[Event] = []

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.table = evolve(self.table, event)
            self.events.append(event)

    def settle(self, chance: Chance) -> Move:
        """Play for forfeited seats that stayed, in this step, until a contender is to act or it ends."""
        game = self.table.game
        while (reason := _reason_to_end(self.table)) is None:
            waiting = game.waiting_on(self.table.state) if self.table.forfeits else ()
            seat = next((seat for seat in waiting if seat in self.table.forfeited), None)
            if seat is None:
                return self.close()
            events = game.decide(self.table.state, seat, default_action(self.table, seat), chance)
            self.add([StoodIn(seat), *events])
        return self.end(reason)

    def end(self, reason: str) -> Move:
        standings = self.table.game.standings(self.table.state)
        self.add([Ended(with_forfeits(standings, self.table.forfeited), reason)])
        return self.close()

    def close(self) -> Move:
        step = Step(self.table.seq, self.seat, self.source, self.action, tuple(self.events))
        return Move(step, end_step(self.table))
