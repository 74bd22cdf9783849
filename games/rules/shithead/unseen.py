"""Lists the cards that a viewer cannot see, and deals them to make a state that agrees with the view."""

from collections import Counter
from itertools import islice

from games.rules.shithead.cards import Cards, in_order
from games.rules.shithead.model import STALEMATE_ACTIONS, PlayerState, State
from games.rules.shithead.options import pack_count
from games.rules.shithead.view import PlayerView, View


def seen_in_hand(player: PlayerView) -> Cards:
    return player.known if player.hand is None else player.hand


def unseen_cards(view: View) -> Cards:
    cards = Counter(view.rules.pack * pack_count(view.rules, len(view.players)))
    cards.subtract(view.pile + view.burnt + view.aside)
    for player in view.players:
        cards.subtract(seen_in_hand(player) + player.face_up)
    return tuple(cards.elements())


def state_behind(view: View) -> State:
    """Return a state to try an action on. Its unseen cards lie in no particular order."""
    deck, seats = iter(unseen_cards(view)), range(len(view.players))

    def dealt(player: PlayerView) -> PlayerState:
        seen = seen_in_hand(player)
        hand = in_order((*seen, *islice(deck, player.hand_count - len(seen))))
        blind = tuple(next(deck) if slot in player.blind else None for slot in range(view.rules.table_cards))
        return PlayerState(hand, player.face_up, blind, player.known, player.owed)

    return State(
        view.rules,
        tuple(map(dealt, view.players)),
        stock=tuple(islice(deck, view.stock_count)),
        pile=view.pile,
        to_act=view.to_act,
        direction=view.direction,
        lead_lowest=view.lead_lowest,
        laid_by=view.laid_by,
        threat=view.threat,
        idle=STALEMATE_ACTIONS - view.stalemate_in,
        out=tuple(seat for seat in seats if view.players[seat].place),
        left=tuple(seat for seat in seats if view.players[seat].left),
    )
