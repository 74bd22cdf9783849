"""The choices that a seat has, and the one that a timeout makes, from its view alone."""

from itertools import combinations

from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, in_order, is_black
from games.rules.shithead.fit import is_any_time, playable_ranks
from games.rules.shithead.options import ATTACKS, TABLE_CARDS
from games.rules.shithead.view import View


def legal(view: View) -> list[AnyAction]:
    if view.seat not in view.to_act:
        return []
    rules, held = view.rules, view.held
    if view.phase == "swap":
        choices = combinations(in_order(held + view.me.face_up), TABLE_CARDS)
        return [Swap(face_up) for face_up in dict.fromkeys(choices)]
    if not held:
        return [Accept()] if view.threat else [Flip(slot) for slot in view.me.blind]
    ranks = playable(view)
    actions: list[AnyAction] = []
    for rank in ranks:
        cards = of_rank(held, rank)
        if rank in ATTACKS[rules.attack]:
            actions += _plays_by_colour(cards)
        else:
            actions += [Play(cards[: count + 1]) for count in range(len(cards))]
    if view.threat:
        actions.append(Accept())
    elif view.pile:
        if not ranks or rules.pickup == "any_time":
            actions.append(PickUp())
        if rules.force and view.stock_count and all(is_any_time(rules, rank) for rank in ranks):
            actions.append(Force())
    return actions


def default_action(view: View) -> AnyAction:
    if view.phase == "swap":
        return Swap(view.me.face_up)
    if ranks := playable(view):
        return Play(of_rank(view.held, min(ranks, key=lambda rank: is_any_time(view.rules, rank))))
    if view.threat:
        return Accept()
    return PickUp() if view.held else Flip(view.me.blind[0])


def playable(view: View) -> list[str]:
    return playable_ranks(view.rules, view.held, view.demand, view.threat, view.lead_lowest)


def of_rank(cards: Cards, rank: str) -> Cards:
    return tuple([card for card in cards if card[0] == rank])


def _plays_by_colour(cards: Cards) -> list[Play]:
    black = [card for card in cards if is_black(card)]
    red = [card for card in cards if not is_black(card)]
    return [
        Play(in_order(black[:blacks] + red[:reds]))
        for reds in range(len(red) + 1)
        for blacks in range(len(black) + 1)
        if blacks or reds
    ]
