"""Why an action is not allowed. A reason mentions only what the seat can see."""

from games.engine.cards import say_cards, say_rank
from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, without
from games.rules.shithead.fit import demand_of, is_any_time, playable_ranks
from games.rules.shithead.model import Player, State, Threat
from games.rules.shithead.options import TABLE_CARDS

_BLIND_ONLY = "You have only blind cards left, so flip one."


def refusal(state: State, seat: int, action: AnyAction) -> str | None:
    """None if the action is legal."""
    player = state.players[seat]
    if isinstance(action, Swap):
        return _swap(state, player, action.face_up)
    if state.swapping:
        return "First choose your three face-up cards."
    if isinstance(action, Play):
        return _play(state, player, action.cards)
    if state.threat:
        return None if isinstance(action, Accept) else _answer_or_accept(state, player, state.threat)
    match action:
        case Accept():
            return "There is no threat to accept."
        case Flip(slot):
            return _flip(player, slot)
        case PickUp():
            return _pick_up(state, player)
        case Force():
            return _force(state, player)


def _swap(state: State, player: Player, face_up: Cards) -> str | None:
    if not state.swapping:
        return "Cards cannot be swapped now."
    if len(face_up) != TABLE_CARDS:
        return "Choose exactly three cards to lie face up."
    if missing := without(face_up, player.hand + player.face_up):
        return _not_held(missing, player.hand + player.face_up)
    return None


def _play(state: State, player: Player, cards: Cards) -> str | None:
    held = player.hand or player.face_up
    if not held:
        return _answer_or_accept(state, player, state.threat) if state.threat else _BLIND_ONLY
    if not cards:
        return "Choose at least one card to play."
    rank = cards[0][0]
    if any(card[0] != rank for card in cards):
        return "Cards played together must all be of one rank."
    if missing := without(cards, held):
        if player.hand and missing[0] in player.face_up:
            return "Your face-up cards must wait until your hand is empty."
        return _not_held(missing, held)
    ranks = _playable(state, player)
    if rank in ranks:
        return None
    if state.threat:
        return _answer_or_accept(state, player, state.threat)
    if demand := demand_of(state.rules, state.pile):
        wanted = f"{say_rank(demand.rank)} or {'lower' if demand.lower else 'higher'}"
        return f"{say_cards(cards[:1])} does not fit: the pile asks for {wanted}."
    return f"The first play must be of your lowest ordinary rank, the {say_rank(ranks[0])}."


def _flip(player: Player, slot: int) -> str | None:
    if player.hand or player.face_up:
        return "Blind cards must wait until your hand and your face-up cards are gone."
    if not 0 <= slot < len(player.blind) or player.blind[slot] is None:
        return "There is no blind card in that slot."
    return None


def _pick_up(state: State, player: Player) -> str | None:
    if not player.hand and not player.face_up:
        return _BLIND_ONLY
    if not state.pile:
        return "There is no pile to pick up."
    if state.rules.pickup == "when_stuck" and _playable(state, player):
        return "You have a card that fits, so you must play."
    return None


def _force(state: State, player: Player) -> str | None:
    if not state.rules.force:
        return "The Force is not allowed at this table."
    if not state.stock:
        return "The Force needs a card in the stock."
    if not state.pile:
        return "The Force cannot be used on an empty pile."
    if not all(is_any_time(state.rules, rank) for rank in _playable(state, player)):
        return "You have an ordinary card that fits, so you cannot use the Force."
    return None


def _playable(state: State, player: Player) -> list[str]:
    demand = demand_of(state.rules, state.pile)
    return playable_ranks(state.rules, player.hand or player.face_up, demand, state.threat, state.lead_lowest)


def _not_held(missing: Cards, held: Cards) -> str:
    return f"You do not have {'another ' if missing[0] in held else ''}{say_cards(missing[:1])}."


def _answer_or_accept(state: State, player: Player, threat: Threat) -> str:
    if not player.hand and not player.face_up:
        return "A blind card cannot answer a threat, so you must accept it."
    if threat.kind == "attack":
        answer = "king" if state.rules.attack == "kings" else "queen or king"
        return f"Answer the attack with a {answer}, or accept it."
    ranks = [say_rank(rank) for rank, power in state.rules.powers.items() if power == "miss"]
    return f"Answer the threat with another {' or '.join(ranks)}, or accept it."
