"""The events that the log stores for ever. Each states a consequence, so a replay needs no rules."""

from typing import Literal

from msgspec import Struct

from games.engine.cards import Card
from games.engine.messages import Event
from games.rules.shithead.cards import Cards
from games.rules.shithead.model import Ending, PlayerState, Threat, ThreatKind

Zone = Literal["hand", "face_up"]
BurnCause = Literal["power", "four_of_a_kind"]
LiftCause = Literal["cancelled", "lapsed", "target_left"]


class Share(Struct, frozen=True):
    """One seat's cards, in the order dealt."""

    blind: Cards
    face_up: Cards
    hand: Cards


class Dealt(Event, frozen=True, tag="dealt"):
    shares: tuple[Share, ...]
    stock: Cards
    swap: bool  # everyone now chooses their face-up cards


class SwapSealed(Event, frozen=True, tag="swap_sealed"):
    seat: int
    face_up: Cards


class SwapsShown(Event, frozen=True, tag="swaps_shown"):
    face_up: tuple[Cards, ...]


class TurnedUp(Event, frozen=True, tag="turned_up"):
    """The top card of the stock starts the pile."""

    card: Card


class Opened(Event, frozen=True, tag="opened"):
    seat: int
    lead_lowest: bool


class Played(Event, frozen=True, tag="played", omit_defaults=True):
    seat: int
    cards: Cards
    zone: Zone
    out_of_turn: bool = False


class Flipped(Event, frozen=True, tag="flipped"):
    """A blind card, or with no slot the top card of the stock, lands on the pile whether or not it fits."""

    seat: int
    slot: int | None
    card: Card
    fits: bool


class Drew(Event, frozen=True, tag="drew"):
    seat: int
    cards: Cards


class PickedUp(Event, frozen=True, tag="picked_up"):
    """The pile goes to that seat, and nobody owes turns any more."""

    seat: int
    cards: Cards


class TookFaceUp(Event, frozen=True, tag="took_face_up"):
    """A face-up card goes into the seat's hand, together with the pile that it then picks up."""

    seat: int
    card: Card


class Burnt(Event, frozen=True, tag="burnt"):
    """The pile leaves the game, and any threat ends."""

    seat: int
    cards: Cards
    cause: BurnCause


class Reversed(Event, frozen=True, tag="reversed"):
    direction: int


class Skipped(Event, frozen=True, tag="skipped"):
    """Each of these seats owes one more turn."""

    seats: tuple[int, ...]


class Threatened(Event, frozen=True, tag="threatened"):
    seat: int
    kind: ThreatKind
    total: int


class ThreatLifted(Event, frozen=True, tag="threat_lifted"):
    cause: LiftCause


class MissAccepted(Event, frozen=True, tag="miss_accepted"):
    seat: int
    owed: int  # the turns to miss, not counting the one just spent


class AttackAccepted(Event, frozen=True, tag="attack_accepted"):
    seat: int
    from_stock: Cards
    from_pile: Cards


class DumpAccepted(Event, frozen=True, tag="dump_accepted"):
    """These cards are burnt out of the pile. The seat then picks up the rest."""

    seat: int
    burnt: Cards


class Left(Event, frozen=True, tag="left"):
    """The seat has forfeited, and its cards are set aside."""

    seat: int


class WentOut(Event, frozen=True, tag="went_out"):
    seat: int
    place: int


class SatOut(Event, frozen=True, tag="sat_out"):
    """The seat owes one turn fewer."""

    seat: int


class TurnBegan(Event, frozen=True, tag="turn_began"):
    seat: int
    idle: int


class Finished(Event, frozen=True, tag="finished"):
    ending: Ending


class SetUp(Event, frozen=True, tag="set_up"):
    """The match starts from a position, with seat 0 to act. `deck` is the shuffle of the unseen cards.

    This event stores `PlayerState` and `Threat`, so their fields must keep their names too.
    """

    deck: Cards
    players: tuple[PlayerState, ...]
    stock: Cards
    pile: Cards
    burnt: Cards
    swapping: bool
    to_act: tuple[int, ...]
    lead_lowest: bool
    laid_by: int | None
    threat: Threat | None
    out: tuple[int, ...]
    left: tuple[int, ...]
    aside_hidden: Cards


AnyEvent = (
    SetUp
    | Dealt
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
    | Skipped
    | Threatened
    | ThreatLifted
    | MissAccepted
    | AttackAccepted
    | WentOut
    | SatOut
    | TurnBegan
    | Finished
    | TookFaceUp
    | DumpAccepted
    | Left
)
