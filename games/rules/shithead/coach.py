"""Estimates of who will go out first, for hints and analysis."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import assert_never

from games.engine.cards import say_cards
from games.engine.coach import Advice, Coach, Method
from games.engine.contract import Reveal
from games.engine.language import about, gettext as _, gettext_noop as N_
from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, PickUp, Play, Swap
from games.rules.shithead.cards import is_black
from games.rules.shithead.fit import demand_of, fits
from games.rules.shithead.guess import Guess
from games.rules.shithead.legal import legal, takes_face_up
from games.rules.shithead.model import State
from games.rules.shithead.options import ATTACKS, Rules
from games.rules.shithead.rollout import ANY_MOVE, first_move
from games.rules.shithead.search import Trials, candidates
from games.rules.shithead.view import View, view_of

ADVICE_EFFORT, ADVICE_DEALS = 200_000, 1000
CHART_EFFORT, CHART_DEALS = 40_000, 500
FALSE_ALARMS = 0.025  # the chance of faulting a choice that is as good as any

_FLIPS = (N_("flipping the left card"), N_("flipping the middle card"), N_("flipping the right card"))


class ShitheadCoach(Coach[Rules, State, AnyAction, View]):
    def method(self, rules: Rules, seats: int) -> Method:
        return Method(
            exact=False,
            note=_(
                "These are estimates: the unseen cards were dealt many times, and simple players played "
                "each deal out. They are chances of going out first, so nothing is graded once someone has."
            ),
        )

    def advise(self, view: View, rng: Random, played: AnyAction | None = None) -> Sequence[Advice[AnyAction]]:
        actions = _choices(view, played)
        trials = Trials(Guess(view), rng, ADVICE_EFFORT)
        moves = [first_move(trials.guess, action) for action in actions]
        wins: dict[int, list[bool]] = {move: [] for move in moves}
        for _dealt in trials.deals(ADVICE_DEALS):
            for move, results in wins.items():
                results.append(trials.play(move, until=None)[0] == view.seat)
        ranked = sorted(zip(actions, moves, strict=True), key=lambda choice: -sum(wins[choice[1]]))
        if any(player.place for player in view.players):
            # First place has gone. The order still says which choice gets out soonest.
            return [Advice(action, 0.0) for action, _ in ranked]
        best = wins[ranked[0][1]]
        return [
            Advice(action, sum(wins[move]) / len(best), _margin(wins[move], best, len(wins)))
            for action, move in ranked
        ]

    def win_chances(self, state: State, rng: Random) -> Sequence[float]:
        """Hindsight shows every hand. The stock and the blind cards are luck still to come."""
        winners = Counter(state.out[:1])
        if not winners:
            trials = Trials(Guess(view_of(state, Reveal.ALL)), rng, CHART_EFFORT)
            winners.update(trials.play(ANY_MOVE, until=None)[0] for _ in trials.deals(CHART_DEALS))
        return [winners[seat] / winners.total() for seat in range(len(state.players))]

    def phrase(self, view: View, action: AnyAction) -> str:
        match action:
            case Play(cards):
                return _("playing {cards}").format(cards=say_cards(cards))
            case Swap(face_up):
                return _("laying {cards} face up").format(cards=say_cards(face_up))
            case Flip(slot):
                return _(_FLIPS[slot])
            case PickUp(card) if card and takes_face_up(view):
                return _("picking up the pile with {card}").format(card=say_cards([card]))
            case PickUp():
                return _("picking up the pile")
            case Accept():
                attacked = view.threat and view.threat.kind == "attack"
                return _("accepting the attack") if attacked else _("accepting the threat")
            case Force():
                return _("using the Force")
            case _:
                assert_never(action)

    def remark(self, state: State, seat: int, action: AnyAction) -> str | None:
        return self.remark_to(state, seat, action, None, self.figures_for_remark(state, seat, action))

    def remark_to(
        self, state: State, seat: int, action: AnyAction, you: int | None, figures: Mapping[str, float]
    ) -> str | None:
        blind = [card for card in state.players[seat].blind if card]
        if not isinstance(action, Flip) or len(blind) == 1:
            return None
        demand = demand_of(state.rules, state.pile)
        fitting = [card for card in blind if fits(state.rules, demand, card[0])]
        if state.players[seat].blind[action.slot] in fitting:
            if len(fitting) > 1:
                return None
            lines = (
                _("{player} found the only blind card that fitted."),
                _("You found the only blind card that fitted."),
            )
        elif fitting:
            lines = (
                _("{player} also had {cards} face down, which would have fitted."),
                _("You also had {cards} face down, which would have fitted."),
            )
        else:
            lines = (
                _("{player} had no blind card that would have fitted."),
                _("You had no blind card that would have fitted."),
            )
        return about(seat, you, *lines, cards=say_cards(fitting))


def _choices(view: View, played: AnyAction | None) -> list[AnyAction]:
    """`played` stands in for a listed choice that differs only by suits that do not matter."""
    actions = candidates(view) if view.held else legal(view)
    if played is not None:
        actions = [*actions, played]
    return list({_essence(view, action): action for action in actions}.values())


def _essence(view: View, action: AnyAction) -> object:
    match action:
        case Play(cards) | Swap(cards):
            pass
        case PickUp(card):
            cards = (card,) if card and takes_face_up(view) else ()
        case _:
            return action
    attacks = ATTACKS[view.rules.attack]
    return type(action), *sorted((card[0], card[0] in attacks and is_black(card)) for card in cards)


def _margin(wins: Sequence[bool], best: Sequence[bool], choices: int) -> float:
    """A paired test on the deals where the two differed, widened because the best was picked from several."""
    differed = sum(own != other for own, other in zip(wins, best, strict=True))
    z = NormalDist().inv_cdf(1 - FALSE_ALARMS / max(choices - 1, 1))
    return z * sqrt(differed + 1) / len(wins)
