"""The rollout restates the rules for speed, so it is held to the referee here."""

from functools import reduce
from random import Random

import pytest

from games.engine.chance import SeededChance
from games.engine.contract import Reveal
from games.rules.shithead.game import GAME
from games.rules.shithead.guess import Deal, Guess
from games.rules.shithead.rollout import NO_WHIMS, first_move, play_out
from tests.conformance.random_rules import random_table


def after(state, action):
    for event in GAME.decide(state, state.to_act[0], action, None):
        state = GAME.evolve(state, event)
    return state


def own_view(state):
    return GAME.view(state, state.to_act[0])


def random_position(rng):
    """Somewhere in a match of random moves, after the swap."""
    _, rules, seats = random_table(GAME, rng)
    state = GAME.initial(rules, seats)
    for event in GAME.setup(rules, seats, SeededChance(rng.randbytes(32))):
        state = GAME.evolve(state, event)
    for _ in range(seats + rng.randrange(30 * seats)):
        playing = GAME.in_play(state)
        if len(playing) > 2 and not state.swapping and rng.random() < 0.01:
            following = reduce(GAME.evolve, GAME.leave(state, rng.choice(playing)), state)
        else:
            following = after(state, rng.choice(GAME.legal(own_view(state))))
        if following.ending:
            break
        state = following
    return state


def true_deal(guess, state):
    unseen = sum(guess.unseen)

    def bits(cards):
        nonlocal unseen
        picked = []
        for card in filter(None, cards):
            picked.append(guess.layout.pick((card,), unseen))
            unseen -= picked[-1]
        return picked

    hands = []
    for player, certain in zip(state.players, guess.hands, strict=True):
        hidden = list(player.hand)
        for card in player.known if certain.bit_count() < len(hidden) else player.hand:
            hidden.remove(card)
        hands.append(certain + sum(bits(hidden)))
    return Deal(hands, [bits(player.blind)[::-1] for player in state.players], bits(state.stock)[::-1])


@pytest.mark.parametrize("seed", range(150))
def test_a_rollout_without_whims_ends_as_default_actions_do_under_the_referee(seed):
    rng = Random(seed)
    state = random_position(rng)
    view = own_view(state)
    guess = Guess(view)
    first = rng.choice(GAME.legal(view)) if view.held else GAME.default_action(view)
    outcome = play_out(guess, true_deal(guess, state), first_move(guess, first), NO_WHIMS, view.seat)

    already_out, steps = len(state.out), 1
    state = after(state, first)
    while state.to_act and view.seat not in state.out and steps < len(NO_WHIMS):
        state, steps = after(state, GAME.default_action(own_view(state))), steps + 1
    went_out = list(state.out[already_out:])
    assert (outcome.order[: len(went_out)], outcome.steps) == (went_out, steps)


@pytest.mark.parametrize("viewer", [0, Reveal.ALL])
def test_a_guessed_deal_uses_every_card_once_and_keeps_what_is_known(viewer):
    rng = Random(1)
    for _ in range(20):
        view = GAME.view(random_position(rng), viewer)
        guess = Guess(view)
        deal = guess.deal(rng)
        gone = len(view.burnt) + len(view.aside) + view.aside_hidden
        places = [*deal.hands, *guess.face_up, *map(sum, deal.blind), *deal.stock, *guess.pile]
        assert sum(places).bit_count() == len(view.rules.pack) * guess.layout.packs - gone
        assert len(deal.stock) == view.stock_count
        for player, hand in zip(view.players, deal.hands, strict=True):
            assert hand.bit_count() == player.hand_count
            assert guess.layout.pick(player.known, hand).bit_count() == len(player.known)
