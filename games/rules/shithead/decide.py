"""Shithead's rules: this module turns a legal action into the events that follow from it."""

from games.engine.cards import Card
from games.engine.errors import IllegalAction
from games.rules.shithead import events as ev
from games.rules.shithead.actions import Accept, AnyAction, Flip, Force, JumpIn, PickUp, Play, Swap
from games.rules.shithead.cards import Cards, in_order, is_black
from games.rules.shithead.deal import finish_swap, seal_swap
from games.rules.shithead.evolve import evolve
from games.rules.shithead.fit import burn_cause, demand_of, fits, makes_four
from games.rules.shithead.legal import objection, takes_face_up
from games.rules.shithead.model import STALEMATE_ACTIONS, State, ThreatKind, in_play
from games.rules.shithead.options import ATTACKS
from games.rules.shithead.view import view_of


def decide(state: State, seat: int, action: AnyAction) -> list[ev.AnyEvent]:
    view = view_of(state, seat)
    if reason := objection(view, action):
        raise IllegalAction(reason)
    turn = _TurnBuilder(state, seat)
    match action:
        case Play(cards):
            turn.play(in_order(cards))
        case JumpIn(cards):
            turn.jump_in(in_order(cards))
        case PickUp(card):
            turn.pick_up(state.laid_by, card if takes_face_up(view) else None)
        case Flip(slot):
            card = state.players[seat].blind[slot]
            assert card is not None
            turn.flip(card, slot)
        case Force():
            turn.flip(state.stock[0], None)
        case Accept():
            turn.accept()
        case Swap(face_up):
            return seal_swap(state, seat, in_order(face_up))
    return turn.events


def leave(state: State, seat: int) -> list[ev.AnyEvent]:
    left = ev.Left(seat)
    if state.swapping:
        return [left, *finish_swap(evolve(state, left))]
    if seat not in state.to_act:
        return [left]
    turn = _TurnBuilder(evolve(state, left), seat)
    turn.abandon()
    return [left, *turn.events]


