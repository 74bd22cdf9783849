"""The claims with which the coach explains a fault, and their wording.

`played` and `better` are the cards of the two actions. Every float is a chance, except in `PileSizes`.
"""

from msgspec.structs import asdict

from games.engine.cards import say_cards
from games.engine.coach import Reason
from games.engine.language import gettext as _, ngettext, say_chance, say_decimal
from games.rules.shithead.cards import Cards
from games.rules.shithead.model import ThreatKind


class ShitheadReason(Reason, frozen=True):
    """A reason whose sentence has a gap for each of its fields."""

    def sentence(self) -> str:
        raise NotImplementedError

    def in_words(self) -> str:
        return self.sentence().format(**{name: _say(each) for name, each in asdict(self).items()})


def _say(field: object) -> object:
    if isinstance(field, tuple):
        return say_cards(field)
    return say_chance(field) if isinstance(field, float) else field


class Comparison(ShitheadReason, frozen=True):
    """The chance of one thing after each of the two plays."""

    played: Cards
    better: Cards
    after_played: float
    after_better: float

    @property
    def is_certain(self) -> bool:
        return {self.after_played, self.after_better} == {0, 1}


# What the play does at once.


class GoesOut(ShitheadReason, frozen=True):
    better: Cards

    def sentence(self) -> str:
        return _("Playing {better} would have meant going out there and then.")


class Burns(ShitheadReason, frozen=True):
    better: Cards
    pile: int

    def sentence(self) -> str:
        return ngettext(
            "{better} would have burnt the pile of {pile} card, and kept the turn.",
            "{better} would have burnt the pile of {pile} cards, and kept the turn.",
            self.pile,
        )


class KeepsTheTurn(ShitheadReason, frozen=True):
    played: Cards
    better: Cards

    def sentence(self) -> str:
        return _("{better} would have kept the turn, and {played} gave it away.")


class Threatens(ShitheadReason, frozen=True):
    better: Cards
    kind: ThreatKind
    total: int

    def sentence(self) -> str:
        if self.kind == "attack":
            return _("{better} would have attacked the next player for {total} cards.")
        if self.kind == "dump":
            return _("{better} would have threatened the next player with the whole pile.")
        return ngettext(
            "{better} would have threatened the next player with missing {total} turn.",
            "{better} would have threatened the next player with missing {total} turns.",
            self.total,
        )


class TurnGoesElsewhere(ShitheadReason, frozen=True):
    played: Cards
    better: Cards
    fewer: int
    more: int

    def sentence(self) -> str:
        return _(
            "{better} would have given the turn to a player with {more} cards left, and {played} gave it to "
            "one with only {fewer}."
        )


# What the next player can do about it.


class LetsThemOut(Comparison, frozen=True):
    def sentence(self) -> str:
        if self.is_certain:
            return _("The next player was known to be able to go out on {played}, but not on {better}.")
        return _(
            "By the unseen cards, the next player can go out at once {after_played} of the time on {played}, "
            "and {after_better} on {better}."
        )


class Stumps(Comparison, frozen=True):
    def sentence(self) -> str:
        if self.is_certain:
            return _("The next player was known to have an answer to {played}, but none to {better}.")
        return _(
            "By the unseen cards, the next player is stuck {after_better} of the time after {better}, "
            "and {after_played} after {played}."
        )


class DrawsOutAPowerCard(Comparison, frozen=True):
    def sentence(self) -> str:
        if self.is_certain:
            return _(
                "The next player was known to have an ordinary card for {played}, but none for {better}."
            )
        return _(
            "By the unseen cards, the next player has no ordinary card to follow with {after_better} of the "
            "time after {better}, and {after_played} after {played}."
        )


class HandsOverPowerCards(ShitheadReason, frozen=True):
    played: Cards
    stuck: float
    gift: Cards

    def sentence(self) -> str:
        if self.stuck == 1:
            return _("The next player could not follow {played}, and the pile to pick up held {gift}.")
        return _(
            "After {played}, the next player is stuck {stuck} of the time, and the pile to "
            "pick up holds {gift}."
        )


# What the player has left.


class WastesAPowerCard(ShitheadReason, frozen=True):
    played: Cards
    better: Cards

    def sentence(self) -> str:
        return _("{better} fitted, so {played} could have waited for a pile that no ordinary card goes on.")


class WastesAWayOut(ShitheadReason, frozen=True):
    played: Cards
    better: Cards

    def sentence(self) -> str:
        return _("{better} fitted too, so {played} could have been kept to get rid of a later pile.")


class ShedsMore(ShitheadReason, frozen=True):
    better: Cards
    more: int
    fewer: int

    def sentence(self) -> str:
        return _("{better} would have shed {more} cards in one turn, instead of {fewer}.")


class KeepsASpare(ShitheadReason, frozen=True):
    better: Cards
    spare: Cards
    ranks: int

    def sentence(self) -> str:
        return _(
            "{better} would have been enough, and kept {spare} in reserve: that rank goes on "
            "{ranks} of the 13."
        )


class ShedsTheWeaker(ShitheadReason, frozen=True):
    played: Cards
    better: Cards
    played_ranks: int
    better_ranks: int

    def sentence(self) -> str:
        return _(
            "{played} can go on {played_ranks} of the 13 ranks, and {better} on {better_ranks}, "
            "so {better} is the harder to shed later."
        )


