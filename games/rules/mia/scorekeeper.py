"""Keeps the lives in a game of Mia with a real cup."""

from msgspec.structs import replace

from games.engine.errors import IllegalAction
from games.engine.language import gettext as _
from games.engine.scorekeeper import Entry, Scorekeeper
from games.rules.mia import decide, events as ev
from games.rules.mia.ladder import cost_of_call
from games.rules.mia.model import State, still_in


class MiaScorekeeper(Scorekeeper[State]):
    def begin(self, state: State, seat: int) -> State:
        return replace(state, turn=seat)

    def decide(self, state: State, entry: Entry) -> list[ev.AnyEvent]:
        seat, rules = entry.seat, state.rules
        if seat is None or (entry.lives is None) == (entry.rule is None):
            raise IllegalAction(_("In this game, enter who lost lives, and how many."))
        if not state.lives[seat]:
            raise IllegalAction(_("That player is out already."))
        if entry.lives is None:
            return _true_mia(state, seat, entry.rule)
        most = cost_of_call(rules.double_stakes, claimed=True, rolled=True)
        if entry.lives >= 0:
            raise IllegalAction(_("Lives are only ever lost. To give one back, undo the entry that took it."))
        if -entry.lives > most:
            raise IllegalAction(
                _("A round costs one life, or two when the stakes are doubled for Mia.")
                if most > 1
                else _("These rules have no double stakes, so a round costs one life.")
            )
        events = decide.settle(state, seat, seat, seat, -entry.lives)
        return [each for each in events if _knows_opener(state) or not isinstance(each, ev.RoundOpened)]

    def scores(self, state: State) -> tuple[int, ...]:
        return state.lives

    def to_act(self, state: State) -> int | None:
        unplayed = min(state.lives) == state.rules.lives
        return state.turn if unplayed or _knows_opener(state) else None

    def is_over(self, state: State) -> bool:
        return len(still_in(state.lives)) < 2 or (state.rules.ends == "first_out" and any(state.places))


def _knows_opener(state: State) -> bool:
    """Return whether an entry shows who opens next. It names the loser, and not the caller or the winner."""
    return state.rules.next_round not in ("caller", "winner")


def _true_mia(state: State, seat: int, rule: str | None) -> list[ev.AnyEvent]:
    if rule != "uncover":
        raise IllegalAction(_("An entry can invoke only these rules: {keys}.").format(keys="uncover"))
    if not state.rules.uncover:
        raise IllegalAction(_("Under these rules, a real Mia does not cost everyone a life."))
    return decide.end_round(state, decide.lives_after_true_mia(state.lives, seat), seat)
