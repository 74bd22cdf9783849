"""The redeal test: change what a viewer has not seen, and nothing that reaches them may change.

A game's `redeal` says what is hidden, and its views are held to that. Its events are then held to its
views: two courses of play that leave a viewer the same view must have shown them the same events.
"""

from msgspec.structs import replace

from games.engine import referee
from games.engine.chance import SeededChance
from games.engine.contract import Reveal
from games.engine.observation import observe
from tests.conformance import on_the_site
from tests.conformance.invariants import attempt, cards_are_conserved, require


def view_survives_a_redeal(match, viewer, rng, dealt):
    """Returns the redealt table."""
    game = match.game
    twin = replace(match, state=game.redeal(match.state, viewer, rng))
    cards_are_conserved(twin, dealt)
    view, twin_view = game.view(match.state, viewer), game.view(twin.state, viewer)
    require(view == twin_view, "secret view", "viewer", viewer, "sees", view, "and then", twin_view)
    require(game.legal(view) == game.legal(twin_view), "secret view", "the legal actions differ")
    require(game.waiting_on(match.state) == game.waiting_on(twin.state), "secret view", "the turn differs")
    return twin


def who_could_jump_is_secret(match, twin, step, viewer):
    """Returns whether the redeal made a test, by changing who could play out of turn."""
    pauses = [on_the_site.bots_pause(either, step) for either in (match, twin)]
    require(pauses[0] == pauses[1], "secret pause", "a bot waits until", pauses)
    frames = [on_the_site.frame(either, step, viewer) for either in (match, twin)]
    require(frames[0] == frames[1], "secret frame", "viewer", viewer, "is sent", frames)
    return any(bool(match.out_of_turn(seat)) != bool(twin.out_of_turn(seat)) for seat in range(match.players))


def refusal_survives_a_redeal(match, twin, seat, action, seed):
    """The twin was redealt for the seat that acts."""
    outcomes = [attempt(either, seat, action, seed) for either in (match, twin)]
    reasons = [outcome if isinstance(outcome, str) else None for outcome in outcomes]
    require(reasons[0] == reasons[1], "secret refusal", action, "is answered", reasons)


def events_tell_no_more_than_views(move, other, viewer):
    """Returns whether the two moves made a test: alike to this viewer, and different underneath."""
    game = move.match_state.game
    if not game.keeps_history(move.match_state.rules):  # the views then forget what the events showed
        return False
    if isinstance(other, str) or not _alike(move, other, viewer) or _alike(move, other, Reveal.ALL):
        return False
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
    game = move.match_state.game
    return game.view(move.match_state.state, viewer) == game.view(other.match_state.state, viewer)


class _TwoCardsSwapped(SeededChance):
    def __init__(self, seed, rng):
        super().__init__(seed)
        self._rng = rng

    def shuffle(self, cards):
        deck = list(super().shuffle(cards))
        first, second = self._rng.sample(range(len(deck)), 2)
        deck[first], deck[second] = deck[second], deck[first]
        return tuple(deck)


def nearly_the_same_deal(match, seed, rng):
    return referee.start(match.game, match.rules, match.players, _TwoCardsSwapped(seed, rng), match.format)
