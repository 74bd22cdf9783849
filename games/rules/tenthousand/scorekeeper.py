"""Keeps the score of 10,000 with real dice. A turn is entered as its points, or throw by throw."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.cards import Card
from games.engine.errors import IllegalAction
from games.engine.language import gettext as _, ngettext, say_number
from games.engine.scorekeeper import Entry, Scorekeeper
from games.rules.tenthousand import decide, events as ev
from games.rules.tenthousand.actions import AnyAction, Keep
from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.legal import ROLL, TAKE_OVER, objection, objection_to_banking
from games.rules.tenthousand.model import State
from games.rules.tenthousand.options import STEP
from games.rules.tenthousand.view import view_of

MOST_IN_A_TURN = 100_000
# A turn that was entered as its points does not say how many dice it left for the next player.
UNKNOWN = -1


class _Thrown:
    """Stands in for chance, with the dice as they fell on the table."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def roll(self, dice: int) -> Dice:
        if len(self._dice) != dice:
            fault = ngettext("This throw has {count} die.", "This throw has {count} dice.", dice)
            raise IllegalAction(fault.format(count=dice))
        if not all(1 <= face <= 6 for face in self._dice):
            raise IllegalAction(_("A die shows 1 to 6."))
        return self._dice

    def shuffle(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        raise NotImplementedError("This game has no cards.")


class TenThousandScorekeeper(Scorekeeper[State]):
    def begin(self, state: State, seat: int) -> State:
        return replace(state, turn=seat, starter=seat)

    def decide(self, state: State, entry: Entry) -> list[ev.AnyEvent]:
        seat = state.turn
        assert seat is not None
        if entry.seat not in (None, seat):
            raise IllegalAction(_("It is not that player’s turn."))
        if entry.rule == "four_twos":
            if not state.rules.four_twos:
                raise IllegalAction(_("Four 2s wipe nobody out under these rules."))
            return [decide.wipe_out(state, seat, state.turn_points)]
        if entry.rule not in (None, "take_over"):
            raise IllegalAction(
                _("An entry can invoke only these rules: {keys}.").format(keys="take_over, four_twos")
            )
        if entry.points is not None:
            return _whole_turn(state, seat, entry.points, taking_over=entry.rule == "take_over")
        if entry.dice is None and entry.keep is None:
            raise IllegalAction(_("In this game, enter a turn’s points or its dice."))
        return _throw(state, seat, entry)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def to_act(self, state: State) -> int | None:
        return state.turn

    def is_over(self, state: State) -> bool:
        return state.turn is None


def _whole_turn(state: State, seat: int, points: int, *, taking_over: bool) -> list[ev.AnyEvent]:
    view = view_of(state, seat)
    if taking_over and (reason := objection(view, TAKE_OVER)):
        raise IllegalAction(reason)
    taken = state.offer.points if taking_over and state.offer else 0
    events: list[ev.AnyEvent] = [ev.TookOver(seat, taken)] if taken else []
    if not points:
        return [*events, decide.bust(state, seat, taken or state.turn_points)]
    if not 0 < points <= MOST_IN_A_TURN:
        raise IllegalAction(_("A turn is worth 0 to {most} points.").format(most=say_number(MOST_IN_A_TURN)))
    if points % STEP:
        fault = _("Every score is a multiple of {step}, and {points} is not.")
        raise IllegalAction(fault.format(step=STEP, points=say_number(points)))
    if points <= taken:
        fault = _("Whoever takes over must add to the {points} that they took.")
        raise IllegalAction(fault.format(points=say_number(taken)))
    if reason := objection_to_banking(view, points):
        raise IllegalAction(reason)
    return [*events, *decide.bank(state, seat, points, UNKNOWN)]


def _throw(state: State, seat: int, entry: Entry) -> list[ev.AnyEvent]:
    """Play the action that the entry describes. `keep` with no `dice` after it banks."""
    dice = entry.dice or ()
    action: AnyAction = TAKE_OVER if entry.rule else ROLL
    if entry.keep is not None:
        action = Keep(entry.keep, "bank" if entry.dice is None else "roll")
    elif state.offer and state.offer.dice == UNKNOWN:
        most = state.rules.dice_count
        state = replace(state, offer=replace(state.offer, dice=min(len(dice), most) or most))
    return decide.decide(state, seat, action, _Thrown(dice))
