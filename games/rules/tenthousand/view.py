"""The table as a player or spectator sees it, and the choices it offers. Nothing is hidden in this game."""

from functools import lru_cache

from msgspec import Struct

from games.engine.contract import Viewer
from games.rules.tenthousand.model import Bust, Dice, Keep, Play, Roll, State
from games.rules.tenthousand.options import Rules
from games.rules.tenthousand.scoring import CACHED_ROLLS, Selection, selections

ROLL = Roll()


class View(Struct, frozen=True):
    rules: Rules
    seat: int | None
    turn: int | None
    scores: tuple[int, ...]
    last_turns: tuple[int | None, ...]
    roll: Dice
    selections: tuple[Selection, ...]  # all that may be kept from `roll`, the most valuable first
    aside: tuple[Dice, ...]
    turn_points: int
    minimum: int  # what this turn must be worth to be banked
    last_bust: Bust | None
    closer: int | None


def view(state: State, viewer: Viewer) -> View:
    rules, turn = state.rules, state.turn
    return View(
        rules=rules,
        seat=viewer if isinstance(viewer, int) else None,
        turn=turn,
        scores=state.scores,
        last_turns=state.last_turns,
        roll=state.roll,
        selections=selections(rules, state.roll) if state.roll and turn is not None else (),
        aside=state.aside,
        turn_points=state.turn_points,
        minimum=0 if turn is None else rules.least_to_bank(state.scores[turn]),
        last_bust=state.last_bust,
        closer=state.closer,
    )


def legal(view: View) -> tuple[Play, ...]:
    if view.turn is None or view.seat != view.turn:
        return ()
    if not view.roll:
        return (ROLL,)
    return _keeps(view.rules, tuple(sorted(view.roll)), max(0, view.minimum - view.turn_points))


def default_action(view: View) -> Play:
    if not view.roll:
        return ROLL
    best = view.selections[0]
    return Keep(best.dice, "bank" if view.turn_points + best.points >= view.minimum else "roll")


@lru_cache(maxsize=CACHED_ROLLS)
def _keeps(rules: Rules, roll: Dice, short_by: int) -> tuple[Keep, ...]:
    keeps = []
    for selection in selections(rules, roll):
        if selection.points >= short_by:
            keeps.append(Keep(selection.dice, "bank"))
        keeps.append(Keep(selection.dice, "roll"))
    return tuple(keeps)
