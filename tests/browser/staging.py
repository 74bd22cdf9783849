"""Puts a real match into a position that a browser test needs. This runs in the site's own Django."""

from collections.abc import Callable
from dataclasses import dataclass, field
from unittest.mock import patch
from uuid import uuid4

from games.engine import arena, referee
from games.matches import moves, play
from games.rules import all_games
from games.rules.shithead.actions import Force
from games.rules.shithead.legal import playable
from tests.support.cast import browser_for, person, start_match, user_to_act

MOST_SEEDS = 5000


@dataclass
class Position:
    """`wanted` is given the view of whoever is to act, and the whole state."""

    game: str
    wanted: Callable
    seats: int = 2
    preset: str = "classic"
    rules: dict = field(default_factory=dict)
    played_by: str = "default"

    def find(self):
        """A seed, and the steps that lead from its deal to the position."""
        game = all_games()[self.game]
        rules = game.read_rules(self.seats, self.preset, self.rules)
        players = [arena.named_player(game, self.played_by)] * self.seats
        for number in range(MOST_SEEDS):
            seed, steps = arena.seed_from(str(number)), []
            for step, table in arena.play(game, rules, players, seed):
                steps.append(step)
                if table.to_act and self.wanted(game.view(table.state, table.to_act[0]), table.state):
                    return seed, steps[1:]
        raise LookupError("No match reached the position.")

    def stage(self, people=None, clock=3600):
        """The match's id, and a session for whoever is to act. The others are people who never move."""
        seed, steps = self.find()
        people = people or [person(f"visitor_{uuid4().hex[:8]}") for _ in range(self.seats)]
        with patch("games.matches.seating.secrets.token_hex", return_value=seed.hex()):
            snapshot = start_match(*people, game=self.game, preset=self.preset, rules=self.rules, clock=clock)
        for step in steps:
            move = referee.act(snapshot.position.table, step.seat, step.action, snapshot.chance())
            snapshot = moves.after(snapshot, move)
            assert play.store(snapshot)
        return snapshot.header.id, session_of(user_to_act(snapshot))


def session_of(user):
    return browser_for(user).cookies["sessionid"].value


def _blind_ten(view, state):
    player = state.players[view.seat]
    return not view.held and player.cards_left == 3 and player.blind[0][0] == "T"


def _three_fives(view, state):
    ranks = [card[0] for card in view.me.hand]
    return "5" in playable(view) and ranks.count("5") == 3 and "3" in ranks and "3" not in playable(view)


def _may_force(view, state):
    return Force() in all_games()["shithead"].legal(view)


def _worth_900(view, state):
    return view.selections and view.turn_points + view.selections[0].points == 900


POSITIONS = {
    "blind ten": Position("shithead", _blind_ten),
    "three fives": Position("shithead", _three_fives),
    "thirty cards": Position(
        "shithead", lambda view, _: len(view.held) >= 30 and view.pile, 8, "school", {"packs": 3}
    ),
    "attacked": Position("shithead", lambda view, _: view.threat and view.threat.total == 10, 3, "school"),
    "stalemate": Position("shithead", lambda view, _: view.stalemate_in == 30, 2, "school"),
    "open to the force": Position("shithead", _may_force, rules={"force": True}),
    "three scorers": Position("tenthousand", lambda view, _: sorted(view.roll) == [1, 1, 2, 3, 5, 6]),
    "nine hundred": Position("tenthousand", _worth_900, played_by="medium"),
    "first roll": Position("tenthousand", lambda view, _: not view.roll),
    "a claim": Position("mia", lambda view, _: view.claim and not view.must_announce),
}
