"""Builds the view that clients get. This game has no secrets, so it is the same for every viewer."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract import Viewer
from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.model import Banking, Bust, Offer, Race, State
from games.rules.tenthousand.options import Rules
from games.rules.tenthousand.scoring import Selection, selections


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
    banking: tuple[Banking, ...]  # for each of `selections`, what banking it would do
    previous: int | None  # whose turn ended last
    busts: tuple[int, ...]  # each seat's busts in a row; empty if busts cost nothing
    offer: Offer | None
    left: tuple[int, ...]  # the seats that forfeited
    leader: int | None  # in the last round, whose score is the one to beat
    penalty: int  # what a bust would take from the score of the seat to act
    starter: int  # who had the first turn

    @property
    def race(self) -> Race:
        return Race(self.rules, len(self.scores), self.starter, self.closer, self.left)


def view_of(state: State, viewer: Viewer) -> View:
    return replace(_anyones_view(state), seat=viewer if isinstance(viewer, int) else None)


@lru_cache(maxsize=128)
def _anyones_view(state: State) -> View:
    """Build the view once for each state, because every seat and then `decide` ask for it."""
    rules, turn = state.rules, state.turn
    choices = selections(rules, state.roll) if state.roll and turn is not None else ()
    banking = [
        state.outcome_of_banking(turn, state.turn_points + kept.points, hot=len(kept.dice) == len(state.roll))
        for kept in choices
        if turn is not None
    ]
    return View(
        rules=rules,
        seat=None,
        turn=turn,
        scores=state.scores,
        last_turns=state.last_turns,
        roll=state.roll,
        selections=choices,
        aside=state.aside,
        turn_points=state.turn_points,
        minimum=0 if turn is None else rules.least_to_bank(state.scores[turn]),
        last_bust=state.last_bust,
        closer=state.closer,
        banking=tuple(banking),
        previous=state.previous,
        busts=state.busts,
        offer=state.offer,
        left=state.left,
        starter=state.starter,
        penalty=0 if turn is None else state.penalty_for_bust(turn),
        leader=state.standings().index(1) if state.closer is not None and any(state.scores) else None,
    )
