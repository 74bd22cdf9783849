"""The rules of play: what follows from an action."""

from collections import Counter

from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.rules.tenthousand.model import (
    Banked,
    Busted,
    Dice,
    Happening,
    Keep,
    Kept,
    LastRoundBegan,
    Play,
    Rolled,
    RolledOff,
    State,
    WonOutright,
)
from games.rules.tenthousand.options import DICE
from games.rules.tenthousand.scoring import selections, wins_outright, wipes_out
from games.rules.tenthousand.words import say_dice


def roll_off(seats: int, chance: Chance) -> list[Happening]:
    events: list[Happening] = []
    rolling = tuple(range(seats))
    while len(rolling) > 1:
        dice = chance.roll(len(rolling))
        highest = tuple(seat for seat, die in zip(rolling, dice, strict=True) if die == max(dice))
        events.append(RolledOff(rolling, dice, highest[0] if len(highest) == 1 else None))
        rolling = highest
    return events


def decide(state: State, seat: int, action: Play, chance: Chance) -> list[Happening]:
    if isinstance(action, Keep):
        return _keep(state, seat, action, chance)
    if state.roll:
        raise IllegalAction("Keep at least one scoring die before you roll again.")
    return _throw(state, seat, chance.roll(DICE), at_stake=0)


def _keep(state: State, seat: int, action: Keep, chance: Chance) -> list[Happening]:
    if not state.roll:
        raise IllegalAction("Roll the dice first.")
    dice = tuple(sorted(action.dice))
    points = _worth(state, dice)
    left = len(state.roll) - len(dice)
    kept = Kept(seat, dice, points, hot=not left)
    total = state.turn_points + points
    if action.then == "roll":
        return [kept, *_throw(state, seat, chance.roll(left or DICE), at_stake=total)]
    return [kept, *_bank(state, seat, total)]


def _worth(state: State, dice: Dice) -> int:
    for selection in selections(state.rules, state.roll):
        if selection.dice == dice:
            return selection.points
    if not dice:
        raise IllegalAction("Keep at least one scoring die.")
    if Counter(dice) - Counter(state.roll):
        raise IllegalAction(f"You can only keep dice from this roll, which is {say_dice(state.roll)}.")
    scoring = max((part.dice for part in selections(state.rules, dice)), key=len, default=())
    idle = tuple((Counter(dice) - Counter(scoring)).elements())
    raise IllegalAction(f"Every die you keep must score, and {say_dice(idle)} would not.")


def _throw(state: State, seat: int, dice: Dice, at_stake: int) -> list[Happening]:
    rolled = Rolled(seat, dice)
    if wins_outright(state.rules, dice):
        return [rolled, WonOutright(seat)]
    if wipes_out(state.rules, dice):
        return [rolled, Busted(seat, at_stake, state.scores[seat], _after(state, seat))]
    if not selections(state.rules, dice):
        return [rolled, Busted(seat, at_stake, None, _after(state, seat))]
    return [rolled]


def _bank(state: State, seat: int, points: int) -> list[Happening]:
    rules = state.rules
    least = rules.least_to_bank(state.scores[seat])
    if points < least:
        purpose = "to get on the table" if rules.minimum == "opening" else "to bank"
        raise IllegalAction(f"You need {least} {purpose}, and this turn would make {points}.")
    score = state.scores[seat] + points
    if score < rules.target or state.closer is not None:
        return [Banked(seat, points, score, _after(state, seat))]
    if rules.last_round:
        return [Banked(seat, points, score, _after(state, seat)), LastRoundBegan(seat)]
    return [Banked(seat, points, score, None)]


def _after(state: State, seat: int) -> int | None:
    """Who plays next, or None once the last round has come full circle."""
    following = (seat + 1) % len(state.scores)
    return None if following == state.closer else following
