"""The claims with which the coach explains a fault, and their wording."""

from games.engine.coach import Reason
from games.engine.language import gettext as _, say_chance, say_number
from games.rules.tenthousand.dice import Dice, say_dice, say_dice_count


class WouldHaveWon(Reason, frozen=True):
    points: int

    def in_words(self) -> str:
        return _("Banking {points} would have won the match there and then.").format(
            points=say_number(self.points)
        )


class FellShort(Reason, frozen=True):
    points: int
    needed: int

    def in_words(self) -> str:
        return _("This was the last turn, and it took {needed} to take the lead, not {points}.").format(
            points=say_number(self.points), needed=say_number(self.needed)
        )


class ThinLead(Reason, frozen=True):
    """After this bank there is no further turn. `lead` is over the best of those who still have one."""

    points: int
    lead: int

    def in_words(self) -> str:
        return _(
            "Banking {points} left a lead of {lead} over a player who was still to roll, "
            "and no turn to add to it."
        ).format(points=say_number(self.points), lead=say_number(self.lead))


class MissedPoints(Reason, frozen=True):
    kept: Dice
    points: int
    instead_of: int

    def in_words(self) -> str:
        return _("Keeping {dice} would have made the turn worth {points} instead of {fewer}.").format(
            dice=say_dice(self.kept), points=say_number(self.points), fewer=say_number(self.instead_of)
        )


class RiskedTooMuch(Reason, frozen=True):
    points: int
    dice: int
    bust: float

    def in_words(self) -> str:
        return _("There was {points} to bank, and rolling {dice} goes bust {bust} of the time.").format(
            points=say_number(self.points), dice=say_dice_count(self.dice), bust=say_chance(self.bust)
        )


class BankedTooSoon(Reason, frozen=True):
    """`behind` is how far the bank left the player behind the leader, if that is worth a mention."""

    points: int
    dice: int
    scores: float
    behind: int | None

    def in_words(self) -> str:
        sentence = (
            _(
                "Banking {points} left a gap of {behind} to the leader, and rolling {dice} "
                "scores {scores} of the time."
            )
            if self.behind
            else _("Rolling on would have risked {points}, and a roll of {dice} scores {scores} of the time.")
        )
        return sentence.format(
            points=say_number(self.points),
            behind=say_number(self.behind or 0),
            dice=say_dice_count(self.dice),
            scores=say_chance(self.scores),
        )


class FreeRoll(Reason, frozen=True):
    dice: int

    def in_words(self) -> str:
        return _("Under these rules a roll of {dice} always scores, so one more roll risked nothing.").format(
            dice=say_dice_count(self.dice)
        )


class MoreDice(Reason, frozen=True):
    kept: Dice
    dice: int
    bust: float
    instead_of: float

    def in_words(self) -> str:
        return _(
            "Keeping {kept} leaves {dice} to roll, which go bust {bust} of the time instead of {more}."
        ).format(
            kept=say_dice(self.kept),
            dice=say_dice_count(self.dice),
            bust=say_chance(self.bust),
            more=say_chance(self.instead_of),
        )


class LeftAnOffer(Reason, frozen=True):
    points: int
    dice: int
    scores: float

    def in_words(self) -> str:
        return _(
            "Banking let the next player take over {points} with {dice}, and that roll "
            "scores {scores} of the time."
        ).format(
            points=say_number(self.points), dice=say_dice_count(self.dice), scores=say_chance(self.scores)
        )


class GoodOffer(Reason, frozen=True):
    points: int
    dice: int
    scores: float

    def in_words(self) -> str:
        return _("There was {points} to take over, and rolling {dice} scores {scores} of the time.").format(
            points=say_number(self.points), dice=say_dice_count(self.dice), scores=say_chance(self.scores)
        )


class PoorOffer(Reason, frozen=True):
    points: int
    dice: int
    bust: float
    afresh: float

    def in_words(self) -> str:
        return _(
            "Taking over {points} means rolling {dice}. That goes bust {bust} of the time, against {afresh} "
            "for a fresh start."
        ).format(
            points=say_number(self.points),
            dice=say_dice_count(self.dice),
            bust=say_chance(self.bust),
            afresh=say_chance(self.afresh),
        )
