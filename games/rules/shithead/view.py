"""Builds the view: the part of the state that one viewer may know."""

from typing import Literal

from msgspec import Struct

from games.engine.cards import PACK, Card
from games.engine.contract import Reveal, Viewer
from games.rules.shithead.cards import Cards, in_order, is_black
from games.rules.shithead.fit import ANY_TIME_POWERS, Demand, demand_of, is_barred
from games.rules.shithead.model import STALEMATE_ACTIONS, State, Threat
from games.rules.shithead.options import ATTACKS, Power, Rules

# These list the cards that attack and that cancel, for each value of the `attack` option.
_ATTACKING = {key: tuple(c for c in PACK if c[0] in ranks and is_black(c)) for key, ranks in ATTACKS.items()}
_CANCELLING = {
    key: tuple(c for c in PACK if c[0] in ranks and not is_black(c)) for key, ranks in ATTACKS.items()
}


class PlayerView(Struct, frozen=True):
    hand: Cards | None  # None unless the viewer may see it
    hand_count: int
    known: Cards  # the cards in that hand that everyone saw go there, unless the rules hide them
    face_up: Cards
    blind: tuple[int, ...]  # the slots that still hold a card
    owed: int
    place: int | None  # None until the seat has gone out
    sealed: Cards | None  # the viewer's own choice in the swap, until all are in
    left: bool  # the seat forfeited, and its cards are set aside

    @property
    def is_in(self) -> bool:
        return self.place is None and not self.left


class Secrets(Struct, frozen=True):
    """The cards that no seat sees during play. Only the replay of a finished match shows them."""

    blind: tuple[tuple[Card | None, ...], ...]  # by seat and slot
    stock: Cards
    aside: Cards  # the hidden cards of seats that left


class View(Struct, frozen=True):
    rules: Rules
    seat: int | None
    phase: Literal["swap", "play", "over"]
    to_act: tuple[int, ...]
    players: tuple[PlayerView, ...]
    stock_count: int
    pile: Cards  # bottom first
    burnt: Cards
    demand: Demand | None
    threat: Threat | None
    direction: int
    lead_lowest: bool
    laid_by: int | None
    stalemate_in: int
    secrets: Secrets | None
    any_time: tuple[str, ...]  # the ranks that go on anything
    attacking: Cards  # the cards that attack
    cancelling: Cards  # the cards that cancel an attack
    powers: dict[str, Power]  # by rank, including the jokers
    barred: tuple[str, ...]  # the ranks in `any_time` that do not go on this pile
    aside: Cards  # the cards of seats that left, as far as everyone had seen them
    aside_hidden: int  # how many more cards those seats had
    drawn: Cards  # under `add_drawn`, what the viewer drew, if their play was the latest action

    @property
    def me(self) -> PlayerView:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def held(self) -> Cards:
        """Return the cards that the viewer now plays from. There are none when they play blind."""
        me = self.me
        return me.hand or me.face_up


def view_of(state: State, viewer: Viewer) -> View:
    everything = viewer is Reveal.ALL
    rules, demand = state.rules, demand_of(state.rules, state.pile)
    powers, remembered = rules.all_powers, rules.picked_up == "shown"
    aside, unlisted = state.aside_face_up, state.aside_hidden
    if state.left:
        known = state.aside_known
        aside, unlisted = (in_order(aside + known), unlisted) if remembered else (aside, known + unlisted)
    players = [
        PlayerView(
            hand=player.hand if everything or seat == viewer else None,
            hand_count=len(player.hand),
            known=player.known if remembered else (),
            face_up=player.face_up,
            blind=tuple([slot for slot, card in enumerate(player.blind) if card]),
            owed=player.owed,
            place=state.out.index(seat) + 1 if seat in state.out else None,
            sealed=player.sealed if everything or seat == viewer else None,
            left=seat in state.left,
        )
        for seat, player in enumerate(state.players)
    ]
    return View(
        rules=rules,
        seat=viewer if isinstance(viewer, int) else None,
        phase="swap" if state.swapping else "over" if state.ending else "play",
        to_act=state.to_act,
        players=tuple(players),
        stock_count=len(state.stock),
        pile=state.pile,
        burnt=state.burnt,
        demand=demand,
        threat=state.threat,
        direction=state.direction,
        lead_lowest=state.lead_lowest,
        laid_by=state.laid_by,
        stalemate_in=0 if state.ending == "stalemate" else STALEMATE_ACTIONS - state.idle,
        secrets=Secrets(tuple(p.blind for p in state.players), state.stock, unlisted) if everything else None,
        any_time=tuple([rank for rank, power in powers.items() if power in ANY_TIME_POWERS]),
        attacking=_ATTACKING[rules.attack],
        cancelling=_CANCELLING[rules.attack],
        powers=powers,
        barred=tuple([rank for rank in powers if is_barred(rules, demand, rank)])
        if demand and demand.lower
        else (),
        aside=aside,
        aside_hidden=len(unlisted),
        drawn=state.drawn if rules.add_drawn and viewer is not None and viewer == state.laid_by else (),
    )
