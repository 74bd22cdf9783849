"""Turns each event into what one viewer saw of it. `cards` is None if that viewer saw only their backs."""

from typing import Annotated

from msgspec import Meta

from games.engine.cards import Card
from games.engine.contract import Viewer, sees
from games.engine.messages import Seen
from games.rules.shithead import events as ev
from games.rules.shithead.cards import Cards
from games.rules.shithead.model import Ending, ThreatKind


class Dealt(Seen, frozen=True, tag="dealt"):
    swap: bool


class SwapSealed(Seen, frozen=True, tag="swap_sealed"):
    seat: int


class SwapsShown(Seen, frozen=True, tag="swaps_shown"):
    face_up: tuple[Cards, ...]


class TurnedUp(Seen, frozen=True, tag="turned_up"):
    card: Card


class Opened(Seen, frozen=True, tag="opened"):
    seat: int


class Played(Seen, frozen=True, tag="played", omit_defaults=True):
    seat: int
    cards: Cards
    zone: ev.Zone
    out_of_turn: Annotated[bool, Meta(extra_json_schema={"omitted_if_default": True})] = False


class Flipped(Seen, frozen=True, tag="flipped"):
    seat: int
    slot: int | None
    card: Card
    fits: bool


class Drew(Seen, frozen=True, tag="drew"):
    seat: int
    count: int
    cards: Cards | None


class PickedUp(Seen, frozen=True, tag="picked_up"):
    seat: int
    cards: Cards


class Burnt(Seen, frozen=True, tag="burnt"):
    seat: int
    cards: Cards
    cause: ev.BurnCause


class Reversed(Seen, frozen=True, tag="reversed"):
    direction: int


class Threatened(Seen, frozen=True, tag="threatened"):
    seat: int
    kind: ThreatKind
    total: int


class ThreatLifted(Seen, frozen=True, tag="threat_lifted"):
    cause: ev.LiftCause


class MissAccepted(Seen, frozen=True, tag="miss_accepted"):
    seat: int
    turns: int


class AttackAccepted(Seen, frozen=True, tag="attack_accepted"):
    seat: int
    count: int  # how many came from the stock; `cards` lists them
    cards: Cards | None
    from_pile: Cards


class DumpAccepted(Seen, frozen=True, tag="dump_accepted"):
    seat: int
    burnt: Cards


class TookFaceUp(Seen, frozen=True, tag="took_face_up"):
    seat: int
    card: Card


class Left(Seen, frozen=True, tag="left"):
    seat: int


class WentOut(Seen, frozen=True, tag="went_out"):
    seat: int
    place: int


class SatOut(Seen, frozen=True, tag="sat_out"):
    seat: int


class Finished(Seen, frozen=True, tag="finished"):
    ending: Ending


AnySeen = (
    Dealt
    | SwapSealed
    | SwapsShown
    | TurnedUp
    | Opened
    | Played
    | Flipped
    | Drew
    | PickedUp
    | Burnt
    | Reversed
    | Threatened
    | ThreatLifted
    | MissAccepted
    | AttackAccepted
    | WentOut
    | SatOut
    | Finished
    | DumpAccepted
    | TookFaceUp
    | Left
)


def observe(event: ev.AnyEvent, viewer: Viewer) -> AnySeen | None:
    match event:  # the commonest cases come first, for speed
        case ev.TurnBegan() | ev.Skipped():  # the view shows the turn and who owes any
            return None
        case ev.Played():
            return Played(event.seat, event.cards, event.zone, event.out_of_turn)
        case ev.Drew(seat, cards):
            return Drew(seat, len(cards), cards if sees(viewer, seat) else None)
        case ev.PickedUp(seat, cards):
            return PickedUp(seat, cards) if cards else None  # a dump may leave nothing to take
        case ev.Burnt(seat, cards, cause):
            return Burnt(seat, cards, cause)
        case ev.Flipped(seat, slot, card, fits):
            return Flipped(seat, slot, card, fits)
        case ev.Reversed(direction):
            return Reversed(direction)
        case ev.SatOut(seat):
            return SatOut(seat)
        case ev.Threatened(seat, kind, total):
            return Threatened(seat, kind, total)
        case ev.ThreatLifted(why):
            return ThreatLifted(why)
        case ev.MissAccepted(seat, owed):
            return MissAccepted(seat, owed + 1)
        case ev.AttackAccepted(seat, from_stock, from_pile):
            return AttackAccepted(
                seat, len(from_stock), from_stock if sees(viewer, seat) else None, from_pile
            )
        case ev.DumpAccepted(seat, burnt):
            return DumpAccepted(seat, burnt)
        case ev.TookFaceUp(seat, card):
            return TookFaceUp(seat, card)
        case ev.Left(seat):
            return Left(seat)
        case ev.WentOut(seat, place):
            return WentOut(seat, place)
        case ev.Finished(ending):
            return Finished(ending)
        case ev.Dealt():
            return Dealt(event.swap)
        case ev.SwapSealed():
            return SwapSealed(event.seat)
        case ev.SwapsShown(face_up):
            return SwapsShown(face_up)
        case ev.TurnedUp(card):
            return TurnedUp(card)
        case ev.Opened():
            return Opened(event.seat)
        case ev.SetUp():  # the view shows the position
            return None