class _TurnBuilder:
    """Collects the events of one legal action, and keeps the state up to date with them."""

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.events: list[ev.AnyEvent] = []
        self.idle = state.idle + 1

    def play(self, cards: Cards) -> None:
        self._lay(cards, out_of_turn=False)
        self._resolve(cards)

    def jump_in(self, cards: Cards) -> None:
        self._lay(cards, out_of_turn=True)
        if makes_four(self.state.rules, self.state.pile, cards):
            self._add(ev.Burnt(self.seat, self.state.pile, "four_of_a_kind"), progress=True)
            self._draw_and_end(self.seat)
        else:
            self._draw_and_end(self.state.to_act[0])

    def flip(self, card: Card, slot: int | None) -> None:
        rules, laid_by = self.state.rules, self.state.laid_by
        lucky = fits(rules, demand_of(rules, self.state.pile), card[0])
        self._add(ev.Flipped(self.seat, slot, card, lucky), progress=True)
        if lucky:
            self._resolve((card,))
        else:
            self.pick_up(laid_by)

    def pick_up(self, laid_by: int | None, face_up: Card | None = None) -> None:
        if face_up:
            self._add(ev.TookFaceUp(self.seat, face_up), progress=True)
        self._add(ev.PickedUp(self.seat, self.state.pile))
        back = (
            self.state.rules.after_pickup == "previous"
            and laid_by != self.seat
            and laid_by in in_play(self.state)
        )
        self._end(laid_by if back else None)

    def accept(self) -> None:
        threat = self.state.threat
        assert threat is not None
        if threat.kind == "dump":
            dumps = tuple(card for card in self.state.pile if self.state.rules.power_of(card[0]) == "dump")
            self._add(ev.DumpAccepted(self.seat, dumps), progress=True)
            self.pick_up(self.state.laid_by)
            return
        if threat.kind == "miss":
            self._add(ev.MissAccepted(self.seat, threat.total - 1))
        else:
            from_stock = self.state.stock[: threat.total]
            from_pile = self.state.pile[: threat.total - len(from_stock)]
            self._add(ev.AttackAccepted(self.seat, from_stock, from_pile), progress=bool(from_stock))
        self._end()

    def abandon(self) -> None:
        """End the turn of a seat that has left. Leaving is not an action, so the stalemate count stays."""
        self.idle = self.state.idle
        if self.state.threat:
            self._add(ev.ThreatLifted("target_left"))
        self._end()

    def _lay(self, cards: Cards, *, out_of_turn: bool) -> None:
        zone: ev.Zone = "hand" if self.state.players[self.seat].hand else "face_up"
        self._add(ev.Played(self.seat, cards, zone, out_of_turn), progress=zone == "face_up")

    def _resolve(self, cards: Cards) -> None:
        """Add all the events that follow once these cards are on the pile."""
        cause = burn_cause(self.state.rules, self.state.pile, cards)
        if cause:
            self._add(ev.Burnt(self.seat, self.state.pile, cause), progress=True)
        else:
            self._use_power(cards)
        again = cause or self.state.rules.power_of(cards[0][0]) == "reset_again"
        self._draw_and_end(self.seat if again else None)

    def _draw_and_end(self, leader: int | None) -> None:
        short = self.state.rules.hand_size - len(self.state.players[self.seat].hand)
        if short > 0 and self.state.stock:
            self._add(ev.Drew(self.seat, self.state.stock[:short]), progress=True)
        if self.state.players[self.seat].cards_left:
            self._end(leader)
        else:
            self._add(ev.WentOut(self.seat, len(self.state.out) + 1), progress=True)
            self._end()

    def _use_power(self, cards: Cards) -> None:
        state, rank = self.state, cards[0][0]
        power = state.rules.power_of(rank)
        if power in ("reverse", "wild_reverse"):
            if len(in_play(state)) > 2:
                self._add(ev.Reversed(-state.direction))
        elif power == "skip":
            following = [self._after(self.seat)]
            while len(following) < min(len(cards), len(in_play(state)) - 1):
                following.append(self._after(following[-1]))
            self._add(ev.Skipped(tuple(following)))
        elif power in ("miss", "dump"):
            self._threaten(power, len(cards))
        elif strength := ATTACKS[state.rules.attack].get(rank):
            if all(map(is_black, cards)):
                self._threaten("attack", strength * len(cards))
            elif state.threat:
                self._add(ev.ThreatLifted("cancelled"))

    def _threaten(self, kind: ThreatKind, added: int) -> None:
        standing = self.state.threat.total if self.state.threat else 0
        self._add(ev.Threatened(self.seat, kind, standing + added))

    def _end(self, leader: int | None = None) -> None:
        """Finish the game if it is over. Otherwise give the turn to `leader`, or to the next seat."""
        if len(self.state.out + self.state.left) == len(self.state.players) - 1:
            self.events.append(ev.Finished("one_left"))
        elif self.idle >= STALEMATE_ACTIONS:
            self.events.append(ev.Finished("stalemate"))
        else:
            seat = self._pass_on() if leader is None else leader
            self.events.append(ev.TurnBegan(seat, self.idle))

    def _pass_on(self) -> int:
        seat = self._after(self.seat)
        while self.state.players[seat].owed:
            self._add(ev.SatOut(seat))
            seat = self._after(seat)
        if self.state.threat and self.state.threat.by == seat:
            self._add(ev.ThreatLifted("lapsed"))
        return seat

    def _after(self, seat: int) -> int:
        """Return the next seat in the direction of play that is still in."""
        state = self.state
        while True:
            seat = (seat + state.direction) % len(state.players)
            if seat not in state.out and seat not in state.left:
                return seat

    def _add(self, event: ev.AnyEvent, *, progress: bool = False) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)
        if progress:
            self.idle = 0
