"""The rules and the course of play in plain words."""

from games.rules.tenthousand.model import Dice
from games.rules.tenthousand.options import MINIMUM_BANK, Rules
from games.rules.tenthousand.seen import (
    SeenBank,
    SeenBust,
    SeenKeep,
    SeenLastRound,
    SeenOutrightWin,
    SeenRoll,
    SeenRollOff,
    Sight,
)

_MINIMUMS = {
    "none": "You may bank any amount.",
    "opening": f"While your score is 0, you need {MINIMUM_BANK} in one turn to get on the table.",
    "every_turn": f"You may never bank less than {MINIMUM_BANK}.",
}


def say_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


def say_list(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def describe(rules: Rules, seats: int) -> list[str]:
    others = "the other player has" if seats == 2 else "everyone else has"
    sentences = [
        f"When someone banks their way to {rules.target:,}, {others} one last turn to beat them."
        if rules.last_round
        else f"The first to bank their way to {rules.target:,} wins, with no last round.",
        "Roll six dice and keep some that score, then bank or roll the rest. "
        "A roll with nothing to keep loses the turn's points.",
        f"A 1 is 100 and a 5 is 50. Three 1s are {rules.triple_ones:,}; "
        "other triples are 100 times their face.",
        *_describe_sets(rules),
        _MINIMUMS[rules.minimum],
    ]
    if rules.four_twos:
        sentences.append("A roll with four or five 2s wipes out your whole score.")
    return sentences


def _describe_sets(rules: Rules) -> list[str]:
    sets = {
        "four alike": rules.four_alike,
        "five alike": rules.five_alike,
        "six alike": rules.six_alike,
        "a straight": rules.straight,
        "three pairs": rules.three_pairs,
        "two triplets": rules.two_triplets,
        "four with a pair": rules.four_and_pair,
    }
    sentences = []
    if scoring := [f"{points:,} for {name}" for name, points in sets.items() if points and points != "win"]:
        sentences.append(f"You score {say_list(scoring)}.")
    if idle := [name for name, points in sets.items() if not points]:
        sentences.append(
            f"{say_list(idle).capitalize()} {'is not a set' if len(idle) == 1 else 'are not sets'}."
        )
    if rules.six_alike == "win":
        sentences.append("Rolling six alike wins on the spot.")
    return sentences


def narrate(seen: Sight) -> str:
    match seen:
        case SeenRoll():
            return f"{{{seen.seat}}} rolled {say_dice(seen.dice)}."
        case SeenKeep():
            hot = " All six dice scored!" if seen.hot else ""
            return f"{{{seen.seat}}} kept {say_dice(seen.dice)} for {seen.points:,}.{hot}"
        case SeenBank():
            return f"{{{seen.seat}}} banked {seen.points:,}, making {seen.score:,}."
        case SeenBust():
            return _narrate_bust(seen)
        case SeenRollOff():
            rolls = say_list(
                [f"{{{seat}}} rolled {die}" for seat, die in zip(seen.seats, seen.dice, strict=True)]
            )
            return (
                f"{rolls}: a tie." if seen.starter is None else f"{rolls}. {{{seen.starter}}} won the start."
            )
        case SeenLastRound():
            return f"{{{seen.seat}}} reached the target. Last round!"
        case SeenOutrightWin():
            return f"{{{seen.seat}}} threw six alike, which wins on the spot!"


def _narrate_bust(bust: SeenBust) -> str:
    lost = bust.lost + (bust.wiped or 0)
    cause = "went bust" if bust.wiped is None else "got wiped out by the 2s"
    return f"{{{bust.seat}}} {cause}, losing {lost:,}." if lost else f"{{{bust.seat}}} {cause}."
