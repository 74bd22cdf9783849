"""A short notation for 10,000. Seat 0 starts, and each word is one action of the seat to act.

112346     start the turn, and roll these dice
11>2346    keep two 1s, and roll these
11$        keep two 1s, and bank
+156       take over, and roll these
"""

from msgspec.structs import replace

from games.engine import referee, witness
from games.engine.messages import LOG_FORMAT, Resign
from games.rules.tenthousand.actions import Keep, Roll, TakeOver
from games.rules.tenthousand.game import GAME

BUST = "223346"


def dice(digits):
    return tuple(map(int, digits))


def rules(preset="classic", **overrides):
    return GAME.read_rules(2, preset, overrides)


class Loaded:
    """Dice that fall as told, and notice if a different number is thrown."""

    def __init__(self, *throws):
        self.throws = [dice(throw) for throw in throws if throw]

    def roll(self, count):
        throw = self.throws.pop(0)
        assert len(throw) == count
        return throw


class Match:
    def __init__(self, scores=(0, 0), preset="classic", format=LOG_FORMAT, **overrides):
        """Equal scores count as banked in seat order."""
        seats = len(scores)
        table = referee.start(
            GAME, rules(preset, **overrides), seats, Loaded("6".ljust(seats, "1")), format
        ).table
        banked_at = tuple(seat + 1 if score else 0 for seat, score in enumerate(scores))
        self.table = replace(table, state=replace(table.state, scores=tuple(scores), banked_at=banked_at))
        self.events = []

    def play(self, script):
        for word in script.split():
            if word.endswith("$"):
                action, throw = Keep(dice(word[:-1]), "bank"), ""
            elif ">" in word:
                kept, throw = word.split(">")
                action = Keep(dice(kept), "roll")
            elif word.startswith("+"):
                action, throw = TakeOver(), word[1:]
            else:
                action, throw = Roll(), word
            chance = Loaded(throw)
            self._take(referee.act(self.table, self.turn, action, chance))
            assert not chance.throws
        return self

    def resign(self, seat, *throws):
        return self._take(referee.act(self.table, seat, Resign(), Loaded(*throws)))

    def time_out(self, *throws):
        return self._take(referee.time_out(self.table, self.turn, Loaded(*throws)))

    def _take(self, move):
        self.table = move.table
        self.events += move.step.events
        return self

    @property
    def turn(self):
        return self.table.to_act[0]

    @property
    def view(self):
        return GAME.view(self.table.state, self.turn)

    @property
    def scores(self):
        return self.table.state.scores

    @property
    def turn_points(self):
        return self.table.state.turn_points

    @property
    def places(self):
        return self.table.end and self.table.end.places

    @property
    def log(self):
        return witness.narrate(GAME, witness.observe(GAME, self.events, None))
