"""Describes the rules, and narrates events, in the reader's language."""

from games.engine.language import about, gettext as _, gettext_noop as N_
from games.rules.mia import seen as saw
from games.rules.mia.ladder import cost_of_call, ladder, spoken, value_of
from games.rules.mia.options import Rules

ENDINGS = {
    "last_alive": N_("Only one player had a life left."),
    "first_out": N_("The match ended with the first player out, and the most lives won."),
}

_GOALS = {
    "last_alive": N_("Everyone starts with {lives}, and the last player left wins."),
    "first_out": N_(
        "Everyone starts with {lives}. The match ends once anyone is out, and the most lives win."
    ),
}
_LIVES = (
    N_("one life"),
    N_("two lives"),
    N_("three lives"),
    N_("four lives"),
    N_("five lives"),
    N_("six lives"),
)
_DOUBLES = {
    "ascending": N_("Rolls rank from 31 up to 65, then the doubles from 11 up to 66, then 21: Mia."),
    "descending": N_("Rolls rank from 31 up to 65, then the doubles from 66 up to 11, then 21: Mia."),
}
_WITH_LITTLE_MIA = {
    "ascending": N_(
        "Rolls rank from {lowest} up to 65, then the doubles from 11 up to 66, then {little}, then 21: Mia."
    ),
    "descending": N_(
        "Rolls rank from {lowest} up to 65, then the doubles from 66 up to 11, then {little}, then 21: Mia."
    ),
}
_STAKES = {
    "claim_or_dice": N_("Losing a call costs one life, or two if the claim or the dice are Mia."),
    "claim": N_("Losing a call costs one life, or two if the claim is Mia."),
    "true_claim": N_("Losing a call costs one life, or two for calling a true claim of Mia."),
    "never": N_("Losing a call always costs one life."),
}
# Where a claim of Mia is uncovered, nobody calls one.
_STAKES_WITH_UNCOVERING = {
    "claim_or_dice": N_("Losing a call costs one life, or two if the dice are Mia."),
    **dict.fromkeys(("claim", "true_claim", "never"), _STAKES["never"]),
}
_CLAIMS = {
    "match": N_("Call the last claim a lie, or roll and match or beat it, truthfully or not."),
    "beat": N_("Call the last claim a lie, or roll and beat it, truthfully or not."),
}
_OPENERS = {
    "before_loser": N_("The player before the loser opens the next round."),
    "after_loser": N_("The player after the loser opens the next round."),
    "loser": N_("The loser opens the next round."),
    "caller": N_("Whoever called opens the next round."),
    "winner": N_("Whoever won the call opens the next round."),
}


def lives_in_words(count: int) -> str:
    return _(_LIVES[count - 1])


def describe(rules: Rules, seats: int) -> list[str]:
    lines = [
        _(_GOALS[rules.ends]).format(lives=lives_in_words(rules.lives)),
        _ranking(rules),
        _(_CLAIMS[rules.claims]),
        _("You see your own rolls.")
        if rules.look
        else _("Only the roll that opens a round is seen; later claims are made blind."),
        _("You may pass the cup on unseen, and then you answer for the claim.")
        if rules.passing
        else _("There is no passing."),
    ]
    if rules.second_roll:
        lines.append(_("Before you claim, you may roll a second time, without looking."))
    if rules.raise_unseen:
        lines.append(_("You may also claim more on the dice as they lie, without rolling or looking."))
    if rules.passing or rules.claims == "match":
        lines.append(_("If your claim comes back to you, call it or go higher, with or without a new roll."))
    lines.append(_((_STAKES_WITH_UNCOVERING if rules.uncover else _STAKES)[rules.double_stakes]))
    if rules.uncover:
        cost = cost_of_call(rules.double_stakes, claimed=True, rolled=False)
        lines.append(
            _(
                "Claiming Mia lifts the cup. If it is there, everyone else loses a life and you open the "
                "next round; if not, you lose {lives}."
            ).format(lives=lives_in_words(cost))
        )
    elif rules.concede:
        lines.append(_("You may give in to a claim of Mia for one life."))
    return [*lines, _(_OPENERS[rules.next_round])]


