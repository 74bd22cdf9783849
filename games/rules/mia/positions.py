"""A position of Mia as a player enters it. Its round is replayed, to check that it is possible."""

from functools import reduce
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.chance import Chance, FixedDice
from games.engine.errors import BadPosition, IllegalAction
from games.engine.language import gettext as _
from games.engine.positions import Positions, from_seat
from games.rules.mia.actions import Announce, AnyAction, Pass, Roll
from games.rules.mia.decide import decide
from games.rules.mia.events import SetUp
from games.rules.mia.evolve import evolve
from games.rules.mia.ladder import MIA, ladder, spoken, value_of
from games.rules.mia.model import State, neighbour, still_in
from games.rules.mia.options import Rules
from games.rules.mia.strong import evaluate
from games.rules.mia.view import View, view_of

MOST_TURNS = 400  # more than any round can have

How = Literal["roll", "second_roll", "raise", "pass"]


class Turn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One player's turn in this round. A `raise` is a claim without a new roll, and a `pass` has no claim."""

    claim: int | None = None
    after: How = "roll"


class Position(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    lives: Annotated[
        tuple[Annotated[int, Meta(ge=0)], ...], Meta(description="Yours first, then in the order of play.")
    ]
    turns: Annotated[
        tuple[Turn, ...],
        Meta(max_length=MOST_TURNS, description="This round so far, ending with the player before you."),
    ] = ()
    rolls: Annotated[int, Meta(ge=0, le=2, description="How often you have rolled in this turn.")] = 0
    dice: Annotated[int | None, Meta(description="The roll under the cup, such as 54, if you saw it.")] = None
    unseen: Annotated[int | None, Meta(description="In a record, that roll if you did not see it.")] = None


class MiaPositions(Positions[Rules, View, Position]):
    position_type = Position

    def seats(self, position: Position) -> int:
        return len(position.lives)

    def set_up(self, rules: Rules, position: Position, chance: Chance) -> list[SetUp]:
        state = _replayed(rules, position)
        return [SetUp(state.lives, state.places, state.must_announce, state.claim, state.cup, state.trail)]

    def seen_in(self, view: View) -> Position:
        assert view.turn is not None
        turns, rolls = [], 0
        for move in view.trail:
            if move.kind in ("roll", "reroll"):
                rolls += 1
                continue
            how: tuple[How, ...] = ("raise", "roll", "second_roll")
            turns.append(Turn(after="pass") if move.kind == "pass" else Turn(move.value, how[rolls]))
            rolls = 0
        lives = tuple(view.lives[seat] for seat in from_seat(view.turn, len(view.lives)))
        return Position(lives, tuple(turns), rolls, view.dice and value_of(view.dice))

    def with_secrets(self, rules: Rules, position: Position, rng: Random) -> Position:
        """Draw the unseen dice as the coach expects them, so that a claim is a lie as often as it says."""
        state = _replayed(rules, position)
        if position.dice or state.cup is None:
            return position
        belief = evaluate(view_of(state, 0)).belief.tolist()
        return replace(position, unseen=rng.choices(ladder(rules), belief)[0])


def _replayed(rules: Rules, position: Position) -> State:
    lives, value = position.lives, position.dice or position.unseen or MIA
    if why := _objection_to_lives(rules, lives):
        raise BadPosition(why)
    if value not in ladder(rules):
        raise BadPosition(_("No roll has that value. Read the higher die first: a 4 and a 5 are 54."))
    opener = reduce(lambda seat, _: neighbour(lives, seat, -1), position.turns, 0)
    places = tuple(None if left else len(still_in(lives)) + 1 for left in lives)
    state = State(rules, lives, places, round=1, turn=opener)
    for number, turn in enumerate(position.turns, 1):
        try:
            state = _after(state, _actions_of(turn), value)
        except IllegalAction as refusal:
            fault = _("Turn {number} of the round is not possible. Its player would be told: “{reason}”")
            raise BadPosition(fault.format(number=number, reason=refusal)) from None
        if state.claim is None:
            raise BadPosition(
                _("Under these rules, a claim of Mia lifts the cup at once, and ends the round.")
            )
    try:
        state = _after(state, [Roll()] * position.rolls, value)
    except IllegalAction as refusal:
        raise BadPosition(_("You could not have rolled there. {reason}").format(reason=refusal)) from None
    if state.dice_known_to(0) and not position.dice:
        raise BadPosition(_("You have seen the dice under the cup, so say what they show."))
    if position.dice and not state.dice_known_to(0):
        raise BadPosition(
            _("You cannot have seen the dice under the cup, so leave out the {dice}.").format(
                dice=spoken(value)
            )
        )
    return state


def _objection_to_lives(rules: Rules, lives: tuple[int, ...]) -> str | None:
    if max(lives) > rules.lives:
        return _("Under these rules, nobody has more lives than {most}.").format(most=rules.lives)
    if not lives[0] or len(still_in(lives)) < 2:
        return _("You and at least one other player must still be in the match.")
    return None


def _actions_of(turn: Turn) -> list[AnyAction]:
    if turn.after == "pass":
        return [Pass()]
    rolls = {"raise": 0, "roll": 1, "second_roll": 2}[turn.after]
    return [*[Roll()] * rolls, Announce(turn.claim or 0)]


def _after(state: State, actions: list[AnyAction], value: int) -> State:
    """Play the actions. Every roll has this value, which is safe because only the last one is kept."""
    for action in actions:
        assert state.turn is not None
        state = reduce(evolve, decide(state, state.turn, action, FixedDice(divmod(value, 10))), state)
    return state
