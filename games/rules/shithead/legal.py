"""Decides which actions are allowed. It uses only the seat's view, so no refusal depends on hidden cards."""

from itertools import combinations

from games.engine.cards import Card, say_cards, say_rank
from games.engine.language import gettext as _, say_one_of
from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, JumpIn, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, in_order, is_black, without
from games.rules.shithead.fit import is_any_time, makes_four, playable_ranks
from games.rules.shithead.model import Threat
from games.rules.shithead.options import ATTACKS, USUAL_TABLE_CARDS, Rules
from games.rules.shithead.view import View

_PLAIN = (Accept(), PickUp(), Force())


def objection(view: View, action: AnyAction) -> str | None:
    """Return why the viewer may not play this action, or None if they may."""
    if isinstance(action, JumpIn):
        return _objection_to_jumping_in(view, action.cards)
    if view.seat not in view.to_act:
        return _("It is not your turn.")
    if isinstance(action, Swap):
        return _objection_to_swapping(view, action.face_up)
    if view.phase == "swap":
        return _("First choose your face-up cards.")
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
        return [Swap(face_up) for face_up in _swaps(view)]
    plays = [play for rank in playable(view) for play in _plays_of(view, rank)]
    others: tuple[AnyAction, ...] = _PLAIN if view.held else (*_PLAIN, *map(Flip, view.me.blind))
    if takes_face_up(view):
        others += tuple(map(PickUp, dict.fromkeys(view.me.face_up)))
    return [*plays, *(action for action in others if objection(view, action) is None)]


def out_of_turn(view: View) -> list[JumpIn]:
    """Return the viewer's ways of jumping in. Such cards have no power, so their suits do not matter."""
    rules = view.rules
    if not (rules.jump_in or view.drawn) or not view.pile or view.seat in (None, *view.to_act):
        return []
    drawn = of_rank(view.drawn, view.pile[-1][0])
    cards = drawn + without(of_rank(view.held, view.pile[-1][0]), drawn)
    choices = (in_order(cards[: count + 1]) for count in range(len(cards)))
    return [JumpIn(chosen) for chosen in choices if _may_jump_with(view, chosen)]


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


def job_of(rules: Rules, card: Card) -> tuple[str, bool]:
    """Return a key that is equal for two cards if they differ only in a suit that does not matter."""
    return card[0], card[0] in ATTACKS[rules.attack] and is_black(card)


def _swaps(view: View) -> list[Cards]:
    """Return the choices of face-up cards. Six of thirteen make 1,716, so a long list ignores idle suits."""
    rules = view.rules
    choices = dict.fromkeys(combinations(in_order(view.held + view.me.face_up), rules.table_cards))
    if rules.table_cards <= USUAL_TABLE_CARDS:
        return list(choices)
    jobs = {card: job_of(rules, card) for card in view.held + view.me.face_up}
    return list({tuple(sorted(map(jobs.__getitem__, cards))): cards for cards in choices}.values())


def _may_jump_with(view: View, cards: Cards) -> bool:
    completes_four = view.rules.jump_in and makes_four(view.rules, view.pile + cards, cards)
    return completes_four or not without(cards, view.drawn)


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
    if len(face_up) != view.rules.table_cards:
        return _("Choose exactly {count} cards to lie face up.").format(count=view.rules.table_cards)
    own = view.held + view.me.face_up
    missing = without(face_up, own)
    return _not_held(missing, own) if missing else None


def _objection_to_laying(view: View, cards: Cards) -> str | None:
    if not cards:
        return _("Choose at least one card to play.")
    if any(card[0] != cards[0][0] for card in cards):
        return _("Cards played together must all be of one rank.")
    if missing := without(cards, view.held):
        if view.me.hand and missing[0] in view.me.face_up:
            return _("Your face-up cards must wait until your hand is empty.")
        return _not_held(missing, view.held)
    return None


def _objection_to_jumping_in(view: View, cards: Cards) -> str | None:
    rules = view.rules
    if not (rules.jump_in or rules.add_drawn):
        return _("Jumping in is not allowed at this table.")
    if view.seat in view.to_act:
        return _("It is your turn, so there is no need to jump in.")
    if reason := _objection_to_laying(view, cards):
        return reason
    if not view.pile or view.pile[-1][0] != cards[0][0]:
        return _("You can jump in only with the rank of the top card.")
    if _may_jump_with(view, cards):
        return None
    if not rules.add_drawn:
        return _("You can jump in only with cards that complete four of a kind.")
    if not rules.jump_in:
        return _("You can jump in only with cards that you have just drawn.")
    return _("You can jump in only with cards that complete four of a kind, or that you have just drawn.")


def _objection_to_playing(view: View, cards: Cards) -> str | None:
    if reason := _objection_to_laying(view, cards):
        return reason
    rank, ranks = cards[0][0], playable(view)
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
