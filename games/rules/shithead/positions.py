"""A position of Shithead as a player enters it, and the checks that it is possible."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.cards import Card, read_card, say_cards
from games.engine.chance import Chance
from games.engine.errors import BadPosition
from games.engine.language import gettext as _, ngettext
from games.engine.positions import Positions, from_seat
from games.rules.shithead.cards import Cards, in_order, is_black
from games.rules.shithead.events import SetUp
from games.rules.shithead.fit import makes_four
from games.rules.shithead.model import PlayerState, Threat
from games.rules.shithead.options import ATTACKS, Rules, pack_count
from games.rules.shithead.unseen import seen_in_hand
from games.rules.shithead.view import PlayerView, View

MOST_CARDS = 216  # four packs with their jokers

Listed = Annotated[Cards, Meta(max_length=MOST_CARDS)]
Count = Annotated[int, Meta(ge=0, le=MOST_CARDS)]


class Holding(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One player's cards. A player who has none is out."""

    hand: Annotated[Listed, Meta(description="The cards in their hand that you know.")] = ()
    hidden: Annotated[Count, Meta(description="How many more cards their hand has.")] = 0
    face_up: Listed = ()
    blind: Count = 0
    owed: Annotated[Count, Meta(description="Turns that they must sit out.")] = 0
    left: Annotated[bool, Meta(description="They have forfeited.")] = False

    @property
    def cards(self) -> int:
        return len(self.hand) + self.hidden + len(self.face_up) + self.blind


