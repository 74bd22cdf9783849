"""Mia in a line: `play("roll 54, say 61, pass, call", lives="6 2 6")`.

Each move is made by whoever's turn it is. `roll 54` throws a 5 and then a 4, and `say 61` announces.
"""

import pytest
from msgspec.structs import replace

from games.engine import referee
from games.engine.errors import IllegalAction
from games.engine.messages import LOG_FORMAT, Resign
from games.rules.mia.actions import Announce, Call, Concede, Pass, Roll
from games.rules.mia.game import GAME

PLAIN = {"roll": Roll(), "call": Call(), "pass": Pass(), "concede": Concede()}


class Loaded:
    def __init__(self, faces=""):
        self.faces = faces

    def roll(self, dice):
        assert len(self.faces) == dice
        return tuple(map(int, self.faces))


def action(text):
    word, _, number = text.partition(" ")
    return Announce(int(number)) if word == "say" else PLAIN[word]


class Match:
    def __init__(self, match):
        self.match_state, self.events = match, []

    def then(self, moves):
        for text in filter(None, moves.split(", ")):
            move = referee.act(self.match_state, self.turn, action(text), Loaded(text.partition(" ")[2]))
            self.match_state = move.match_state
            self.events += move.step.events
        return self

    def resign(self, seat):
        move = referee.act(self.match_state, seat, Resign(), Loaded())
        self.match_state = move.match_state
        self.events += move.step.events
        return self

    def refusal(self, move):
        assert action(move) not in GAME.legal(self.view())
        with pytest.raises(IllegalAction) as refused:
            self.then(move)
        return str(refused.value)

    def view(self, *viewer):
        """By default, of the seat to act."""
        return GAME.view(self.state, *(viewer or [self.turn]))

    @property
    def state(self):
        return self.match_state.state

    @property
    def turn(self):
        return self.state.turn

    @property
    def lives(self):
        return " ".join(map(str, self.state.lives))

    @property
    def legal(self):
        """Such as "roll call say 54..21"."""
        actions = GAME.legal(self.view())
        words = [word for word, plain in PLAIN.items() if plain in actions]
        values = [choice.value for choice in actions if isinstance(choice, Announce)]
        return " ".join([*words, f"say {values[0]}..{values[-1]}"] if values else words)


def play(moves="", lives="6 6", preset="classic", format=LOG_FORMAT, **options):
    counts = tuple(map(int, lives.split()))
    match = referee.start(
        GAME, GAME.read_rules(len(counts), preset, options), len(counts), Loaded(), format
    ).match_state
    return Match(replace(match, state=replace(match.state, lives=counts))).then(moves)
