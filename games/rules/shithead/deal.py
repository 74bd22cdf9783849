"""From the shuffle to the first turn: the deal, the swap and the opening."""

from itertools import islice

from games.engine.cards import PACK, RANKS
from games.engine.chance import Chance
from games.rules.shithead import events as ev
from games.rules.shithead.cards import HEIGHT, Cards
from games.rules.shithead.evolve import evolve
from games.rules.shithead.fit import lowest_ordinary_rank
from games.rules.shithead.model import State
from games.rules.shithead.options import TABLE_CARDS, Rules, pack_count


def deal(rules: Rules, seats: int, chance: Chance) -> list[ev.AnyEvent]:
    deck = iter(chance.shuffle(PACK * pack_count(rules, seats)))
    sizes = (TABLE_CARDS, TABLE_CARDS, rules.hand_size)
    shares = tuple(ev.Share(*(tuple(islice(deck, size)) for size in sizes)) for _ in range(seats))
    dealt = ev.Dealt(shares, tuple(deck), rules.swap)
    return [dealt] if rules.swap else [dealt, *_opening(evolve(State(rules, ()), dealt))]


def deck_of(dealt: ev.Dealt) -> Cards:
    shared = (card for share in dealt.shares for card in share.blind + share.face_up + share.hand)
    return (*shared, *dealt.stock)


def seal_swap(state: State, seat: int, face_up: Cards) -> list[ev.AnyEvent]:
    sealed = ev.SwapSealed(seat, face_up)
    state = evolve(state, sealed)
    if state.to_act:
        return [sealed]
    shown = ev.SwapsShown(tuple(player.sealed or player.face_up for player in state.players))
    return [sealed, shown, *_opening(evolve(state, shown))]


def _opening(state: State) -> list[ev.AnyEvent]:
    match state.rules.opening:
        case "flip":
            return [ev.TurnedUp(state.stock[0]), ev.Opened(0, lead_lowest=False)]
        case "any":
            return [ev.Opened(0, lead_lowest=False)]
        case "lowest":
            return [ev.Opened(0, lead_lowest=True)]
        case "lowest_holder":
            ranks = [lowest_ordinary_rank(state.rules, player.hand) for player in state.players]
            heights = [HEIGHT[rank] if rank else len(RANKS) for rank in ranks]
            return [ev.Opened(heights.index(min(heights)), lead_lowest=True)]
