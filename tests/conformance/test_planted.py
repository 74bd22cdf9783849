"""Leaks and rules bugs, planted in the real games. The suite must catch each, for the right reason."""

from datetime import timedelta
from itertools import count

import pytest
from msgspec.structs import replace

from games.engine.contract import Reveal
from games.engine.errors import IllegalAction
from games.engine.match_state import replay
from games.matches.presenters.frames import frame_for
from games.rules.mia.game import Mia
from games.rules.shithead import events as shithead_events, seen as shithead_seen
from games.rules.shithead.actions import Flip, PickUp, Play
from games.rules.shithead.game import Shithead
from games.rules.tenthousand.actions import Keep
from games.rules.tenthousand.game import GAME as TEN_THOUSAND
from tests.conformance import on_the_site, secrecy, soak
from tests.conformance.invariants import Violation, attempt
from tests.conformance.trial import Trial

TenThousand = type(TEN_THOUSAND)


class SpectatorsSeeUnderTheCup(Mia):
    caught_by = "secret view"

    def view(self, state, viewer):
        return super().view(state, Reveal.ALL if viewer is None else viewer)


class RollsAreAnnouncedToAll(Mia):
    caught_by = "secret events"

    def observe(self, event, viewer):
        return super().observe(event, Reveal.ALL)


class DrawnCardsAreShown(Shithead):
    caught_by = "secret events"

    def observe(self, event, viewer):
        return super().observe(event, Reveal.ALL if isinstance(event, shithead_events.Drew) else viewer)


class TheDealShowsTheStock(Shithead):
    caught_by = "secret events"

    def observe(self, event, viewer):
        if isinstance(event, shithead_events.Dealt):
            return shithead_seen.Drew(0, len(event.stock), event.stock)
        return super().observe(event, viewer)


class SealedSwapsAreShown(Shithead):
    caught_by = "secret events"

    def observe(self, event, viewer):
        if isinstance(event, shithead_events.SwapSealed):
            return shithead_seen.SwapsShown((event.face_up,))
        return super().observe(event, viewer)


class ARefusalNamesTheNextCard(Shithead):
    caught_by = "secret refusal"

    def decide(self, state, seat, action, chance):
        try:
            return super().decide(state, seat, action, chance)
        except IllegalAction:
            raise IllegalAction(f"You would have drawn {state.stock[:1]}.") from None


class BotsWaitOnlyIfSomeoneCouldJump(Shithead):
    caught_by = "secret pause"

    def is_interruptible(self, state):
        return any(self.out_of_turn(self.view(state, seat)) for seat in range(len(state.players)))


class TheViewNamesWhoCouldJump(Shithead):
    caught_by = "secret view"

    def view(self, state, viewer):
        plain = super().view
        ready = [seat for seat in range(len(state.players)) if self.out_of_turn(plain(state, seat))]
        return replace(plain(state, viewer), laid_by=ready[0]) if ready else plain(state, viewer)


class EveryoneSeesWhatWasDrawn(Shithead):
    caught_by = "secret view"

    def view(self, state, viewer):
        view = super().view(state, viewer)
        return replace(view, drawn=state.drawn) if viewer is None else view


class AJumpKeepsEveryPrompt(Shithead):
    caught_by = "out of turn"

    def interrupts(self, event):
        return False


class BurntCardsVanish(Shithead):
    caught_by = "cards"

    def evolve(self, state, event):
        return replace(super().evolve(state, event), burnt=())


class ACardMayBeListedTwice(Shithead):
    caught_by = "unlisted"

    def decide(self, state, seat, action, chance):
        if isinstance(action, Play) and len(action.cards) == 2 and action.cards[0] == action.cards[1]:
            held = state.players[seat].hand.count(action.cards[0])
            action = Play(action.cards[:1]) if held == 1 else action
        return super().decide(state, seat, action, chance)


class PickingUpIsAlwaysOffered(Shithead):
    caught_by = "listed"

    def legal(self, view):
        listed = super().legal(view)
        return listed and [*listed, PickUp()]


class BlindPlayersAreOfferedNothing(Shithead):
    caught_by = "progress"

    def legal(self, view):
        return [action for action in super().legal(view) if not isinstance(action, Flip)]


class BankingIsNeverOffered(TenThousand):
    caught_by = "unlisted"

    def legal(self, view):
        return [action for action in super().legal(view) if getattr(action, "then", None) != "bank"]


class TheDefaultBanksBelowTheMinimum(TenThousand):
    caught_by = "default"

    def default_action(self, view):
        action = super().default_action(view)
        return replace(action, then="bank") if isinstance(action, Keep) else action


class DiceAreThrownBeforeARefusal(TenThousand):
    caught_by = "refusals"

    def decide(self, state, seat, action, chance):
        try:
            return super().decide(state, seat, action, chance)
        except IllegalAction:
            chance.roll(1)
            raise


class BookkeepingHasAMindOfItsOwn(Mia):
    caught_by = "replay"
    calls = count()

    def evolve(self, state, event):
        return replace(super().evolve(state, event), round=next(self.calls))


class NobodyComesFirst(TenThousand):
    caught_by = "places"

    def standings(self, state):
        places = super().standings(state)
        return tuple(2 if place == 1 else place for place in places)


PLANTED = [
    planted
    for game in (Mia, Shithead, TenThousand)
    for planted in game.__subclasses__()
    if planted.__module__ == __name__
]


def play_until_caught(game):
    for number in range(40):
        Trial(game, number).run()


@pytest.mark.parametrize("planted", PLANTED)
def test_a_planted_fault_is_caught(planted):
    with pytest.raises(Violation) as caught:
        play_until_caught(planted())
    assert caught.value.invariant == planted.caught_by


def test_a_frame_that_shows_who_could_jump_is_caught(monkeypatch):
    def leaky_frame(snapshot, user_id, language):
        frame = frame_for(snapshot, user_id, language)
        if any(map(snapshot.out_of_turn, range(len(frame.players)))):
            frame.deadline += timedelta(seconds=2)
        return frame

    monkeypatch.setattr(on_the_site, "frame_for", leaky_frame)
    with pytest.raises(Violation) as caught:
        play_until_caught(Shithead())
    assert caught.value.invariant == "secret frame"


def draws_of_two(game):
    for trial in (Trial(game, number, depth=0) for number in count()):
        trial.run()
        for match, step in zip(replay(game, trial.steps), trial.steps[1:], strict=False):
            drawn = [event.cards for event in step.events if isinstance(event, shithead_events.Drew)]
            if drawn and len(set(drawn[0])) > 1:
                yield match, step


def test_the_order_of_a_players_own_draw_is_no_secret_from_them():
    match, step = next(draws_of_two(Shithead()))
    first, second, *rest, last_but_one, last = match.state.stock
    stock = (second, first, *rest, last, last_but_one)  # with the same cards left, nothing is compared
    twin = replace(match, state=replace(match.state, stock=stock))
    move, other = (attempt(either, step.seat, step.action, bytes(32)) for either in (match, twin))
    assert move.step.events != other.step.events
    assert secrecy.events_tell_no_more_than_views(move, other, step.seat)


def test_a_soak_counts_its_failures_and_says_how_to_repeat_them(capsys):
    totals = soak.soak([BookkeepingHasAMindOfItsOwn(), TEN_THOUSAND], range(4), depth=0)
    assert (totals["mia"]["failures"], totals["tenthousand"]["failures"]) == (2, 0)
    assert "In Trial(mia, 2)" in capsys.readouterr().err
