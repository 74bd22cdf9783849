"""Works out what a play leads to, and the next player's chances of answering it, from the view alone."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from math import comb

from games.rules.shithead import events as ev
from games.rules.shithead.actions import Play
from games.rules.shithead.cards import Cards
from games.rules.shithead.decide import decide
from games.rules.shithead.evolve import evolve
from games.rules.shithead.fit import demand_of, is_any_time, playable_ranks
from games.rules.shithead.unseen import state_behind, unseen_cards
from games.rules.shithead.view import View


class Outlook:
    """What follows once the viewer lays these cards. Each unseen card is equally likely to be anywhere."""

    def __init__(self, view: View, cards: Cards) -> None:
        assert view.seat is not None
        self.view, self.cards = view, cards
        before = state_behind(view)
        events = decide(before, view.seat, Play(cards))
        self._after = after = reduce(evolve, events, before)
        self.goes_out = view.seat in after.out
        self.burns = any(isinstance(event, ev.Burnt) for event in events)
        self.pile, self.threat = after.pile, after.threat
        self.turn = after.to_act[0] if after.to_act else None
        self.keeps_turn = self.turn == view.seat

    @property
    def rivals_cards(self) -> int:
        """Return how many cards the next player has in all."""
        assert self.turn is not None
        return self._after.players[self.turn].cards_left

    def stuck(self) -> float:
        """Return the chance that the next player can lay nothing, or flips a card that does not fit."""
        return self._holds_none(self._fits)

    def without_ordinary_card(self) -> float:
        return self._holds_none(lambda rank: self._fits(rank) and not is_any_time(self.view.rules, rank))

    def rival_goes_out(self) -> float:
        """Return the chance that the next player can lay all the cards that they have left at once."""
        known, hidden = self._rivals_choice()
        if len(known) + hidden < self.rivals_cards:
            return 0.0
        unseen = Counter(card[0] for card in unseen_cards(self.view))
        ranks = {card[0] for card in known} or unseen.keys()
        if known and len(ranks) > 1:
            return 0.0
        return sum(comb(unseen[rank], hidden) for rank in ranks if self._fits(rank)) / comb(
            unseen.total(), hidden
        )

    def _rivals_choice(self) -> tuple[Cards, int]:
        """Return the cards that the next player is known to play from, and how many more they play from."""
        assert self.turn is not None
        player = self.view.players[self.turn]
        if player.hand_count:
            return player.known, player.hand_count - len(player.known)
        return player.face_up, int(not player.face_up and not self.threat)  # no blind card answers a threat

    def _holds_none(self, wanted: Callable[[str], bool]) -> float:
        known, hidden = self._rivals_choice()
        if any(wanted(card[0]) for card in known):
            return 0.0
        unseen = unseen_cards(self.view)
        return comb(sum(not wanted(card[0]) for card in unseen), hidden) / comb(len(unseen), hidden)

    def _fits(self, rank: str) -> bool:
        rules = self.view.rules
        return bool(
            playable_ranks(rules, (rank,), demand_of(rules, self.pile), self.threat, lead_lowest=False)
        )
