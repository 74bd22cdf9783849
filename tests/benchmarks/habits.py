"""Whether planted habits are found, for docs/practice.md: `python -m tests.benchmarks.habits [GAME]`."""

import argparse
from collections import Counter
from random import Random

from games.engine import arena, grading, habits
from games.rules import all_games, find_game
from games.rules.mia.actions import Announce, Call
from games.rules.mia.ladder import falls_short
from games.rules.shithead.actions import Play
from games.rules.tenthousand.effects import effect_of
from tests.benchmarks.coach import decisions, played

STRENGTH = 0.5  # how often the player gives way to the habit when they can


def plays(legal, view, wild):
    return [each for each in legal if isinstance(each, Play) and (each.cards[0][0] in view.any_time) == wild]


def keeps_all(view, legal, then, dice):
    """The actions that keep the most points, and leave that many dice."""
    return [
        each
        for each in legal
        if view.roll
        and (each.dice, each.then) == (view.selections[0].dice, then)
        and effect_of(view, each).dice == dice
    ]


# Each habit is planted as a rule of thumb that knows nothing of the coach. It lists the actions that tempt.
PLANTED = {
    "shithead": {
        "wastes_power": lambda view, legal: plays(legal, view, False) and plays(legal, view, True),
        "plays_high": lambda view, legal: plays(legal, view, False)[-1:],
    },
    "mia": {
        "calls": lambda view, legal: [each for each in legal if each == Call()],
        "needless_bluffs": lambda view, legal: [
            each
            for each in legal
            if isinstance(each, Announce)
            and view.dice
            and not view.claim
            and falls_short(view.rules, view.dice, each.value)
            and view.dice[0] + view.dice[1] > 7
        ][:3],
    },
    "tenthousand": {
        "banks_with_3": lambda view, legal: keeps_all(view, legal, "bank", 3),
        "rolls_1": lambda view, legal: keeps_all(view, legal, "roll", 1),
    },
}


def with_habit(game, tempting):
    """The hard bot, apart from the habit."""

    def choose(view, rng):
        actions = tempting and tempting(view, game.legal(view))
        return rng.choice(actions) if actions and rng.random() < STRENGTH else game.bot(view, "hard", rng)

    return choose


def habits_found(game, player, run, matches):
    tallies, coach = [], game.coach()
    for number in range(run * matches, (run + 1) * matches):
        moves, seat = played(game, (player, arena.named_player(game, "medium")), number)
        graded = (
            (step.seq, grading.assess(coach, view, step.action, Random(step.seq)))
            for view, step in decisions(game, moves, seat)
        )
        tallies.append(habits.tally((seq, each) for seq, each in graded if each))
    return [habit.key for habit in habits.find_habits(tallies, coach)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, default=list(all_games().values()))
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--matches", type=int, default=20)
    options = parser.parse_args()
    for game in options.games:
        for planted, tempting in {None: None, **PLANTED[game.key]}.items():
            player = with_habit(game, tempting)
            runs = (habits_found(game, player, run, options.matches) for run in range(options.runs))
            print(
                f"{game.key}, planted {planted}, named first:",
                dict(Counter(next(iter(each), None) for each in runs)),
                flush=True,
            )
