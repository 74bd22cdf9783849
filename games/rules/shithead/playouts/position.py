"""Converts a `Guess` and its first moves into the arrays that the playout loop works on."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from games.rules.shithead.guess import Guess
from games.rules.shithead.model import BURNING_RUN, STALEMATE_ACTIONS
from games.rules.shithead.playouts import loop
from games.rules.shithead.playouts.known_rules import require_known_rules
from games.rules.shithead.playouts.loop import NONE, SEAT
from games.rules.shithead.playouts.moves import ANY_MOVE, FORCE, PASS

# Places are indexed by [move, deal, seat]. They count from 1 among those who were still in, and are 0 for the
# rest.
Places = NDArray[np.int8]
Policies = NDArray[np.uint8]  # see `loop.Workspace.policies`

_POWERS = {
    "burn": loop.BURN,
    "reverse": loop.REVERSE,
    "wild_reverse": loop.REVERSE,
    "reset_again": loop.AGAIN,
    "skip": loop.SKIP,
    "miss": loop.MISS,
    "dump": loop.DUMP,
    "attack": loop.ATTACK,
}
_OPENINGS = {
    "flip": loop.TURN_UP,
    "lowest_holder": loop.LOWEST_IN_HAND,
    "lowest_face_up": loop.LOWEST_FACE_UP,
}
_PLAIN_MOVES = {ANY_MOVE: loop.FREE, PASS: loop.TAKE, FORCE: loop.FORCE}


class PlayoutPosition:
    """A position that is ready to be played out.

    A move is a number from `moves.first_move`. Play goes on until the place of seat `until` is settled or, if
    that is None, until anyone goes out.
    """

    def __init__(self, guess: Guess) -> None:
        require_known_rules(guess.view.rules)
        self._guess = guess
        layout = guess.layout
        self._kinds: list[int] = []  # the cards of each kind, as bits
        for rank in dict.fromkeys(layout.rank_at[1:]):
            colours = (~layout.red, layout.red) if rank.power == "attack" else (rank.cards,)
            self._kinds += [rank.cards & colour for colour in colours]
        self._rules, self._start = self._read_rules(), self._read_view()
        self._unseen = list(self._kinds_of(sum(guess.unseen)))

    def play_at_random(
        self,
        moves: Sequence[int],
        deals: int,
        policies: Policies,
        until: int | None,
        generator: np.random.Generator,
        result: int = loop.PLACE,
    ) -> tuple[Places, int]:
        """Play each move on the same random deals. Return that result, and the number of steps taken."""
        draws = generator.integers(1 << loop.DRAW_BITS, size=(deals, len(self._unseen) + 1), dtype=np.int32)
        return self._play(moves, self._unseen, draws, policies, until, shuffled=True, result=result)

    def _play(
        self,
        moves: Sequence[int],
        deal: Sequence[int],
        draws: NDArray[np.int32],
        policies: Policies,
        until: int | None,
        *,
        shuffled: bool,
        result: int,
    ) -> tuple[Places, int]:
        work = loop.Workspace(
            deal=_small_numbers(deal),
            policies=policies.data,
            until=NONE if until is None else until * SEAT,
            shuffled=shuffled,
            result=result,
            seats=np.empty(len(self._start.seats), np.int32).data,
            pile=np.empty(self._guess.layout.everything.bit_count() + 1, np.uint8).data,
        )
        places = np.empty((len(moves), len(draws), len(self._guess.hands)), np.int8)
        numbers = np.array([self._read_move(move) for move in moves], np.int64)
        return places, loop.play_out_deals(
            self._rules, self._start, work, numbers.data, draws.data, places.data
        )

    def _read_rules(self) -> loop.PackedRules:
        layout, rules = self._guess.layout, self._guess.view.rules
        ranks = [layout.rank_at[cards.bit_length()] for cards in self._kinds]
        powers = [
            loop.CANCEL if rank.attack and cards & layout.red else _POWERS.get(rank.power or "", loop.PLAIN)
            for rank, cards in zip(ranks, self._kinds, strict=True)
        ]
        ordinary = self._set_of(layout.ordinary)
        return loop.PackedRules(
            allows=_numbers(self._set_of(rank.allows) for rank in ranks),
            rank=_numbers(self._set_of(rank.cards) for rank in ranks),
            power=_numbers(powers),
            answers=_numbers(self._set_of(layout.answers.get(rank.power or "", 0)) for rank in ranks),
            threat=_numbers(rank.attack or 1 for rank in ranks),
            ordinary=ordinary,
            ways_out=sum(1 << kind for kind, power in enumerate(powers) if power in (loop.BURN, loop.DUMP)),
            high=ordinary.bit_length() - loop.HIGH,
            highest=ordinary.bit_length() - loop.HIGHEST,
            hand_size=rules.hand_size,
            burning_run=BURNING_RUN,
            stalemate=STALEMATE_ACTIONS,
            in_a_row=rules.four_of_a_kind == "in_a_row",
            goes_back=rules.after_pickup == "previous",
            with_card=rules.face_up_pickup == "with_card",
            jump_in=rules.jump_in,
            add_drawn=rules.add_drawn,
            opening=_OPENINGS.get(rules.opening, loop.FIRST_SEAT),
        )

    def _read_view(self) -> loop.Start:
        guess, view = self._guess, self._guess.view
        seats = np.array([self._read_seat(seat) for seat in range(len(view.players))], np.int32)
        circle = [seat for seat, player in enumerate(view.players) if player.is_in][:: view.direction]
        for index, seat in enumerate(circle):
            seats[circle[index - 1], loop.AFTER], seats[seat, loop.BEFORE] = (
                seat * SEAT,
                circle[index - 1] * SEAT,
            )
        dealt = seats[:, loop.HIDDEN].sum() + seats[:, loop.BLIND].cumsum()
        seats[:, loop.BLIND_AT] = dealt - seats[:, loop.BLIND]
        swapping = view.phase == "swap"
        return loop.Start(
            seats=seats.ravel().data,
            pile=_small_numbers(kind for card in guess.pile for kind in self._kinds_of(card)),
            pile_size=len(guess.pile),
            stock_from=int(dealt[-1]),
            stock_to=int(dealt[-1]) + view.stock_count,
            turn=SEAT * guess.mover,
            playing=len(circle),
            laid_by=NONE if view.laid_by is None else view.laid_by * SEAT,
            threat=view.threat.total if view.threat else 0,
            threat_kind=next(self._kinds_of(guess.layout.answers[view.threat.kind])) if view.threat else 0,
            deadline=view.stalemate_in,
            swapping=swapping,
            lead_lowest=view.rules.opens_with_lowest if swapping else view.lead_lowest,
        )

    def _read_seat(self, seat: int) -> list[int]:
        guess, numbers = self._guess, [0] * SEAT
        player, hand, face_up = guess.view.players[seat], guess.hands[seat], guess.face_up[seat]
        numbers[loop.HIDDEN] = player.hand_count - hand.bit_count()
        if player.sealed:
            chosen = guess.layout.pick(player.sealed, hand | face_up)
            hand, face_up = (hand | face_up) ^ chosen, chosen
        for zone, cards in ((loop.HAND, hand), (loop.FACE_UP, face_up)):
            numbers[zone : zone + len(self._kinds)] = [(cards & alike).bit_count() for alike in self._kinds]
            numbers[zone + loop.SET], numbers[zone + loop.SIZE] = self._set_of(cards), cards.bit_count()
        numbers[loop.BLIND], numbers[loop.OWED] = len(player.blind), player.owed
        numbers[loop.TO_SWAP] = player.is_in and not player.sealed
        return numbers

    def _read_move(self, move: int) -> Sequence[int]:
        if move in _PLAIN_MOVES:
            return _PLAIN_MOVES[move], NONE, 0, 0
        if move < 0:
            return loop.TAKE, *self._kinds_of(FORCE - move), 0, 0
        kinds = list(self._kinds_of(move))
        if self._start.swapping:
            return loop.SWAP, sum(kind << loop.KIND_BITS * index for index, kind in enumerate(kinds)), 0, 0
        return loop.LAY, kinds[0], kinds.count(kinds[0]), kinds.count(kinds[0] + 1)

    def _kinds_of(self, cards: int) -> Iterator[int]:
        """Yield the kind of each of these cards."""
        for kind, alike in enumerate(self._kinds):
            yield from [kind] * (cards & alike).bit_count()

    def _set_of(self, cards: int) -> int:
        return sum(1 << kind for kind, alike in enumerate(self._kinds) if cards & alike)


def _numbers(values: Iterable[int]) -> memoryview:
    """Pack the values in a memoryview. Uncompiled code reads plain integers from it, which beat NumPy's."""
    return np.fromiter(values, np.int32).data


def _small_numbers(values: Iterable[int]) -> memoryview:
    return np.fromiter(values, np.uint8).data