class KeepsAThreat(ShitheadReason, frozen=True):
    played: Cards
    better: Cards

    def sentence(self) -> str:
        return _("{better} fitted too, so {played} could have been kept to make or answer a later threat.")


class KeepsAnExtraTurn(ShitheadReason, frozen=True):
    played: Cards
    better: Cards

    def sentence(self) -> str:
        return _("{better} fitted too, so {played} could have been kept for an extra turn later.")


class KeepsAStopper(ShitheadReason, frozen=True):
    played: Cards
    better: Cards
    ranks: int

    def sentence(self) -> str:
        return _(
            "Only {ranks} of the 13 ranks can follow {played}, so it was worth keeping to stop a player "
            "later, and {better} fitted too."
        )


# What the playouts found.


class PicksUpNext(Comparison, frozen=True):
    def sentence(self) -> str:
        return _(
            "In the coach’s trial deals, playing {played} meant taking the next pick-up {after_played} of "
            "the time, against {after_better} for {better}."
        )


class RivalPicksUpNext(Comparison, frozen=True):
    def sentence(self) -> str:
        return _(
            "In the coach’s trial deals, the next pick-up fell to an opponent {after_better} of the time "
            "after {better}, against {after_played} after {played}."
        )


class PicksUpLater(Comparison, frozen=True):
    def sentence(self) -> str:
        return _(
            "In the coach’s trial deals, playing {played} led to a pick-up sooner or later {after_played} of "
            "the time, against {after_better} for {better}."
        )


class PileSizes(Reason, frozen=True):
    """The mean size of a pick-up after each of the two plays."""

    played: Cards
    better: Cards
    after_played: float
    after_better: float

    def _filled(self, sentence: str) -> str:
        return sentence.format(
            played=say_cards(self.played),
            better=say_cards(self.better),
            after_played=say_decimal(self.after_played),
            after_better=say_decimal(self.after_better),
        )


class PicksUpMore(PileSizes, frozen=True):
    def in_words(self) -> str:
        return self._filled(
            _(
                "In the coach’s trial deals, the player’s next pick-up averaged {after_played} cards after "
                "{played}, against {after_better} after {better}."
            )
        )


class RivalPicksUpMore(PileSizes, frozen=True):
    def in_words(self) -> str:
        return self._filled(
            _(
                "In the coach’s trial deals, an opponent who took the next pick-up got {after_better} cards "
                "on average after {better}, against {after_played} after {played}."
            )
        )


# One of the two actions lays no cards.


class NeedlessPickUp(ShitheadReason, frozen=True):
    better: Cards
    pile: int

    def sentence(self) -> str:
        return ngettext(
            "{better} fitted, so there was no need to pick up {pile} card.",
            "{better} fitted, so there was no need to pick up {pile} cards.",
            self.pile,
        )


class CouldHaveAnswered(ShitheadReason, frozen=True):
    better: Cards

    def sentence(self) -> str:
        return _("{better} would have answered the threat.")


class NeedlessForce(ShitheadReason, frozen=True):
    better: Cards
    fails: float

    def sentence(self) -> str:
        return _("{better} was sure to fit. By the unseen cards, the Force fails {fails} of the time.")


class LongShot(ShitheadReason, frozen=True):
    fails: float

    def sentence(self) -> str:
        return _("By the unseen cards, the Force fails {fails} of the time, and then costs one card more.")


class WorthTheForce(ShitheadReason, frozen=True):
    fits: float

    def sentence(self) -> str:
        return _("By the unseen cards, the Force finds a card that fits {fits} of the time.")


class WorthPickingUp(ShitheadReason, frozen=True):
    strong: Cards
    pile: int

    def sentence(self) -> str:
        return ngettext(
            "The pile’s {pile} card was {strong}, which goes on nearly anything.",
            "The pile of {pile} cards held {strong}, which would have gone on nearly anything later.",
            self.pile,
        )


class CheapToKeep(ShitheadReason, frozen=True):
    played: Cards
    cost: int

    def sentence(self) -> str:
        return ngettext(
            "Picking up {cost} card would have saved {played}, good for most piles.",
            "Picking up {cost} cards would have saved {played}, good for most piles.",
            self.cost,
        )


class WorthAccepting(ShitheadReason, frozen=True):
    played: Cards
    answered: float

    def sentence(self) -> str:
        return _("By the unseen cards, the next player has an answer to {played} in {answered} of cases.")


class DearAnswer(ShitheadReason, frozen=True):
    played: Cards
    ranks: int

    def sentence(self) -> str:
        return _("Accepting would have kept {played} in reserve: that rank goes on {ranks} of the 13.")


class WrongCardLeft(ShitheadReason, frozen=True):
    """`left` and `better` each lie face up after only one of the two actions."""

    left: Cards
    better: Cards
    left_ranks: int
    better_ranks: int

    def sentence(self) -> str:
        return _(
            "Face-up cards are played late, with no draw to help. {better} can go on {better_ranks} of the "
            "13 ranks, and {left} on {left_ranks}."
        )


class WayOutFaceUp(ShitheadReason, frozen=True):
    left: Cards
    better: Cards

    def sentence(self) -> str:
        return _(
            "Face-up cards are played late. {better} can get rid of a pile then, and {left} alone cannot."
        )


class PairFaceUp(ShitheadReason, frozen=True):
    alike: Cards

    def sentence(self) -> str:
        return _("With {alike} face up, they could have gone in a single turn.")
