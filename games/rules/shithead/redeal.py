"""Lists all the cards, and deals again those that a viewer has not seen, for the conformance suite."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from games.rules.shithead.cards import Cards, in_order, without
from games.rules.shithead.model import State


def cards_in(state: State) -> Cards:
    held = (card for p in state.players for card in (*p.hand, *p.face_up, *p.blind) if card)
    aside = state.aside_face_up + state.aside_known + state.aside_hidden
    return (*held, *state.stock, *state.pile, *state.burnt, *aside)


def redeal(state: State, viewer: int | None, rng: Random) -> State:
    unseen = [*state.stock, *state.aside_hidden]
    for seat, player in enumerate(state.players):
        unseen += [card for card in player.blind if card]
        if seat != viewer:
            unseen += without(player.hand, player.known)
    rng.shuffle(unseen)
    deck = iter(unseen)
    players, drawn = [], state.drawn
    for seat, player in enumerate(state.players):
        player = replace(player, blind=tuple(card and next(deck) for card in player.blind))
        if seat != viewer:
            hidden = tuple(islice(deck, len(player.hand) - len(player.known)))
            hand = in_order(player.known + hidden)
            if seat == state.laid_by:
                drawn = in_order(hidden[: len(drawn)])
            sealed = player.sealed and in_order(rng.sample(hand + player.face_up, state.rules.table_cards))
            player = replace(player, hand=hand, sealed=sealed)
        players.append(player)
    aside = tuple(islice(deck, len(state.aside_hidden)))
    return replace(state, players=tuple(players), drawn=drawn, aside_hidden=aside, stock=tuple(deck))
