"""Builds the view: the part of the state that one viewer may know."""

from msgspec import Struct

from games.engine.contract import Reveal, Viewer
from games.rules.mia.ladder import MIA, Dice, cost_of_call, ladder
from games.rules.mia.model import Claim, Cup, Exchange, Move, Showdown, State
from games.rules.mia.options import Rules


class View(Struct, frozen=True):
    rules: Rules
    seat: int | None
    ladder: tuple[int, ...]  # every value, lowest first
    lives: tuple[int, ...]
    round: int
    turn: int | None
    must_announce: bool
    claim: Claim | None
    dice: Dice | None  # the dice under the cup, if this viewer saw them
    trail: tuple[Move, ...]
    last: Showdown | None
    call_cost: int | None  # the fewest lives that a wrong call would cost the seat to act
    exchanges: tuple[Exchange, ...]  # the latest ones of earlier rounds, oldest first


def view_of(state: State, viewer: Viewer) -> View:
    if isinstance(viewer, Reveal):
        seat, dice = None, state.cup.dice if state.cup else None
    else:
        seat, dice = viewer, state.dice_known_to(viewer)
    return View(
        rules=state.rules,
        seat=seat,
        ladder=ladder(state.rules),
        lives=state.lives,
        round=state.round,
        turn=state.turn,
        must_announce=state.must_announce,
        claim=state.claim,
        dice=dice,
        trail=state.trail,
        last=state.last,
        call_cost=_call_cost(state),
        exchanges=state.exchanges,
    )


def state_behind(view: View) -> State:
    """Return a state that agrees with the view, to try an action on. Nobody has seen its dice."""
    rollers = [move.seat for move in view.trail if move.kind == "roll"]
    cup = Cup(view.dice or (2, 1), rollers[-1], looked=False) if rollers else None
    places = (None,) * len(view.lives)
    return State(
        view.rules, view.lives, places, view.round, view.turn, view.must_announce, view.claim, cup, view.trail
    )


def _call_cost(state: State) -> int | None:
    """Return the least that a wrong call would cost. Everyone sees it, so it must not depend on the dice."""
    if state.claim is None or state.turn is None:
        return None
    mia = state.claim.value == MIA  # a call of Mia is wrong only if Mia was rolled
    return min(cost_of_call(state.rules.double_stakes, claimed=mia, rolled=mia), state.lives[state.turn])
