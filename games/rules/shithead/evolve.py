"""Applies an event to the state. No rule belongs here, because each event states all that changed."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from games.engine.contract import with_seat
from games.rules.shithead import events as ev
from games.rules.shithead.cards import Cards, in_order, without
from games.rules.shithead.model import PlayerState, State, Threat


def evolve(state: State, event: ev.AnyEvent) -> State:
    match event:  # the commonest cases come first, for speed
        case ev.TurnBegan():
            return replace(state, to_act=(event.seat,), idle=event.idle)
        case ev.Played():
            return _played(state, event)
        case ev.Drew(seat, cards):
            players = with_seat(state.players, seat, _taking(state.players[seat], unseen=cards))
            drawn = in_order(cards) if state.laid_by == seat else ()
            return replace(state, players=players, stock=state.stock[len(cards) :], drawn=drawn)
        case ev.PickedUp(seat, cards):
            players = with_seat(state.players, seat, _taking(state.players[seat], seen=cards))
            players = tuple([replace(player, owed=0) for player in players])
            return replace(state, players=players, pile=(), laid_by=None, drawn=())
        case ev.Burnt():
            return replace(state, burnt=state.burnt + event.cards, pile=(), laid_by=None, threat=None)
        case ev.Flipped():
            return _flipped(state, event)
        case ev.Reversed(direction):
            return replace(state, direction=direction)
        case ev.Skipped(seats):
            return _owing(state, seats, 1)
        case ev.SatOut(seat):
            return _owing(state, [seat], -1)
        case ev.Threatened(seat, kind, total):
            return replace(state, threat=Threat(kind, total, seat))
        case ev.ThreatLifted():
            return replace(state, threat=None)
        case ev.MissAccepted(seat, owed):
            return replace(_owing(state, [seat], owed), threat=None, drawn=())
        case ev.AttackAccepted():
            return _attack_accepted(state, event)
        case ev.DumpAccepted(_, burnt):
            return replace(state, pile=without(state.pile, burnt), burnt=state.burnt + burnt, threat=None)
        case ev.TookFaceUp(seat, card):
            player = _taking(state.players[seat], seen=(card,))
            player = replace(player, face_up=without(player.face_up, [card]))
            return replace(state, players=with_seat(state.players, seat, player))
        case ev.Left(seat):
            return _left(state, seat)
        case ev.WentOut(seat):
            return replace(state, out=(*state.out, seat))
        case ev.Finished(ending):
            return replace(state, to_act=(), threat=None, ending=ending)
        case ev.Dealt(shares, stock, swap):
            players = tuple(PlayerState(in_order(s.hand), in_order(s.face_up), s.blind) for s in shares)
            to_act = tuple(range(len(players))) if swap else ()
            return replace(state, players=players, stock=stock, swapping=swap, to_act=to_act)
        case ev.SwapSealed(seat, face_up):
            players = with_seat(state.players, seat, replace(state.players[seat], sealed=face_up))
            return replace(state, players=players, to_act=tuple(s for s in state.to_act if s != seat))
        case ev.SwapsShown(chosen):
            return replace(state, players=tuple(map(_swapped, state.players, chosen)), swapping=False)
        case ev.TurnedUp(card):
            return replace(state, pile=(card,), stock=state.stock[1:])
        case ev.Opened(seat, lead_lowest):
            return replace(state, to_act=(seat,), lead_lowest=lead_lowest)
        case ev.SetUp():
            return replace(state, **{name: value for name, value in asdict(event).items() if name != "deck"})


def _played(state: State, event: ev.Played) -> State:
    seat, cards = event.seat, event.cards
    player = state.players[seat]
    if event.zone == "hand":
        player = replace(player, hand=without(player.hand, cards), known=without(player.known, cards))
    else:
        player = replace(player, face_up=without(player.face_up, cards))
    players = with_seat(state.players, seat, player)
    return replace(state, players=players, pile=state.pile + cards, laid_by=seat, drawn=(), lead_lowest=False)


def _flipped(state: State, event: ev.Flipped) -> State:
    state = replace(state, pile=(*state.pile, event.card), laid_by=event.seat, drawn=())
    if event.slot is None:
        return replace(state, stock=state.stock[1:])
    player = state.players[event.seat]
    blind = tuple(None if slot == event.slot else card for slot, card in enumerate(player.blind))
    return replace(state, players=with_seat(state.players, event.seat, replace(player, blind=blind)))


def _attack_accepted(state: State, event: ev.AttackAccepted) -> State:
    player = _taking(state.players[event.seat], seen=event.from_pile, unseen=event.from_stock)
    pile = state.pile[len(event.from_pile) :]
    return replace(
        state,
        players=with_seat(state.players, event.seat, player),
        stock=state.stock[len(event.from_stock) :],
        pile=pile,
        laid_by=state.laid_by if pile else None,
        drawn=(),
        threat=None,
    )


def _left(state: State, seat: int) -> State:
    player = state.players[seat]
    hidden = (*without(player.hand, player.known), *filter(None, player.blind))
    return replace(
        state,
        players=with_seat(state.players, seat, PlayerState()),
        to_act=tuple(other for other in state.to_act if other != seat),
        left=(*state.left, seat),
        drawn=() if seat == state.laid_by else state.drawn,
        aside_face_up=in_order(state.aside_face_up + player.face_up),
        aside_known=state.aside_known + player.known,
        aside_hidden=state.aside_hidden + hidden,
    )


def _swapped(player: PlayerState, face_up: Cards) -> PlayerState:
    hand = in_order(without(player.hand + player.face_up, face_up))
    return replace(player, hand=hand, face_up=face_up, known=without(player.face_up, face_up), sealed=None)


def _taking(player: PlayerState, *, seen: Cards = (), unseen: Cards = ()) -> PlayerState:
    known = in_order(player.known + seen) if seen else player.known
    return replace(player, hand=in_order(player.hand + seen + unseen), known=known)


def _owing(state: State, seats: Iterable[int], turns: int) -> State:
    players = list(state.players)
    for seat in seats:
        players[seat] = replace(players[seat], owed=players[seat].owed + turns)
    return replace(state, players=tuple(players))
