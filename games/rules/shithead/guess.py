"""Converts a view into bit sets, from which the playouts guess how the unseen cards lie.

Each physical card is one bit. The ranks are in the order in which the default action spends them, and
`playouts.position` numbers the loop's kinds in the same order.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from games.engine.cards import Card
from games.rules.shithead.cards import Cards, is_black
from games.rules.shithead.fit import demand_of, fits, is_any_time
from games.rules.shithead.options import ATTACKS, Rules, pack_count
from games.rules.shithead.unseen import seen_in_hand
from games.rules.shithead.view import View


class Rank(NamedTuple):
    cards: int
    allows: int  # the cards that fit on it; 0 for glass, which changes nothing
    power: str | None  # or "attack"
    attack: int


class Layout:
    """Says which bit stands for which card under these rules."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self.packs = pack_count(rules, seats)
        cards = sorted(rules.pack, key=lambda card: is_any_time(rules, card[0]))
        self.first_bit = {card: 1 << index * self.packs for index, card in enumerate(cards)}
        self.everything = self._copies(cards)
        self.red = self._copies(card for card in cards if not is_black(card))
        by_rank = {rank: tuple(alike) for rank, alike in groupby(cards, lambda card: card[0])}
        of_rank = {rank: self._copies(alike) for rank, alike in by_rank.items()}
        attacks = ATTACKS[rules.attack]
        self.ordinary = sum(of_rank[rank] for rank in by_rank if not is_any_time(rules, rank))
        self.answers = {
            kind: sum(of_rank[rank] for rank, power in rules.all_powers.items() if power == kind)
            for kind in ("miss", "dump")
        } | {"attack": sum(of_rank[rank] for rank in attacks)}
        # This list is indexed by a card's `bit_length`, which starts at 1.
        self.rank_at = [Rank(0, 0, None, 0)]
        for rank, alike in by_rank.items():
            power = "attack" if rank in attacks else rules.power_of(rank)
            demand = demand_of(rules, alike)
            allows = sum(of_rank[other] for other in by_rank if fits(rules, demand, other))
            entry = Rank(of_rank[rank], 0 if power == "glass" else allows, power, attacks.get(rank, 0))
            self.rank_at += [entry] * (len(alike) * self.packs)

    def pick(self, cards: Cards, among: int) -> int:
        """Return the bits for these cards, all of which must be in the set `among`."""
        picked = 0
        for card in cards:
            copies = among & ~picked & self._copies([card])
            picked |= copies & -copies
        return picked

    def _copies(self, cards: Iterable[Card]) -> int:
        return sum(self.first_bit[card] for card in cards) * ((1 << self.packs) - 1)


class Guess:
    """The cards whose place the viewer knows, and the unseen cards that could be anywhere else."""

    def __init__(self, view: View, mover: int | None = None) -> None:
        """`mover` makes the first move. The default is the viewer if they are to act, or else whoever is."""
        self.view = view
        mover = view.seat if mover is None else mover
        self.mover = mover if mover in view.to_act else view.to_act[0]
        self.layout = Layout(view.rules, len(view.players))
        self._placed: Counter[Card] = Counter()
        self.hands = [sum(self._place(seen_in_hand(player))) for player in view.players]
        self.face_up = [sum(self._place(player.face_up)) for player in view.players]
        self.pile = self._place(view.pile)
        self._place(view.burnt + view.aside)
        self.unseen = self._place((Counter(view.rules.pack * self.layout.packs) - self._placed).elements())

    def _place(self, cards: Iterable[Card]) -> list[int]:
        bits = []
        for card in cards:
            bits.append(self.layout.first_bit[card] << self._placed[card])
            self._placed[card] += 1
        return bits
