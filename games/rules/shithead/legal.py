"""Decides which actions are allowed. It uses only the seat's view, so no refusal depends on hidden cards."""

from itertools import combinations

from games.engine.cards import Card, say_cards, say_rank
from games.engine.language import gettext as _, say_one_of
from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, in_order, is_black, without
from games.rules.shithead.fit import is_any_time, playable_ranks
from games.rules.shithead.model import Threat
from games.rules.shithead.options import ATTACKS, TABLE_CARDS
from games.rules.shithead.view import View

_PLAIN = (Accept(), PickUp(), Force())


def objection(view: View, action: AnyAction) -> str | None:
    """Return why the player to act may not play this action, or None if they may."""
    if isinstance(action, Swap):
        return _objection_to_swapping(view, action.face_up)
    if view.phase == "swap":
        return _("First choose your three face-up cards.")
    if isinstance(action, Play) and view.held:
        return _objection_to_playing(view, action.cards)
    if view.threat:
        return None if isinstance(action, Accept) else _answer_or_accept(view, view.threat)
    match action:
        case Accept():
            return _("There is no threat to accept.")
        case Flip(slot):
            return _objection_to_flipping(view, slot)
        case Force():
            return _objection_to_forcing(view)
        case PickUp(card) if view.held:
            return _objection_to_picking_up(view, card)
    return _("You have only blind cards left, so flip one.")


def legal(view: View) -> list[AnyAction]:
    if view.seat not in view.to_act:
        return []
    if view.phase == "swap":
        choices = combinations(in_order(view.held + view.me.face_up), TABLE_CARDS)
        return [Swap(face_up) for face_up in dict.fromkeys(choices)]
    plays = [play for rank in playable(view) for play in _plays_of(view, rank)]
    others: tuple[AnyAction, ...] = _PLAIN if view.held else (*_PLAIN, *map(Flip, view.me.blind))
    if takes_face_up(view):
        others += tuple(map(PickUp, dict.fromkeys(view.me.face_up)))
    return [*plays, *(action for action in others if objection(view, action) is None)]


def default_action(view: View) -> AnyAction:
    if view.phase == "swap":
        return Swap(view.me.face_up)
    if ranks := playable(view):
        return Play(of_rank(view.held, min(ranks, key=lambda rank: is_any_time(view.rules, rank))))
    if view.threat:
        return Accept()
    if not view.held:
        return Flip(view.me.blind[0])
    if takes_face_up(view):
        return PickUp(min(view.me.face_up, key=lambda card: is_any_time(view.rules, card[0])))
    return PickUp()


def takes_face_up(view: View) -> bool:
    """Return whether picking up the pile now takes a face-up card too."""
    return view.rules.face_up_pickup == "with_card" and not view.me.hand_count


def playable(view: View) -> list[str]:
    return playable_ranks(view.rules, view.held, view.demand, view.threat, view.lead_lowest)


def of_rank(cards: Cards, rank: str) -> Cards:
    return tuple([card for card in cards if card[0] == rank])


def _plays_of(view: View, rank: str) -> list[Play]:
    """Return the different plays of one rank. Suits matter only if black attacks and red cancels."""
    cards = of_rank(view.held, rank)
    if rank not in ATTACKS[view.rules.attack]:
        return [Play(cards[: count + 1]) for count in range(len(cards))]
    black = [card for card in cards if is_black(card)]
    red = [card for card in cards if not is_black(card)]
    return [
        Play(in_order(black[:blacks] + red[:reds]))
        for reds in range(len(red) + 1)
        for blacks in range(len(black) + 1)
        if blacks or reds
    ]


def _objection_to_swapping(view: View, face_up: Cards) -> str | None:
    if view.phase != "swap":
        return _("Cards cannot be swapped now.")
    if len(face_up) != TABLE_CARDS:
        return _("Choose exactly three cards to lie face up.")
    own = view.held + view.me.face_up
    missing = without(face_up, own)
    return _not_held(missing, own) if missing else None


def _objection_to_playing(view: View, cards: Cards) -> str | None:
    if not cards:
        return _("Choose at least one card to play.")
    rank = cards[0][0]
    if any(card[0] != rank for card in cards):
        return _("Cards played together must all be of one rank.")
    if missing := without(cards, view.held):
        if view.me.hand and missing[0] in view.me.face_up:
            return _("Your face-up cards must wait until your hand is empty.")
        return _not_held(missing, view.held)
    ranks = playable(view)
    if rank in ranks:
        return None
    if view.threat:
        return _answer_or_accept(view, view.threat)
    if rank in view.barred:
        return _("{card} does not fit: at this table nothing burns a pile that asks for lower.").format(
            card=say_cards(cards[:1])
        )
    if view.demand:
        reason = (
            _("{card} does not fit: the pile asks for {rank} or lower.")
            if view.demand.lower
            else _("{card} does not fit: the pile asks for {rank} or higher.")
        )
        return reason.format(card=say_cards(cards[:1]), rank=say_rank(view.demand.rank))
    return _("The first play must be of your lowest ordinary rank, the {rank}.").format(
        rank=say_rank(ranks[0])
    )


def _objection_to_flipping(view: View, slot: int) -> str | None:
    if view.held:
        return _("Blind cards must wait until your hand and your face-up cards are gone.")
    return None if slot in view.me.blind else _("There is no blind card in that slot.")


def _objection_to_picking_up(view: View, card: Card | None) -> str | None:
    if not view.pile:
        return _("There is no pile to pick up.")
    if view.rules.pickup == "when_stuck" and playable(view):
        return _("You have a card that fits, so you must play.")
    if takes_face_up(view) and card not in view.me.face_up:
        return _("Choose a face-up card to take with the pile: {cards}.").format(
            cards=say_one_of(say_cards([card]) for card in dict.fromkeys(view.me.face_up))
        )
    return None


def _objection_to_forcing(view: View) -> str | None:
    if not view.rules.force:
        return _("The Force is not allowed at this table.")
    if not view.stock_count:
        return _("The Force needs a card in the stock.")
    if not view.pile:
        return _("The Force cannot be used on an empty pile.")
    if not all(is_any_time(view.rules, rank) for rank in playable(view)):
        return _("You have an ordinary card that fits, so you cannot use the Force.")
    return None


def _not_held(missing: Cards, held: Cards) -> str:
    reason = _("You do not have another {card}.") if missing[0] in held else _("You do not have {card}.")
    return reason.format(card=say_cards(missing[:1]))


def _answer_or_accept(view: View, threat: Threat) -> str:
    if not view.held:
        return _("A blind card cannot answer a threat, so you must accept it.")
    if threat.kind != "attack":
        ranks = say_one_of(say_rank(rank) for rank, power in view.powers.items() if power == threat.kind)
        return _("Answer the threat with another {ranks}, or accept it.").format(ranks=ranks)
    if view.rules.attack == "kings":
        return _("Answer the attack with a king, or accept it.")
    return _("Answer the attack with a queen or king, or accept it.")
