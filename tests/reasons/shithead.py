"""Checks each kind of reason in Shithead, by asking the referee what it allows with the real cards."""

from collections import Counter
from functools import cached_property, reduce
from itertools import count, islice
from math import prod, sqrt
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from games.engine.cards import RANKS
from games.engine.contract import with_seat
from games.rules.shithead import events as ev
from games.rules.shithead.actions import Accept, Force, PickUp, Play, Swap
from games.rules.shithead.game import GAME
from games.rules.shithead.model import PlayerState
from tests.reasons.trials import trial

TRIALS = (
    24  # for each of the two plays. So few find only a gross error, so test_reasons.py also looks for bias.
)
MOST_ERRORS = 4.5


def size_taken(pick_ups, is_wanted):
    return next((len(each.cards) for each in pick_ups if is_wanted(each.seat)), None)


# Each takes a trial's pick-ups and the player's seat. None leaves the trial out of the mean.
MEASURES = {
    "PicksUpNext": lambda pick_ups, own: any(each.seat == own for each in islice(pick_ups, 1)),
    "RivalPicksUpNext": lambda pick_ups, own: any(each.seat != own for each in islice(pick_ups, 1)),
    "PicksUpLater": lambda pick_ups, own: any(each.seat == own for each in pick_ups),
    "PicksUpMore": lambda pick_ups, own: size_taken(pick_ups, own.__eq__),
    "RivalPicksUpMore": lambda pick_ups, own: size_taken(islice(pick_ups, 1), own.__ne__),
}


def after(state, action):
    return reduce(GAME.evolve, GAME.decide(state, state.to_act[0], action, None), state)


def may_lay(state, card):
    """Return whether the seat to act could lay this card, if it were their whole hand."""
    seat = state.to_act[0]
    state = replace(state, players=with_seat(state.players, seat, PlayerState((card,))), lead_lowest=False)
    return Play((card,)) in GAME.legal(GAME.view(state, seat))


def all_drawn_from(some, among, draws):
    return prod(max(some - drawn, 0) / (among - drawn) for drawn in range(draws))