class Position(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Cards that are neither listed nor counted here have left the game, without your seeing them."""

    players: Annotated[tuple[Holding, ...], Meta(description="You first, then in the order of play.")]
    pile: Annotated[Listed, Meta(description="From the bottom up.")] = ()
    stock: Count = 0
    burnt: Listed = ()
    threat: Annotated[Count, Meta(description="The size of the threat that the top card makes.")] = 0
    laid_by: Annotated[
        Count | None, Meta(description="Who laid the top card, if not the player before you.")
    ] = None
    swap: Annotated[bool, Meta(description="Everyone is choosing their face-up cards.")] = False
    lead_lowest: Annotated[bool, Meta(description="You must open with your lowest ordinary rank.")] = False


class ShitheadPositions(Positions[Rules, View, Position]):
    position_type = Position

    def seats(self, position: Position) -> int:
        return len(position.players)

    def read(self, raw: object) -> Position:
        position = super().read(raw)
        players = tuple(
            replace(each, hand=_read(each.hand), face_up=_read(each.face_up)) for each in position.players
        )
        return replace(position, players=players, pile=_read(position.pile), burnt=_read(position.burnt))

    def set_up(self, rules: Rules, position: Position, chance: Chance) -> list[SetUp]:
        players, unseen = position.players, _unseen(rules, position)
        if why := (
            _objection_to_players(rules, position)
            or _objection_to_pile(rules, position)
            or _objection_to_swap(rules, position)
        ):
            raise BadPosition(why)
        playing = tuple(seat for seat, each in enumerate(players) if each.cards)
        laid_by = (playing[-1] if position.laid_by is None else position.laid_by) if position.pile else None
        threat = _threat_of(rules, position, laid_by)
        shuffled = chance.shuffle(unseen)
        deck = iter(shuffled)
        dealt = tuple(_dealt(rules, each, deck, seat) for seat, each in enumerate(players))
        return [
            SetUp(
                shuffled,
                dealt,
                stock=tuple(islice(deck, position.stock)),
                pile=position.pile,
                burnt=position.burnt,
                swapping=position.swap,
                to_act=playing if position.swap else (0,),
                lead_lowest=position.lead_lowest,
                laid_by=laid_by,
                threat=threat,
                out=tuple(seat for seat, each in enumerate(players) if not (each.cards or each.left)),
                left=tuple(seat for seat, each in enumerate(players) if each.left),
                aside_hidden=tuple(deck),
            )
        ]

    def seen_in(self, view: View) -> Position:
        assert view.seat is not None
        order = from_seat(view.seat, len(view.players), view.direction)
        previous = [seat for seat in order if view.players[seat].is_in][-1]
        return Position(
            tuple(_holding_of(view.players[seat]) for seat in order),
            view.pile,
            view.stock_count,
            view.burnt + view.aside,
            view.threat.total if view.threat else 0,
            None if view.laid_by in (None, previous) else order.index(view.laid_by or 0),
            view.phase == "swap",
            view.lead_lowest,
        )


def _read(typed: Cards) -> Cards:
    try:
        return tuple(map(read_card, typed))
    except ValueError as error:
        raise BadPosition(str(error)) from None


def _holding_of(player: PlayerView) -> Holding:
    hand = seen_in_hand(player)
    owed = player.owed * player.is_in
    return Holding(hand, player.hand_count - len(hand), player.face_up, len(player.blind), owed, player.left)


def _dealt(rules: Rules, holding: Holding, deck: Iterator[Card], seat: int) -> PlayerState:
    hand = in_order((*holding.hand, *islice(deck, holding.hidden)))
    blind = tuple(next(deck) if slot < holding.blind else None for slot in range(rules.table_cards))
    return PlayerState(
        hand, in_order(holding.face_up), blind, in_order(holding.hand) if seat else (), holding.owed
    )


def _unseen(rules: Rules, position: Position) -> Cards:
    """Return the cards that the position does not list. Raise BadPosition if the packs cannot hold it."""
    packs, players = pack_count(rules, len(position.players)), position.players
    listed = Counter(
        position.pile + position.burnt + tuple(c for each in players for c in each.hand + each.face_up)
    )
    every = Counter(rules.pack * packs)
    for card in listed - every:
        fault = (
            ngettext(
                "{card} is there too often: these rules have {packs} pack.",
                "{card} is there too often: these rules have {packs} packs.",
                packs,
            )
            if card in every
            else _("These rules have no jokers.")
        )
        raise BadPosition(fault.format(card=say_cards([card]), packs=packs))
    needed = listed.total() + position.stock + sum(each.hidden + each.blind for each in players)
    if needed > every.total():
        fault = _("That makes {needed} cards, and these rules have only {cards}.")
        raise BadPosition(fault.format(needed=needed, cards=every.total()))
    return tuple((every - listed).elements())


def _objection_to_players(rules: Rules, position: Position) -> str | None:
    own, *others = players = position.players
    if not own.cards or not any(each.cards for each in others):
        return _("You and at least one other player must still have cards.")
    if own.hidden or own.owed:
        return _("It is your turn, and you can see your own hand, so list all of it.")
    if (position.laid_by or 0) >= len(players):
        return _("The players are numbered from 0 to {last}.").format(last=len(players) - 1)
    for each in players:
        if each.left and each.cards:
            return _("A player who has left has no cards.")
        if max(len(each.face_up), each.blind) > rules.table_cards:
            fault = _("Nobody has more than {count} face-up cards, or more than {count} blind cards.")
            return fault.format(count=rules.table_cards)
        if each.face_up and each.blind < rules.table_cards:
            fault = _(
                "Blind cards are played last, so a player with a face-up card still has all {count} of them."
            )
            return fault.format(count=rules.table_cards)
        has_drawn = len(each.hand) + each.hidden >= rules.hand_size and len(each.face_up) == rules.table_cards
        if position.stock and not (has_drawn or each.left):
            fault = _(
                "While the stock lasts, everyone has at least {hand} cards in hand, and {count} face up."
            )
            return fault.format(hand=rules.hand_size, count=rules.table_cards)
    return None


def _objection_to_pile(rules: Rules, position: Position) -> str | None:
    pile = position.pile
    # The first card may have been turned up, and then it has no effect.
    if burning := [card for card in pile[rules.opening == "flip" :] if rules.power_of(card[0]) == "burn"]:
        return _("{card} would have burnt the pile.").format(card=say_cards(burning[:1]))
    if pile and makes_four(rules, pile, pile[-1:]):
        return _("Four cards of one rank would have burnt the pile.")
    if position.lead_lowest and (pile or not rules.opens_with_lowest):
        return _("Only the first play of a match has to be the lowest, and only under some rules.")
    return None


def _objection_to_swap(rules: Rules, position: Position) -> str | None:
    if not position.swap:
        return None
    if not rules.swap:
        return _("Cards cannot be swapped under these rules.")
    as_dealt = all(
        (len(each.hand) + each.hidden, len(each.face_up), each.owed)
        == (rules.hand_size, rules.table_cards, 0)
        for each in position.players
        if not each.left
    )
    if (
        position.pile
        or position.lead_lowest
        or not as_dealt
        or (rules.opening == "flip" and not position.stock)
    ):
        return _("The swap comes before any play, so the cards must lie as they were dealt.")
    return None


def _threat_of(rules: Rules, position: Position, laid_by: int | None) -> Threat | None:
    if not position.threat:
        return None
    for top in position.pile[-1:] if laid_by else ():
        assert laid_by
        power, strength = rules.power_of(top[0]), ATTACKS[rules.attack].get(top[0])
        if power in ("miss", "dump"):
            return Threat(power, position.threat, laid_by)
        if strength and is_black(top) and position.threat >= strength:
            return Threat("attack", position.threat, laid_by)
    raise BadPosition(_("The top card of the pile makes no such threat."))
