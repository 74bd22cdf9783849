"""Each tip is true whenever a table would show it, under random rules. The referee is the judge."""

import json
import re
import subprocess
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from games.engine import referee
from games.engine.cards import RANKS
from games.engine.chance import FixedDice
from games.rules import find_game
from games.rules.mia.actions import Announce, Call, Roll
from games.rules.shithead import events as shithead_events
from games.rules.shithead.actions import Play
from games.rules.tenthousand import events as tenthousand_events
from games.rules.tenthousand.actions import Keep
from tests.reasons.sampling import positions
from tests.reasons.shithead import may_lay
from tests.reasons.tenthousand import Throw
from tests.support.processes import ROOT

NAMES = {"10": "T", "jack": "J", "queen": "Q", "king": "K", "ace": "A", "joker": "X"}


class Tips:
    """A method for each tip asserts what its text says."""

    def __init__(self, match, seat):
        self.match, self.seat, self.state, self.rules = match, seat, match.state, match.rules
        self.view = match.game.view(match.state, seat)
        self.legal = match.game.legal(self.view)

    def after(self, action, dice=(), **changed):
        match = replace(self.match, state=replace(self.state, **changed))
        return referee.act(match, self.seat, action, FixedDice(dice))

    def goal(self, text):
        assert text


class Shithead(Tips):
    def fitting(self, pile):
        state = replace(self.state, pile=pile, to_act=(self.seat,))
        return {rank for rank in RANKS if may_lay(state, f"{rank}D")}

    def beat(self, text):
        name = re.search(r"asks for (\w+) or higher", text)[1]
        ordinary = set(RANKS) - set(self.view.any_time)
        assert (
            self.fitting(self.state.pile) & ordinary
            == set(RANKS[RANKS.index(NAMES.get(name, name)) :]) & ordinary
        )
        assert any(isinstance(action, Play) for action in self.legal)

    def wild(self, text):
        name = re.search(r"Your (\w+) goes on any card", text)[1]
        card = next(card for card in self.view.held if card[0] == NAMES.get(name, name))
        assert all(may_lay(replace(self.state, pile=(f"{top}S",)), card) for top in RANKS)

    def stuck(self, text):
        assert not any(may_lay(self.state, card) for card in self.view.held)
        events = self.after(self.match.game.default_action(self.view)).step.events
        assert shithead_events.PickedUp(self.seat, self.state.pile) in events

    def table(self, text):
        assert not self.state.players[self.seat].hand

    def jump(self, text):
        assert self.rules.jump_in or self.rules.add_drawn

    def memory(self, text):
        assert not any(player.known for player in self.view.players)


class Mia(Tips):
    def end(self, text):
        assert self.rules.ends == "first_out"

    def ladder(self, text):
        assert 54 in self.view.ladder

    def call(self, text):
        rolled = self.after(Roll(), (3, 1)).match_state
        claims = [
            each.value
            for each in rolled.game.legal(rolled.game.view(rolled.state, self.seat))
            if each != Roll()
        ]
        assert min(map(self.view.ladder.index, claims)) >= self.view.ladder.index(self.view.claim.value)

    def raise_(self, text):
        lowest = next(action for action in self.legal if isinstance(action, Announce))
        state = self.after(lowest).match_state.state
        blamed, dice = (state.claim, state.cup) if state.claim else (state.last, state.last)
        assert (blamed.answerer, dice.dice) == (self.seat, self.state.cup.dice)

    def bluff(self, text):
        assert all(self.after(action).step.events[0].bluff for action in self.legal)

    def mia(self, text):
        called = self.after(Call(), cup=replace(self.state.cup, dice=(2, 1))).match_state.state
        assert self.state.lives[self.seat] - called.lives[self.seat] == 2


class Tenthousand(Tips):
    def goal(self, text):
        assert f"{self.rules.target:,}" in text

    def keep(self, text):
        for dice in [(1,), (5,), *((face,) * 3 for face in range(1, 7))]:
            self.after(Keep(dice, "roll"), (1,) * 6, roll=(*dice, 3))

    def least(self, text):
        least = int(re.search(r"worth ([\d,]+),", text)[1].replace(",", ""))
        assert {action.then for action in self.legal} == {"roll"}
        for points in (least - 50, least):
            view = self.match.game.view(replace(self.state, turn_points=points - 50, roll=(5, 3)), self.seat)
            assert (Keep((5,), "bank") in self.match.game.legal(view)) == (points == least)

    def bank(self, text):
        banking = next(action for action in self.legal if action.then == "bank")
        assert any(isinstance(event, tenthousand_events.Banked) for event in self.after(banking).step.events)

    def hot(self, text):
        throw = Throw()
        referee.act(self.match, self.seat, Keep(self.state.roll, "roll"), throw)
        assert throw.thrown == self.rules.dice_count


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    built = tmp_path_factory.mktemp("tips") / "tips.mjs"
    browser = "--inject:./tests/frontend/unit/support/browser.ts"
    options = [
        "--bundle",
        "--platform=node",
        "--format=esm",
        browser,
        f"--outfile={built}",
        "--log-level=error",
    ]
    subprocess.run(
        [ROOT / "node_modules/.bin/esbuild", "tests/reasons/tips.ts", *options], cwd=ROOT, check=True
    )
    return built


@pytest.mark.parametrize("kind", [Shithead, Mia, Tenthousand])
@pytest.mark.parametrize("count", [600, pytest.param(7000, marks=pytest.mark.long)])
def test_every_tip_is_true_when_it_shows(script, kind, count):
    key = kind.__name__.lower()
    tables = [
        kind(match, step.seat) for match, step in islice(positions(find_game(key), "tips", choices=1), count)
    ]
    asked = {
        "game": key,
        "tables": [{"view": each.view, "legal": each.legal, "seat": each.seat} for each in tables],
    }
    shown = json.loads(
        subprocess.run(
            ["node", script], input=msgspec.json.encode(asked), capture_output=True, check=True
        ).stdout
    )
    checked = set()
    for table, tips in zip(tables, shown, strict=True):
        for name, text in tips.items():
            if text:
                getattr(table, name.replace("raise", "raise_"))(text)
                checked.add(name)
    assert checked == shown[0].keys()