class Checks:
    def __init__(self, fault):
        self.state, self.seat, self.rules = fault.match.state, fault.seat, fault.match.rules
        self.played, self.better = fault.played, fault.better
        self.state = replace(self.state, to_act=(self.seat,)) if not self.state.swapping else self.state

    @cached_property
    def own(self):
        return after(self.state, self.played)

    @cached_property
    def best(self):
        return after(self.state, self.better)

    def known(self, seat):
        return self.state.players[seat].known if self.rules.picked_up == "shown" else ()

    @cached_property
    def unseen(self):
        state = self.state
        cards = Counter(
            state.stock + state.aside_hidden + (state.aside_known * (self.rules.picked_up != "shown"))
        )
        for seat, player in enumerate(state.players):
            cards += Counter(filter(None, player.blind))
            if seat != self.seat:
                cards += Counter(player.hand) - Counter(self.known(seat))
        return list(cards.elements())

    def rival(self, state):
        """Return the cards that the next player is known to choose from, and how many others they have."""
        (seat,) = state.to_act
        assert seat != self.seat
        player = state.players[seat]
        if player.hand:
            return self.known(seat), len(player.hand) - len(self.known(seat))
        return (player.face_up, 0) if player.face_up or state.threat else ((), 1)

    def has_none(self, state, ordinary=False):
        known, hidden = self.rival(state)
        useful = {
            card
            for card in {*known, *self.unseen}
            if may_lay(state, card) and not (ordinary and self.is_wild(card))
        }
        useless = sum(card not in useful for card in self.unseen)
        return 0 if useful & set(known) else all_drawn_from(useless, len(self.unseen), hidden)

    def rival_goes_out(self, state):
        known, hidden = self.rival(state)
        if len(known) + hidden != state.players[state.to_act[0]].cards_left:
            return 0
        return sum(
            all_drawn_from(sum(other[0] == card[0] for other in self.unseen), len(self.unseen), hidden)
            for card in {card[0]: card for card in (*known, *self.unseen)}.values()
            if may_lay(state, card) and all(other[0] == card[0] for other in known)
        )

    def is_wild(self, card):
        return card[0] in GAME.view(self.state, None).any_time

    def ranks_under(self, card):
        state = replace(self.state, to_act=(self.seat,), threat=None, swapping=False)
        return sum(may_lay(replace(state, pile=(f"{rank}D",)), card) for rank in RANKS)

    def both(self, claim):
        assert (Play(claim.played), Play(claim.better)) == (self.played, self.better)

    def compares(self, claim, chance):
        self.both(claim)
        assert self.own.to_act == self.best.to_act
        assert (claim.after_played, claim.after_better) == pytest.approx(
            (chance(self.own), chance(self.best))
        )

    def goes_out(self, claim):
        assert (self.better, self.seat in self.best.out) == (Play(claim.better), True)

    def burns(self, claim):
        assert (self.better, self.best.to_act, self.best.pile) == (Play(claim.better), (self.seat,), ())
        assert 0 < claim.pile == len(self.best.burnt) - len(self.state.burnt) - len(claim.better)
        assert self.own.to_act != (self.seat,)

    def keeps_the_turn(self, claim):
        self.both(claim)
        assert self.best.to_act == (self.seat,) != self.own.to_act

    def threatens(self, claim):
        assert (self.better, self.best.threat.kind) == (Play(claim.better), claim.kind)
        assert claim.total == self.best.threat.total > (self.own.threat.total if self.own.threat else 0)

    def turn_goes_elsewhere(self, claim):
        self.both(claim)
        counts = [state.players[state.to_act[0]].cards_left for state in (self.own, self.best)]
        assert counts == [claim.fewer, claim.more]
        assert claim.fewer < claim.more
        assert self.seat not in self.own.to_act + self.best.to_act

    def lets_them_out(self, claim):
        self.compares(claim, self.rival_goes_out)
        assert claim.after_played > claim.after_better

    def stumps(self, claim):
        self.compares(claim, self.has_none)
        assert claim.after_played < claim.after_better

    def draws_out_a_power_card(self, claim):
        self.compares(claim, lambda state: self.has_none(state, ordinary=True))
        assert claim.after_played < claim.after_better

    def hands_over_power_cards(self, claim):
        assert (self.played, self.own.threat) == (Play(claim.played), None)
        assert claim.stuck == pytest.approx(self.has_none(self.own))
        assert claim.gift
        assert sorted(claim.gift) == sorted(filter(self.is_wild, self.own.pile))

    def wastes_a_power_card(self, claim):
        self.both(claim)
        assert (self.is_wild(claim.played[0]), self.is_wild(claim.better[0])) == (True, False)

    def gets_rid_of_a_pile(self, card):
        players = with_seat(self.state.players, self.seat, PlayerState((card, card)))
        state = replace(
            self.state, players=players, pile=("XB",), threat=None, lead_lowest=False, swapping=False
        )
        events = GAME.decide(replace(state, to_act=(self.seat,)), self.seat, Play((card,)), None)
        return any(isinstance(event, ev.Burnt) or getattr(event, "kind", "") == "dump" for event in events)

    def wastes_a_way_out(self, claim):
        self.both(claim)
        assert self.gets_rid_of_a_pile(claim.played[0])

    def keeps_an_extra_turn(self, claim):
        self.both(claim)
        assert self.own.to_act == (self.seat,) != self.best.to_act

    def sheds_more(self, claim):
        assert self.better == Play(claim.better)
        assert claim.more == len(claim.better) > len(self.played.cards) == claim.fewer

    def keeps_a_spare(self, claim):
        player = self.best.players[self.seat]
        assert self.better == Play(claim.better)
        assert claim.spare
        assert not Counter(claim.spare) - Counter(player.hand + player.face_up)
        assert not Counter(claim.spare) - Counter(self.played.cards)
        assert {self.ranks_under(card) for card in claim.spare} == {claim.ranks}

    def sheds_the_weaker(self, claim):
        assert (claim.played, claim.better) == (self.played.cards[:1], self.better.cards[:1])
        assert self.ranks_under(*claim.played) == claim.played_ranks
        assert self.ranks_under(*claim.better) == claim.better_ranks < claim.played_ranks

    def keeps_a_threat(self, claim):
        self.both(claim)
        assert (self.own.threat.by, self.best.threat) == (self.seat, None)

    def keeps_a_stopper(self, claim):
        assert (claim.played, Play(claim.better)) == (self.played.cards[:1], self.better)
        state = replace(self.state, pile=claim.played, threat=None)
        assert claim.ranks == sum(may_lay(state, f"{rank}D") for rank in RANKS)

    def errors(self, claim, deals=TRIALS):
        """Yield by how many standard errors each of the claim's figures differs from the referee's trials."""
        self.both(claim)
        measure = MEASURES[type(claim).__name__]
        for action, claimed in ((self.played, claim.after_played), (self.better, claim.after_better)):
            rng = Random(repr(claim))
            trials = (measure(trial(self.state, self.seat, action, rng), self.seat) for _ in count())
            found = list(islice((each for each in trials if each is not None), deals))
            spread = sqrt(claimed * (1 - claimed)) if claimed < 1 else stdev(found)
            # The second term allows for what is too rare to have come up.
            yield (fmean(found) - claimed) / (spread / sqrt(deals) + max(claimed, 1) / min(deals, 100))

    def agrees(self, claim):
        """A few deals can all miss a rare, large pick-up, so a figure that fails gets many more."""
        return any(max(map(abs, self.errors(claim, deals))) < MOST_ERRORS for deals in (TRIALS, 1000))

    def picks_up_next(self, claim):
        assert claim.after_played > claim.after_better
        assert self.agrees(claim)

    def rival_picks_up_next(self, claim):
        assert claim.after_played < claim.after_better
        assert self.agrees(claim)

    picks_up_later = picks_up_more = picks_up_next
    rival_picks_up_more = rival_picks_up_next

    def needless_pick_up(self, claim):
        assert (type(self.played), self.better) == (PickUp, Play(claim.better))
        taken = [
            event
            for event in GAME.decide(self.state, self.seat, self.played, None)
            if isinstance(event, ev.PickedUp)
        ]
        assert len(taken[0].cards) == claim.pile

    def could_have_answered(self, claim):
        assert (self.played, self.better) == (Accept(), Play(claim.better))

    def force_fits(self):
        tries = [
            GAME.decide(replace(self.state, stock=(card,)), self.seat, Force(), None) for card in self.unseen
        ]
        return sum(events[0].fits for events in tries) / len(tries)

    def needless_force(self, claim):
        assert (self.played, self.better, claim.fails) == (
            Force(),
            Play(claim.better),
            pytest.approx(1 - self.force_fits()),
        )

    def long_shot(self, claim):
        assert (self.played, type(self.better), claim.fails) == (
            Force(),
            PickUp,
            pytest.approx(1 - self.force_fits()),
        )

    def worth_the_force(self, claim):
        assert (self.better, claim.fits) == (Force(), pytest.approx(self.force_fits()))
        assert claim.fits > 0

    def worth_picking_up(self, claim):
        assert (type(self.better), claim.pile) == (PickUp, len(self.state.pile))
        assert not Counter(claim.strong) - Counter(self.state.pile)
        assert min(map(self.ranks_under, claim.strong)) >= 11

    def cheap_to_keep(self, claim):
        assert (self.played, type(self.better)) == (Play(claim.played), PickUp)
        assert self.ranks_under(claim.played[0]) > 13 / 2
        before, now = self.state.players[self.seat], self.best.players[self.seat]
        assert len(now.hand) - len(before.hand) == claim.cost

    def worth_accepting(self, claim):
        assert (self.played, self.better) == (Play(claim.played), Accept())
        assert claim.answered == pytest.approx(1 - self.has_none(self.own))

    def dear_answer(self, claim):
        assert (self.played, self.better) == (Play(claim.played), Accept())
        assert self.ranks_under(claim.played[0]) == claim.ranks

    def face_up_ranks(self, action):
        cards = (
            action.face_up
            if isinstance(action, Swap)
            else after(self.state, action).players[self.seat].face_up
        )
        return Counter(cards), Counter(card[0] for card in cards)

    def in_place_of(self, claim):
        (own, own_ranks), (best, best_ranks) = map(self.face_up_ranks, (self.played, self.better))
        (left,), (better,) = claim.left, claim.better
        assert min(own[left], best[better]) > 0
        assert own_ranks[left[0]] > best_ranks[left[0]]
        assert best_ranks[better[0]] > own_ranks[better[0]]
        return left, better

    def wrong_card_left(self, claim):
        left, better = self.in_place_of(claim)
        assert claim.left_ranks == self.ranks_under(left) < self.ranks_under(better) == claim.better_ranks

    def way_out_face_up(self, claim):
        assert list(map(self.gets_rid_of_a_pile, self.in_place_of(claim))) == [False, True]

    def pair_face_up(self, claim):
        (_, own_ranks), (best, _) = map(self.face_up_ranks, (self.played, self.better))
        (rank,) = {card[0] for card in claim.alike}
        assert not Counter(claim.alike) - best
        assert len(claim.alike) > max(1, own_ranks[rank])
