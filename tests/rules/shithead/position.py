"""A short notation for positions, so that a test reads like its rule.

    Position("4C TD | AS KS | 5H 6H 7H", "9D", pile="3C 9C", stock="2D", preset="school", force=True)

Each seat is `hand | face up | blind`, and a seat that is out is "". The pile is written bottom first and the
stock top first. Seat 0 is to act. Further keywords override the preset's options.
"""

import pytest
from msgspec.structs import replace

from games.engine.errors import IllegalAction
from games.rules.shithead.cards import in_order, without
from games.rules.shithead.game import GAME
from games.rules.shithead.model import PlayerState, State
from games.rules.shithead.options import pack_count
from games.rules.shithead.redeal import cards_in


def cards(text):
    return tuple(text.split())


def action(text):
    """`5C 5H`, `flip 1`, `swap AS 2D TC`, `pickup`, `pickup 5H`, `accept` or `force`."""
    word, *rest = text.split()
    if word == "flip":
        return GAME.read_action({"type": word, "slot": int(rest[0])})
    if word.isalpha() and word.islower():
        return GAME.read_action({"type": word, "face_up": rest, "card": rest[0] if rest else None})
    return GAME.read_action({"type": "play", "cards": [word, *rest]})


def _player(text):
    hand, face_up, blind = [*map(cards, text.split("|")), (), ()][:3]
    return PlayerState(in_order(hand), in_order(face_up), blind)


class _StackedDeck:
    def __init__(self, top):
        self.top = top

    def shuffle(self, pack):
        return self.top + without(pack, self.top)


class Position:
    def __init__(self, *seats, pile="", stock="", laid_by=None, idle=0, preset="classic", **options):
        rules = GAME.read_rules(len(seats), preset, options)
        state = State(
            rules,
            tuple(map(_player, seats)),
            stock=cards(stock),
            pile=cards(pile),
            to_act=(0,),
            laid_by=laid_by,
            idle=idle,
            out=tuple(seat for seat, text in enumerate(seats) if not text),
        )
        self.state = replace(
            state, burnt=without(rules.pack * pack_count(rules, len(seats)), cards_in(state))
        )
        self.events = []

    @classmethod
    def dealt(cls, *seats, stock="", preset="classic", **options):
        """A real deal, from a deck stacked to give these cards."""
        position = cls(*seats, preset=preset, **options)
        rules = position.state.rules
        top = " ".join(zone for seat in seats for zone in reversed(seat.split("|")))
        position.state = GAME.initial(rules, len(seats))
        position._apply(GAME.setup(rules, len(seats), _StackedDeck(cards(f"{top} {stock}"))))
        return position

    def play(self, *moves, seat=None):
        """Each move is made by whoever is to act."""
        for move in moves:
            self._apply(GAME.decide(self.state, self.turn if seat is None else seat, action(move), None))
        return self

    def leave(self, seat):
        self._apply(GAME.leave(self.state, seat))
        return self

    def refusal(self, move):
        with pytest.raises(IllegalAction) as refused:
            self.play(move)
        return str(refused.value)

    def view(self, viewer):
        return GAME.view(self.state, viewer)

    def seen_by(self, viewer):
        return [seen for event in self.events if (seen := GAME.observe(event, viewer))]

    def hand(self, seat):
        return " ".join(self.state.players[seat].hand)

    @property
    def turn(self):
        return self.state.to_act[0]

    @property
    def pile(self):
        return " ".join(self.state.pile)

    @property
    def owed(self):
        return [player.owed for player in self.state.players]

    @property
    def threat(self):
        return self.state.threat and self.state.threat.total

    @property
    def places(self):
        return list(GAME.standings(self.state))

    @property
    def legal(self):
        return list(GAME.legal(self.view(self.turn)))

    @property
    def default(self):
        return GAME.default_action(self.view(self.turn))

    def _apply(self, events):
        for event in events:
            self.state = GAME.evolve(self.state, event)
            self.events.append(event)
