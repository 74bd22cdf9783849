"""The rules and the log in plain words."""

from games.rules.mia import view
from games.rules.mia.ladder import spoken, value_of
from games.rules.mia.options import Rules

_LIVES = ("one life", "two lives", "three lives", "four lives", "five lives", "six lives")
_DOUBLES = {"ascending": "11 up to 66", "descending": "66 up to 11"}
_CLAIMS = {"match": "match or beat", "beat": "beat"}
_OPENERS = {
    "before_loser": "The player before the loser opens the next round.",
    "after_loser": "The player after the loser opens the next round.",
    "loser": "The loser opens the next round.",
}


def lives_in_words(count: int) -> str:
    return _LIVES[count - 1]


def describe(rules: Rules) -> list[str]:
    lines = [
        f"Everyone starts with {lives_in_words(rules.lives)}, and the last player left wins.",
        f"Rolls rank from 31 up to 65, then the doubles from {_DOUBLES[rules.doubles]}, then 21: Mia.",
        f"Call the last claim a lie, or roll and {_CLAIMS[rules.claims]} it, truthfully or not.",
        "You see your own rolls."
        if rules.look
        else "Only the roll that opens a round is seen; later claims are made blind.",
        "You may pass the cup on unseen, and then you answer for the claim."
        if rules.passing
        else "There is no passing.",
    ]
    if rules.passing or rules.claims == "match":
        lines.append("If your claim comes back to you, call it or go higher, with or without a new roll.")
    lines.append("Losing a call costs one life, or two if the claim or the dice are Mia.")
    if rules.concede:
        lines.append("You may give in to a claim of Mia for one life.")
    return [*lines, _OPENERS[rules.next_round]]


def narrate(seen: view.MiaSeen) -> str | None:
    who = f"{{{seen.seat}}}"
    match seen:
        case view.SeenRound():
            return None
        case view.SeenRoll(_, looked, dice):
            roll = f" {spoken(value_of(dice))}" if dice else ""
            return f"{who} rolled{roll}{'' if looked else ' without looking'}."
        case view.SeenClaim(_, value, matched, as_they_lie):
            if as_they_lie:
                return f"{who} raised to {spoken(value)} without rolling."
            return f"{who} claimed {spoken(value)}{' too' if matched else ''}."
        case view.SeenPass():
            return f"{who} passed the cup on unseen."
        case view.SeenCall(_, accused, claim, dice, loser):
            verdict = "a lie" if loser == accused else "the claim was good"
            return f"{who} called {spoken(claim)} and found {spoken(value_of(dice))}: {verdict}."
        case view.SeenConcession():
            return f"{who} gave in to Mia."
        case view.SeenLoss(_, lost, left):
            return f"{who} lost {lives_in_words(lost)}, leaving {left or 'none'}."
        case view.SeenKnockout():
            return f"{who} went out."
