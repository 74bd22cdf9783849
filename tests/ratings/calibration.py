"""Do ratings predict results? `python -m tests.ratings.calibration`. See docs/ranked.md."""

import argparse
import math
from collections import defaultdict
from itertools import combinations
from random import Random

from games.engine import arena
from games.ratings import scale
from games.rules import all_games

PLAYERS = 40
BAND = 0.05
FEWEST_PAIRS = 1000


def win_chance(skill, opponent):
    """Return the chance of finishing above the opponent, on the logistic curve that `scale.rate` fits."""
    spread = math.sqrt(2 * scale.BETA**2 + skill.sigma**2 + opponent.sigma**2)
    return 1 / (1 + math.exp((opponent.mu - skill.mu) / spread))


def player_of(game, strength, weakest):
    """It makes that share of its decisions as the medium bot would, and the rest as the weakest player."""
    strong, weak = arena.named_player(game, "medium"), arena.named_player(game, weakest)
    return lambda view, rng: (strong if rng.random() < strength else weak)(view, rng)


def matches_of(game, count, rng, weakest):
    """Who sat at each table, and their places, from real matches."""
    players = [player_of(game, number / (PLAYERS - 1), weakest) for number in range(PLAYERS)]
    for _ in range(count):
        seated = rng.sample(range(PLAYERS), rng.randint(2, 4))
        *_, last = arena.play(
            game, game.read_rules(len(seated)), [players[n] for n in seated], rng.randbytes(32)
        )
        yield seated, last.match_state.end.places


def bands(matches, career=400):
    """By the favourite's predicted chance: pairs, and the mean prediction and result.

    Each prediction is made before its match, for established players. After `career` matches a player
    starts again as a newcomer, so that young ratings are tested as well as settled ones.
    """
    skills, played, found = defaultdict(scale.Skill), defaultdict(int), defaultdict(list)
    for seated, places in matches:
        established = [
            each for each in zip(seated, places, strict=True) if played[each[0]] >= scale.PROVISIONAL_MATCHES
        ]
        established.sort(key=lambda each: -skills[each[0]].mu)
        for (favourite, place), (other, their_place) in combinations(established, 2):
            chance = win_chance(skills[favourite], skills[other])
            found[int(chance / BAND)].append((chance, (place < their_place) + (place == their_place) / 2))
        for number, skill in zip(seated, scale.rate([skills[n] for n in seated], places), strict=True):
            played[number] = (played[number] + 1) % career
            skills[number] = skill if played[number] else scale.Skill()
    return {
        band * BAND: (len(pairs), *(sum(column) / len(pairs) for column in zip(*pairs, strict=True)))
        for band, pairs in sorted(found.items())
        if len(pairs) >= FEWEST_PAIRS
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20_000, help="of each game")
    parser.add_argument("--weakest", choices=["easy", "default"], default="easy")
    parser.add_argument("--seed", type=int, default=2, help="the model was tuned on 1")
    options = parser.parse_args()
    print("| game | favourite’s chance | pairs | predicted | actual |\n|---|---|---|---|---|")
    for game in all_games().values():
        found = bands(matches_of(game, options.matches, Random(options.seed), options.weakest))
        for low, (pairs, predicted, actual) in found.items():
            band = f"{low:.0%} to {low + BAND:.0%}"
            print(f"| {game.key} | {band} | {pairs:,} | {predicted:.1%} | {actual:.1%} |", flush=True)


if __name__ == "__main__":
    main()
