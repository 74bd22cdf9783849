"""Lists all the cards, and deals again those that a viewer has not seen, for the conformance suite."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from games.rules.shithead.cards import Cards, in_order, without
from games.rules.shithead.model import State
from games.rules.shithead.options import TABLE_CARDS


def cards_in(state: State) -> Cards:
    held = (card for p in state.players for card in (*p.hand, *p.face_up, *p.blind) if card)
    return (*held, *state.stock, *state.pile, *state.burnt, *state.aside_known, *state.aside_hidden)


def redeal(state: State, viewer: int | None, rng: Random) -> State:
    unseen = [*state.stock, *state.aside_hidden]
    for seat, player in enumerate(state.players):
        unseen += [card for card in player.blind if card]
        if seat != viewer:
            unseen += without(player.hand, player.known)
    rng.shuffle(unseen)
    deck = iter(unseen)
    players = []
    for seat, player in enumerate(state.players):
        player = replace(player, blind=tuple(card and next(deck) for card in player.blind))
        if seat != viewer:
            hand = in_order([*player.known, *islice(deck, len(player.hand) - len(player.known))])
            sealed = player.sealed and in_order(rng.sample(hand + player.face_up, TABLE_CARDS))
            player = replace(player, hand=hand, sealed=sealed)
        players.append(player)
    aside = tuple(islice(deck, len(state.aside_hidden)))
    return replace(state, players=tuple(players), aside_hidden=aside, stock=tuple(deck))
