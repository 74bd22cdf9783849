"""The redeal test: change what a viewer has not seen, and nothing that reaches them may change.

A game's `redeal` says what is hidden, and its views are held to that. Its events are then held to its
views: two courses of play that leave a viewer the same view must have shown them the same events.
"""

from msgspec.structs import replace

from games.engine import referee
from games.engine.chance import SeededChance
from games.engine.contract import Reveal
from games.engine.witness import observe
from tests.conformance.invariants import attempt, cards_are_conserved, require


def view_survives_a_redeal(table, viewer, rng, dealt):
    """Returns the redealt table."""
    game = table.game
    twin = replace(table, state=game.redeal(table.state, viewer, rng))
    cards_are_conserved(twin, dealt)
    view, twin_view = game.view(table.state, viewer), game.view(twin.state, viewer)
    require(view == twin_view, "secret view", "viewer", viewer, "sees", view, "and then", twin_view)
    require(game.legal(view) == game.legal(twin_view), "secret view", "the legal actions differ")
    require(game.waiting_on(table.state) == game.waiting_on(twin.state), "secret view", "the turn differs")
    return twin


def refusal_survives_a_redeal(table, twin, seat, action, seed):
    """The twin was redealt for the seat that acts."""
    outcomes = [attempt(either, seat, action, seed) for either in (table, twin)]
    reasons = [outcome if isinstance(outcome, str) else None for outcome in outcomes]
    require(reasons[0] == reasons[1], "secret refusal", action, "is answered", reasons)


def events_tell_no_more_than_views(move, other, viewer):
    """Returns whether the two moves made a test: alike to this viewer, and different underneath."""
    if isinstance(other, str) or not _alike(move, other, viewer) or _alike(move, other, Reveal.ALL):
        return False
    game = move.table.game
    seen, other_seen = (
        [_own_cards_sorted(event, viewer) for event in observe(game, either.step.events, viewer)]
        for either in (move, other)
    )
    require(seen == other_seen, "secret events", "viewer", viewer, "is told", seen, "or", other_seen)
    return True


def _own_cards_sorted(event, viewer):
    """A player sees in what order they drew, though their view keeps only the hand."""
    if getattr(event, "cards", None) and viewer is not None and getattr(event, "seat", None) == viewer:
        return replace(event, cards=tuple(sorted(event.cards)))
    return event


def _alike(move, other, viewer):
    game = move.table.game
    return game.view(move.table.state, viewer) == game.view(other.table.state, viewer)


class _TwoCardsSwapped(SeededChance):
    def __init__(self, seed, rng):
        super().__init__(seed)
        self._rng = rng

    def shuffle(self, cards):
        deck = list(super().shuffle(cards))
        first, second = self._rng.sample(range(len(deck)), 2)
        deck[first], deck[second] = deck[second], deck[first]
        return tuple(deck)


def nearly_the_same_deal(table, seed, rng):
    return referee.start(table.game, table.rules, table.players, _TwoCardsSwapped(seed, rng), table.format)
