"""Shithead's coach, which estimates chances for hints and analysis by playing out guessed deals."""

from collections.abc import Mapping, Sequence
from functools import reduce
from random import Random
from statistics import NormalDist

from msgspec.structs import replace

from games.engine.cards import say_cards
from games.engine.coach import Advice, Aim, Coach, Method
from games.engine.contract import Reveal, with_seat
from games.engine.language import about, gettext as _, gettext_noop as N_
from games.rules.shithead import events as ev, faults, trials
from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, JumpIn, PickUp, Play, Swap
from games.rules.shithead.bots.hard import candidates
from games.rules.shithead.cards import without
from games.rules.shithead.decide import decide
from games.rules.shithead.evolve import evolve
from games.rules.shithead.fit import demand_of, fits
from games.rules.shithead.guess import Guess
from games.rules.shithead.habits import HABITS, habit_of
from games.rules.shithead.legal import job_of, legal, takes_face_up
from games.rules.shithead.model import State
from games.rules.shithead.options import Rules
from games.rules.shithead.playouts.moves import ANY_MOVE, first_move
from games.rules.shithead.view import View, view_of

# Effort is counted in steps of a playout.
ADVICE_EFFORT, ADVICE_DEALS = 1_100_000, 2000  # the best action gets at least this many deals
CHART_EFFORT, CHART_DEALS = 120_000, 2500  # a point on the chart gets at most this many deals
FALSE_ALARMS = 0.025  # the chance of faulting a choice that is as good as any
# A choice gets no more deals once its margin is half its shortfall, within these bounds.
FINEST_MARGIN, COARSEST_MARGIN = 0.004, 0.02

_FLIPS = (N_("flipping the left card"), N_("flipping the middle card"), N_("flipping the right card"))


class ShitheadCoach(Coach[Rules, State, AnyAction, View]):
    measures_luck = True
    habits = HABITS
    slips = 0.25  # the hard bot disagrees with these estimates nearly that often, for two kinds of fault

    habit_of = staticmethod(habit_of)
    figures_for_reason = staticmethod(trials.figures_for)
    find_reason = staticmethod(faults.find_reason)

    def method(self, rules: Rules, seats: int) -> Method:
        return Method(
            exact=False,
            note=_(
                "These are estimates: the unseen cards were dealt many times, and players with good habits "
                "played each deal out. They are chances of going out first and, once someone has, of not "
                "being last."
            ),
        )

    def aim(self, view: View) -> Aim:
        return "not_last" if any(player.place for player in view.players) else "win"

    def advise(self, view: View, rng: Random, played: AnyAction | None = None) -> Sequence[Advice[AnyAction]]:
        from games.rules.shithead.playouts import race

        actions, guess = _choices(view, played), Guess(view)
        moves = list(dict.fromkeys(first_move(guess, action) for action in actions))
        to_win = self.aim(view) == "win"
        worst_place = 1 if to_win else sum(player.is_in for player in view.players) - 1
        # The margin grows with the number of actions, because the best was picked from among them.
        z = NormalDist().inv_cdf(1 - FALSE_ALARMS / max(len(moves) - 1, 1))
        results = race.race(
            race.Playouts(guess, rng, ADVICE_EFFORT),
            moves,
            until=None if to_win else guess.mover,
            score=lambda places: (places[:, :, guess.mover] <= worst_place).view("int8"),
            is_settled=lambda own: (
                z * own.error < min(max(own.shortfall / 2, FINEST_MARGIN), COARSEST_MARGIN)
            ),
            least=ADVICE_DEALS,
        )
        by_action = {action: results[moves.index(first_move(guess, action))] for action in actions}
        return [
            Advice(action, max(result.mean, 0.0), z * result.error)
            for action, result in sorted(by_action.items(), key=lambda pair: pair[1])
        ]

    def win_chances(self, state: State, rng: Random) -> Sequence[float]:
        """Estimate with every hand in view. The stock and the blind cards count as luck still to come."""
        if state.out:
            return [float(seat == state.out[0]) for seat in range(len(state.players))]
        return _share_of_wins(Guess(view_of(state, Reveal.ALL)), ANY_MOVE, rng)

    def expected_chances(
        self, state: State, seat: int, action: AnyAction, rng: Random
    ) -> Sequence[float] | None:
        events = decide(state, seat, action)
        if state.out or not any(map(_brings_a_card, events)):
            return None
        if isinstance(action, JumpIn):
            return _share_of_wins(Guess(_with_draw_unseen(state, seat, events)), ANY_MOVE, rng)
        guess = Guess(view_of(state, Reveal.ALL), seat)
        return _share_of_wins(guess, first_move(guess, action), rng)

    def is_same_choice(self, view: View, one: AnyAction, other: AnyAction) -> bool:
        return _choice_key(view, one) == _choice_key(view, other)

    def situation(self, view: View) -> str | None:
        if view.phase == "swap":
            return None
        return _("on {card}").format(card=say_cards(view.pile[-1:])) if view.pile else _("on an empty pile")

    def phrase(self, view: View, action: AnyAction) -> str:
        match action:
            case Play(cards):
                return _("playing {cards}").format(cards=say_cards(cards))
            case Swap(face_up):
                return _("laying {cards} face up").format(cards=say_cards(face_up))
            case JumpIn(cards):
                return _("jumping in with {cards}").format(cards=say_cards(cards))
            case Flip(slot) if view.rules.table_cards == len(_FLIPS):
                return _(_FLIPS[slot])
            case Flip(slot):
                return _("flipping blind card {number}").format(number=slot + 1)
            case PickUp(card) if card and takes_face_up(view):
                return _("picking up the pile with {card}").format(card=say_cards([card]))
            case PickUp():
                return _("picking up the pile")
            case Accept():
                attacked = view.threat and view.threat.kind == "attack"
                return _("accepting the attack") if attacked else _("accepting the threat")
            case Force():
                return _("using the Force")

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
    """Return the actions to compare. `played` replaces one that differs only in suits that do not matter."""
    actions = candidates(view) if view.held else legal(view)
    if played is not None:
        actions = [*actions, played]
    return list({_choice_key(view, action): action for action in actions}.values())


def _choice_key(view: View, action: AnyAction) -> object:
    """Return a key that is equal for two actions if they differ only in suits that do not matter."""
    match action:
        case Play(cards) | Swap(cards):
            pass
        case PickUp(card):
            cards = (card,) if card and takes_face_up(view) else ()
        case _:
            return action
    return type(action), *sorted(job_of(view.rules, card) for card in cards)


def _share_of_wins(guess: Guess, move: int, rng: Random) -> list[float]:
    from games.rules.shithead.playouts.race import Playouts

    shares: list[float] = (
        (Playouts(guess, rng, CHART_EFFORT).play_on(move, CHART_DEALS) == 1).mean(0).tolist()
    )
    return shares


def _with_draw_unseen(state: State, seat: int, events: Sequence[ev.AnyEvent]) -> View:
    """Return the view after these events. It has every hand in it, but not the cards that the seat drew."""
    state = reduce(evolve, events, state)
    drawn = [card for event in events if isinstance(event, ev.Drew) for card in event.cards]
    view = view_of(state, Reveal.ALL)
    drawer = replace(view.players[seat], hand=None, known=without(state.players[seat].hand, drawn))
    return replace(view, players=with_seat(view.players, seat, drawer))


def _brings_a_card(event: ev.AnyEvent) -> bool:
    paid_from_stock = isinstance(event, ev.AttackAccepted) and bool(event.from_stock)
    return paid_from_stock or isinstance(event, ev.Drew | ev.Flipped | ev.TurnedUp)
