"""A short notation for 10,000. Seat 0 starts, and each word is one action of the seat to act.

112346     start the turn, and roll these dice
11>2346    keep two 1s, and roll these
11$        keep two 1s, and bank
+156       take over, and roll these
"""

from msgspec.structs import replace

from games.engine import observation, referee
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
        match = referee.start(
            GAME, rules(preset, **overrides), seats, Loaded("6".ljust(seats, "1")), format
        ).match_state
        banked_at = tuple(seat + 1 if score else 0 for seat, score in enumerate(scores))
        self.match_state = replace(
            match, state=replace(match.state, scores=tuple(scores), banked_at=banked_at)
        )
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
            self._take(referee.act(self.match_state, self.turn, action, chance))
            assert not chance.throws
        return self

    def resign(self, seat, *throws):
        return self._take(referee.act(self.match_state, seat, Resign(), Loaded(*throws)))

    def time_out(self, *throws):
        return self._take(referee.time_out(self.match_state, self.turn, Loaded(*throws)))

    def _take(self, move):
        self.match_state = move.match_state
        self.events += move.step.events
        return self

    @property
    def turn(self):
        return self.match_state.to_act[0]

    @property
    def view(self):
        return GAME.view(self.match_state.state, self.turn)

    @property
    def scores(self):
        return self.match_state.state.scores

    @property
    def turn_points(self):
        return self.match_state.state.turn_points

    @property
    def places(self):
        return self.match_state.end and self.match_state.end.places

    @property
    def log(self):
        return observation.narrate(GAME, observation.observe(GAME, self.events, None))
