"""Rules of thumb. The medium bot plays by them, and the hard bot's search starts from them."""

from games.rules.shithead.actions import AnyAction, Force, JumpIn, Play, Swap
from games.rules.shithead.cards import HEIGHT, Cards, in_order, is_black
from games.rules.shithead.fit import burn_cause, demand_of, fits, is_any_time
from games.rules.shithead.legal import default_action, of_rank, out_of_turn, playable
from games.rules.shithead.options import ATTACKS, Rules
from games.rules.shithead.view import PlayerView, View

# Cards of at least this worth are spent one at a time, because each of them can answer a turn.
PRECIOUS_WHILE_DRAWING = HEIGHT["8"]
PRECIOUS_AFTERWARDS = HEIGHT["K"]


def worth(rules: Rules, rank: str) -> int:
    """Return how much a card of this rank is worth keeping."""
    return HEIGHT[rank] + len(HEIGHT) * is_any_time(rules, rank)


def heuristic_action(view: View) -> AnyAction:
    rules = view.rules
    if view.phase == "swap":
        cards = sorted(view.held + view.me.face_up, key=lambda card: worth(rules, card[0]))
        return Swap(in_order(cards[-rules.table_cards :]))
    ranks = sorted(playable(view), key=lambda rank: worth(rules, rank))
    if not ranks:
        may_force = rules.force and view.stock_count and not view.threat
        return Force() if may_force else default_action(view)
    rank = next((rank for rank in ranks if _stumps_next_player(view, rank)), ranks[0])
    return Play(_how_many(view, of_rank(view.held, rank)))


def heuristic_jump(view: View) -> JumpIn:
    """Jump in with as many cards as possible. Holding back the high ones wins no more matches."""
    return max(out_of_turn(view), key=lambda jump: len(jump.cards))


def _how_many(view: View, cards: Cards) -> Cards:
    rules, rank = view.rules, cards[0][0]
    makes_four = not is_any_time(rules, rank) and burns(view, cards)  # any-time cards are too valuable
    if makes_four or (cards == view.held and not view.stock_count):
        return cards
    if rank in ATTACKS[rules.attack]:
        return tuple(filter(is_black, cards)) or cards[:1]
    precious = PRECIOUS_WHILE_DRAWING if view.stock_count else PRECIOUS_AFTERWARDS
    return cards[:1] if worth(rules, rank) >= precious else cards


def burns(view: View, cards: Cards) -> bool:
    return burn_cause(view.rules, view.pile + cards, cards) is not None


def _stumps_next_player(view: View, rank: str) -> bool:
    """Return whether this rank is sure to make the next player pick up.

    A dump card does not count, because it is worth more when it is kept as a way out.
    """
    player = next_player(view)
    if player.hand_count or not player.face_up:
        return False
    demand = demand_of(view.rules, view.pile + of_rank(view.held, rank))
    return not any(fits(view.rules, demand, card[0]) for card in player.face_up)


def next_player(view: View) -> PlayerView:
    assert view.seat is not None
    seats = len(view.players)
    following = (view.players[(view.seat + view.direction * gap) % seats] for gap in range(1, seats))
    return next(player for player in following if player.is_in)
