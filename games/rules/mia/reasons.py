"""The claims with which the coach explains a fault, and their wording.

`rolled`, `claim`, `played` and `better` are values, such as 54. Every float is a chance.
"""

from msgspec import Struct
from msgspec.structs import asdict

from games.engine.coach import Reason
from games.engine.language import capitalised, gettext as _, say_chance
from games.rules.mia.ladder import spoken


class Target(Struct, frozen=True):
    """What a new roll has to make, and how often it does."""

    claim: int
    beat: bool
    chance: float

    def in_words(self) -> str:
        if self.chance in (0, 1):
            clause = _("no roll beats {claim}") if self.beat else _("every roll reaches {claim}")
        else:
            clause = (
                _("{chance} of rolls beat {claim}") if self.beat else _("{chance} of rolls reach {claim}")
            )
        return clause.format(chance=say_chance(self.chance), claim=spoken(self.claim))


class MiaReason(Reason, frozen=True):
    """A reason whose sentence has a gap for each of its fields."""

    def sentence(self) -> str:
        raise NotImplementedError

    def in_words(self) -> str:
        return capitalised(
            self.sentence().format(**{name: _say(each) for name, each in asdict(self).items()})
        )


def _say(field: Target | float) -> str:
    if isinstance(field, Target):
        return field.in_words()
    return spoken(field) if isinstance(field, int) else say_chance(field)


# The player has seen the dice.


class SureCall(MiaReason, frozen=True):
    rolled: int
    claim: int

    def sentence(self) -> str:
        return _("The dice showed only {rolled}, so calling {claim} could not lose.")


class DoomedCall(MiaReason, frozen=True):
    rolled: int
    claim: int

    def sentence(self) -> str:
        return _("The dice showed {rolled}, so calling {claim} could only lose.")


class SafePass(MiaReason, frozen=True):
    rolled: int
    claim: int

    def sentence(self) -> str:
        return _("The dice showed {rolled}, so whoever called {claim} would have lost.")


class NeedlessBluff(MiaReason, frozen=True):
    rolled: int
    played: int
    better: int

    def sentence(self) -> str:
        return _("The dice showed {rolled}, so {played} was a bluff, while {better} would have been true.")


class GoodEnough(MiaReason, frozen=True):
    rolled: int
    better: int

    def sentence(self) -> str:
        return _("The dice already showed {rolled}, so a claim of {better} would have been true.")


class BluffedInsteadOfRolling(MiaReason, frozen=True):
    rolled: int
    played: int
    target: Target

    def sentence(self) -> str:
        return _("The dice showed only {rolled}, so {played} was a bluff, and {target}.")


class PoorRoll(MiaReason, frozen=True):
    target: Target

    def sentence(self) -> str:
        return _("The dice were poor, and {target}.")


class BluffBeatsRolling(MiaReason, frozen=True):
    better: int
    believed: float
    target: Target

    def sentence(self) -> str:
        return _("A strong player lets a claim of {better} go in {believed} of cases, and {target}.")


# The choice was between two claims.


class FalseMiaIsUncovered(MiaReason, frozen=True):
    rolled: int

    def sentence(self) -> str:
        return _("A claim of Mia lifts the cup at once, and the dice showed only {rolled}.")


class TrueMiaIsUncovered(MiaReason, frozen=True):
    def sentence(self) -> str:
        return _("The dice showed Mia, and claiming it would have cost everyone else a life at once.")


class FalseMiaCostsDouble(MiaReason, frozen=True):
    better: int

    def sentence(self) -> str:
        return _("A false claim of Mia costs two lives if it is called, and a false {better} only one.")


class BelievableBluff(MiaReason, frozen=True):
    played: int
    better: int
    played_called: float
    better_called: float

    def sentence(self) -> str:
        return _(
            "Both claims were bluffs. A strong player calls {played} in {played_called} of cases, "
            "and {better} in {better_called}."
        )


class InvitesACall(MiaReason, frozen=True):
    played: int
    better: int
    played_called: float
    better_called: float

    def sentence(self) -> str:
        return _(
            "Both claims were true, so a call would be welcome. A strong player calls {better} in "
            "{better_called} of cases, and {played} in {played_called}."
        )


class AsksMore(MiaReason, frozen=True):
    played: Target
    better: Target

    def sentence(self) -> str:
        return _("A higher claim asks more of the next player: {played}, but {better}.")


class LeavesRoom(MiaReason, frozen=True):
    played: Target
    better: Target

    def sentence(self) -> str:
        return _("If the claim is believed, the cup may come round again: {better}, but {played}.")


class LikelierClaim(MiaReason, frozen=True):
    played: int
    better: int
    played_true: float
    better_true: float

    def sentence(self) -> str:
        return _(
            "The dice were unseen. The coach gives them a chance of {better_true} to reach {better}, "
            "and of {played_true} to reach {played}."
        )


# The player has not seen the dice. `lie` is the coach's estimate that the standing claim is false.


class CannotBeALie(MiaReason, frozen=True):
    claim: int

    def sentence(self) -> str:
        return _("No roll is lower than {claim}, so that claim cannot be a lie.")


class RiskyCall(MiaReason, frozen=True):
    true: float

    def sentence(self) -> str:
        return _("A call loses whenever the claim is true, and the coach puts that chance at {true}.")


class RollBeatsCall(MiaReason, frozen=True):
    lie: float
    target: Target

    def sentence(self) -> str:
        return _("The coach puts the chance of a lie at {lie}, while {target}.")


class RollLeavesABluff(MiaReason, frozen=True):
    lie: float
    target: Target

    def sentence(self) -> str:
        return _(
            "The coach puts the chance of a lie at {lie}. A wrong call loses at once, but {target}, "
            "and a roll that falls short can still be bluffed."
        )


class CallBeatsRoll(MiaReason, frozen=True):
    lie: float
    target: Target

    def sentence(self) -> str:
        return _("The coach puts the chance of a lie at {lie}, and just {target}.")


class MiaCostsDouble(MiaReason, frozen=True):
    lie: float

    def sentence(self) -> str:
        return _(
            "Calling a true Mia costs two lives, and giving in costs one. The coach puts the chance of a lie "
            "at {lie}."
        )


class GaveInTooSoon(MiaReason, frozen=True):
    lie: float

    def sentence(self) -> str:
        return _("Giving in is sure to cost a life, and the coach puts the chance of a lie at {lie}.")


class TookTheBlame(MiaReason, frozen=True):
    lie: float

    def sentence(self) -> str:
        return _("Whoever passes a claim answers for it, and the coach puts the chance of a lie at {lie}.")


class EasyRoll(MiaReason, frozen=True):
    target: Target

    def sentence(self) -> str:
        return _("{target}, so rolling was a good chance to set the next claim.")


class HardRoll(MiaReason, frozen=True):
    target: Target

    def sentence(self) -> str:
        return _("{target}, so a new roll mostly ends in a lie.")


class KeptDiceAreLikelier(MiaReason, frozen=True):
    """`better` is the claim that would have been passed on, or raised to."""

    better: int
    true: float
    target: Target

    def sentence(self) -> str:
        return _("The coach gives the dice under the cup a chance of {true} to reach {better}, and {target}.")


class BlindRaise(MiaReason, frozen=True):
    played: int
    true: float

    def sentence(self) -> str:
        return _("The dice were unseen, and the coach gives them a chance of {true} to reach {played}.")
