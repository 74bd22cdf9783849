"""A position of 10,000 as a player enters it, and the checks that it is possible."""

from typing import Annotated

from msgspec import Meta, Struct

from games.engine.chance import Chance
from games.engine.errors import BadPosition
from games.engine.language import gettext as _, say_number
from games.engine.positions import Positions, from_seat
from games.rules.tenthousand.dice import say_dice, say_dice_count
from games.rules.tenthousand.events import SetUp
from games.rules.tenthousand.model import Offer
from games.rules.tenthousand.options import BUSTS_TO_PAY, STEP, Rules
from games.rules.tenthousand.scoring import selections, wins_outright, wipes_out
from games.rules.tenthousand.view import View

MOST_POINTS = 1_000_000

Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Seat = Annotated[int, Meta(ge=0)]


class Banked(Struct, frozen=True, forbid_unknown_fields=True):
    """The turn that the last player has just banked, which may be taken over."""

    points: Points
    dice: Annotated[int, Meta(ge=1)]


class Position(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    scores: Annotated[tuple[Points, ...], Meta(description="Yours first, then in the order of play.")]
    turn_points: Annotated[Points, Meta(description="What you have kept in this turn, before `roll`.")] = 0
    roll: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(description="None starts a turn.")
    ] = ()
    busts: Annotated[
        tuple[Annotated[int, Meta(ge=0, lt=BUSTS_TO_PAY)], ...], Meta(description="In a row, by player.")
    ] = ()
    offer: Banked | None = None
    starter: Annotated[Seat | None, Meta(description="With equal turns, who had the first.")] = None
    closer: Annotated[Seat | None, Meta(description="Who began the last round, if they have left.")] = None
    left: Annotated[tuple[Seat, ...], Meta(description="The players who have forfeited.")] = ()


class TenThousandPositions(Positions[Rules, View, Position]):
    position_type = Position

    def seats(self, position: Position) -> int:
        return len(position.scores)

    def set_up(self, rules: Rules, position: Position, chance: Chance) -> list[SetUp]:
        scores, offer = position.scores, position.offer
        closers = (
            seat for seat, score in enumerate(scores) if score >= rules.target or seat == position.closer
        )
        closer = next(closers, None)
        starter = (closer or 0) if position.starter is None else position.starter
        if why := (
            _objection_to_players(position)
            or _objection_to_scores(rules, position, starter, closer)
            or _objection_to_turn(rules, position)
        ):
            raise BadPosition(why)
        busts = (position.busts or (0,) * len(scores)) if rules.three_busts else ()
        taken = Offer(offer.points, offer.dice, ()) if offer else None
        return [
            SetUp(scores, position.turn_points, position.roll, busts, taken, starter, closer, position.left)
        ]

    def seen_in(self, view: View) -> Position:
        assert view.turn is not None
        order = from_seat(view.turn, len(view.scores))
        return Position(
            tuple(view.scores[seat] for seat in order),
            view.turn_points,
            view.roll,
            tuple(view.busts[seat] for seat in order) if any(view.busts) else (),
            Banked(view.offer.points, view.offer.dice) if view.offer else None,
            order.index(view.starter) if view.rules.equal_turns else None,
            order.index(view.closer) if view.closer in view.left else None,
            tuple(sorted(map(order.index, view.left))),
        )


def _objection_to_players(position: Position) -> str | None:
    seats, left = len(position.scores), position.left
    if any(seat >= seats for seat in (position.starter or 0, position.closer or 0, *left)):
        return _("The players are numbered from 0 to {last}.").format(last=seats - 1)
    if len(position.busts) not in (0, seats):
        return _("Give the busts in a row for every player, or for nobody.")
    if 0 in left or seats - len(set(left)) < 2:
        return _("You and at least one other player must still be in the match.")
    if any(position.scores[seat] for seat in left):
        return _("A player who has left has no score.")
    return None


def _objection_to_scores(rules: Rules, position: Position, starter: int, closer: int | None) -> str | None:
    points = (*position.scores, position.turn_points, position.offer.points if position.offer else 0)
    if odd := next((each for each in points if each % STEP), None):
        return _("Points come in steps of {step}, so {points} is not possible.").format(
            step=STEP, points=say_number(odd)
        )
    if closer == 0:
        return _("With {target} or more, you would have had your last turn already.").format(
            target=say_number(rules.target)
        )
    if closer and not (rules.last_round or rules.equal_turns):
        return _("Under these rules, the match ends as soon as someone has {target}.").format(
            target=say_number(rules.target)
        )
    if closer and rules.equal_turns and not 0 < starter <= closer:
        return _("Someone has reached the target and everyone has had as many turns, so the match is over.")
    return None


def _objection_to_turn(rules: Rules, position: Position) -> str | None:
    roll, offer = position.roll, position.offer
    if max(len(roll), offer.dice if offer else 0) > rules.dice_count:
        return _("These rules have only {dice}.").format(dice=say_dice_count(rules.dice_count))
    if offer and not rules.take_over:
        return _("Taking over is not allowed at this table.")
    if offer and not rules.may_take_over(position.scores[0]):
        return _("You must get on the table before you can take over.")
    if offer and (roll or not offer.points):
        return _("You can only take over at the start of your turn, when the last player has just banked.")
    if not roll:
        return (
            _("With points in the turn, give the dice that you have just rolled.")
            if position.turn_points
            else None
        )
    if len(roll) < rules.dice_count and not position.turn_points:
        return _("A turn starts with {dice}. With fewer, give the points that you have already kept.").format(
            dice=say_dice_count(rules.dice_count)
        )
    if wins_outright(rules, roll):
        return _("{dice} wins at once, so there is nothing to decide.").format(dice=say_dice(roll))
    if wipes_out(rules, roll) or not selections(rules, roll):
        return _("{dice} is a bust, so there is nothing to decide.").format(dice=say_dice(roll))
    return None
