"""The rules of 10,000: this module turns a legal action into the events that follow from it."""

from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.rules.tenthousand import events as ev
from games.rules.tenthousand.actions import AnyAction, Keep, TakeOver
from games.rules.tenthousand.dice import Dice
from games.rules.tenthousand.legal import kept_by, objection
from games.rules.tenthousand.model import State
from games.rules.tenthousand.options import BUSTS_TO_PAY, Rules
from games.rules.tenthousand.scoring import dice_left, selections, wins_outright, wipes_out
from games.rules.tenthousand.view import view_of


def roll_off(rules: Rules, seats: int, chance: Chance) -> list[ev.AnyEvent]:
    events: list[ev.AnyEvent] = []
    rolling = tuple(range(seats))
    while len(rolling) > 1:
        dice = chance.roll(len(rolling))
        highest = tuple(seat for seat, die in zip(rolling, dice, strict=True) if die == max(dice))
        events.append(ev.RolledOff(rolling, dice, highest[0] if len(highest) == 1 else None))
        rolling = highest
    return events


def decide(state: State, seat: int, action: AnyAction, chance: Chance) -> list[ev.AnyEvent]:
    view = view_of(state, seat)
    if reason := objection(view, action):
        raise IllegalAction(reason)
    if isinstance(action, TakeOver):
        assert state.offer
        points = state.offer.points
        return [
            ev.TookOver(seat, points),
            *_throw(state, seat, chance.roll(state.offer.dice), at_stake=points),
        ]
    if not isinstance(action, Keep):
        return _throw(state, seat, chance.roll(state.rules.dice_count), at_stake=0)
    selection = kept_by(view, action)
    left, total = dice_left(state.rules, state.roll, selection), state.turn_points + selection.points
    kept = ev.Kept(seat, selection.dice, selection.points, hot=len(selection.dice) == len(state.roll))
    if action.then == "roll":
        return [kept, *_throw(state, seat, chance.roll(left), at_stake=total)]
    return [kept, *bank(state, seat, total, left)]


def leave(state: State, seat: int) -> list[ev.AnyEvent]:
    return [ev.Left(seat, _after(state, seat) if seat == state.turn else state.turn)]


def _throw(state: State, seat: int, dice: Dice, at_stake: int) -> list[ev.AnyEvent]:
    rolled = ev.Rolled(seat, dice)
    if wins_outright(state.rules, dice):
        return [rolled, ev.WonOutright(seat)]
    if wipes_out(state.rules, dice):
        return [rolled, wipe_out(state, seat, at_stake)]
    if not selections(state.rules, dice):
        return [rolled, bust(state, seat, at_stake)]
    return [rolled]


def wipe_out(state: State, seat: int, lost: int) -> ev.Busted:
    return ev.Busted(seat, lost, state.scores[seat], _after(state, seat))


def bust(state: State, seat: int, lost: int) -> ev.Busted:
    run = state.busts[seat] + 1 if state.rules.three_busts else 0
    return ev.Busted(seat, lost, None, _after(state, seat), state.penalty_for_bust(seat), run % BUSTS_TO_PAY)


def bank(state: State, seat: int, points: int, dice: int) -> list[ev.AnyEvent]:
    outcome = state.outcome_of_banking(seat, points)
    following = None if outcome == "wins" else _after(state, seat)
    offered = following is not None and state.rules.may_take_over(state.scores[following])
    banked = ev.Banked(seat, points, state.scores[seat] + points, following, dice if offered else 0)
    return [banked, ev.LastRoundBegan(seat)] if outcome == "starts_last_round" else [banked]


def _after(state: State, seat: int) -> int | None:
    """Return the seat that plays next, or None if everyone has had their turn of the last round."""
    return next(iter(state.race.seats_after(seat)), None)
