"""Plays seeded matches between bots, and measures how often one of them wins."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any, Literal

from games.engine import referee
from games.engine.chance import SeededChance
from games.engine.contract import LEVELS, AnyGame, Level
from games.engine.match_state import Source
from games.engine.messages import LOG_FORMAT, Action
from games.engine.places import share_of_win
from games.engine.referee import Move

# A policy chooses an action from a seat's view. It is also asked when the seat may play out of turn, and only
# then may it answer None.
Policy = Callable[[Any, Random], Action | None]

PlayerName = Literal["default"] | Level
PLAYER_NAMES: tuple[PlayerName, ...] = ("default", *LEVELS)  # weakest first

_WARM_UP_MOVES = 8
_Z_95 = NormalDist().inv_cdf(0.975)


def named_player(game: AnyGame, name: PlayerName) -> Policy:
    if name == "default":
        return lambda view, rng: None if game.out_of_turn(view) else game.default_action(view)
    return lambda view, rng: (game.bot_out_of_turn if game.out_of_turn(view) else game.bot)(view, name, rng)


def warm_up(game: AnyGame) -> None:
    """Play a few moves, so that the hard bot loads its data and compiles its code."""
    players = [named_player(game, "hard")] * game.min_seats
    for _ in islice(play(game, game.read_rules(game.min_seats), players, bytes(32)), _WARM_UP_MOVES):
        pass


def seed_from(label: str) -> bytes:
    return hashlib.sha256(label.encode()).digest()


def play(game: AnyGame, rules: Any, players: Sequence[Policy], seed: bytes) -> Iterator[Move]:
    """Play one match and yield each move. Every seat has a random generator of its own."""
    chance = SeededChance(seed)
    generators = [Random(seed + bytes([seat])) for seat in range(len(players))]
    reflexes = Random(seed)
    move = referee.start(game, rules, len(players), chance, LOG_FORMAT)
    yield move
    while move.match_state.to_act:
        match = move.match_state
        # As on the site, the seat to act leaves the others time to play out of turn.
        rivals = [seat for seat in range(len(players)) if match.out_of_turn(seat)]
        reflexes.shuffle(rivals)
        seat, action = next(
            (seat, action)
            for seat in (*rivals, match.to_act[0])
            if (action := players[seat](game.view(match.state, seat), generators[seat])) is not None
        )
        move = referee.act(match, seat, action, chance, Source.BOT)
        yield move


def challenge(
    game: AnyGame, rules: Any, seats: int, challenger: Policy, opponent: Policy, *, matches: int, seed: int
) -> Iterator[float]:
    """Yield the challenger's share of each win. It takes each seat in turn, and `opponent` plays the rest."""
    for number in range(matches):
        own_seat = number % seats
        players = [challenger if seat == own_seat else opponent for seat in range(seats)]
        *_, last = play(game, rules, players, seed_from(f"{seed}:{number}"))
        end = last.match_state.end
        yield share_of_win(end.places, own_seat) if end and end.places else 0.0


def confidence_interval(wins: float, matches: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a win rate."""
    z2 = _Z_95**2
    centre = (wins + z2 / 2) / (matches + z2)
    reach = _Z_95 * sqrt(wins * (matches - wins) / matches + z2 / 4) / (matches + z2)
    return max(0.0, centre - reach), min(1.0, centre + reach)