def _ranking(rules: Rules) -> str:
    if rules.little_mia == "none":
        return _(_DOUBLES[rules.doubles])
    return _(_WITH_LITTLE_MIA[rules.doubles]).format(lowest=ladder(rules)[0], little=rules.little_mia)


def narrate(seen: saw.AnySeen, you: int | None = None) -> str | None:
    match seen:
        case saw.RoundOpened() | saw.Left(ends_round=False):
            return None
        case saw.Left():
            return _("The round ended with the cup shut, and nobody lost a life.")
        case saw.Rolled(seat, _, dice):
            return about(seat, you, *_roll_lines(seen), dice=dice and spoken(value_of(dice)))
        case saw.Announced(seat, value):
            return about(seat, you, *_claim_lines(seen), claim=spoken(value))
        case saw.Passed(seat):
            return about(
                seat, you, _("{player} passed the cup on unseen."), _("You passed the cup on unseen.")
            )
        case saw.Called(seat, _, claim, dice):
            return about(seat, you, *_call_lines(seen), claim=spoken(claim), dice=spoken(value_of(dice)))
        case saw.Conceded(seat):
            return about(seat, you, _("{player} gave in to Mia."), _("You gave in to Mia."))
        case saw.Uncovered(seat, _, True):
            lines = (
                _("{player} lifted the cup, and Mia was there."),
                _("You lifted the cup, and Mia was there."),
            )
            return about(seat, you, *lines)
        case saw.Uncovered(seat, dice):
            lines = _("{player} lifted the cup on {dice}: a lie."), _("You lifted the cup on {dice}: a lie.")
            return about(seat, you, *lines, dice=spoken(value_of(dice)))
        case saw.LivesLost(seat, lost, 0):
            lines = _("{player} lost {lives}, leaving none."), _("You lost {lives}, leaving none.")
            return about(seat, you, *lines, lives=lives_in_words(lost))
        case saw.LivesLost(seat, lost, left):
            lines = _("{player} lost {lives}, leaving {left}."), _("You lost {lives}, leaving {left}.")
            return about(seat, you, *lines, lives=lives_in_words(lost), left=left)
        case saw.KnockedOut(seat):
            return about(seat, you, _("{player} went out."), _("You went out."))


def _roll_lines(roll: saw.Rolled) -> tuple[str, str]:
    if roll.again and roll.dice:
        return _("{player} rolled again without looking: {dice}."), _(
            "You rolled again without looking: {dice}."
        )
    if roll.again:
        return _("{player} rolled again, without looking."), _("You rolled again, without looking.")
    if roll.looked and roll.dice:
        return _("{player} rolled {dice}."), _("You rolled {dice}.")
    if roll.looked:
        return _("{player} rolled."), _("You rolled.")
    if roll.dice:
        return _("{player} rolled {dice} without looking."), _("You rolled {dice} without looking.")
    return _("{player} rolled without looking."), _("You rolled without looking.")


def _claim_lines(claim: saw.Announced) -> tuple[str, str]:
    if claim.as_they_lie:
        return _("{player} raised to {claim} without rolling."), _("You raised to {claim} without rolling.")
    if claim.matched:
        return _("{player} claimed {claim} too."), _("You claimed {claim} too.")
    return _("{player} claimed {claim}."), _("You claimed {claim}.")


def _call_lines(call: saw.Called) -> tuple[str, str]:
    if call.loser == call.accused:
        return _("{player} called {claim} and found {dice}: a lie."), _(
            "You called {claim} and found {dice}: a lie."
        )
    return _("{player} called {claim} and found {dice}: the claim was good."), _(
        "You called {claim} and found {dice}: the claim was good."
    )
