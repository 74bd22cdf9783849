"""The coaches' figures in docs/analysis.md: `python -m tests.benchmarks.coach TASK`."""

import argparse
import time
from collections import Counter
from itertools import islice, pairwise
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from unittest import mock

from games.engine import analysis, arena, grading
from games.rules import all_games, find_game
from tests.engine.judging import grade, judge_steps
from tests.reasons import sampling


def played(game, players, number, seats=2):
    """A seeded match's moves, and the seat of the first player, who meets copies of the second."""
    seat = number % seats
    seated = [players[each != seat] for each in range(seats)]
    return list(arena.play(game, game.read_rules(seats), seated, arena.seed_from(f"coach:{number}"))), seat


def decisions(game, moves, seat=None):
    for before, move in pairwise(moves):
        view = game.view(before.match_state.state, move.step.seat)
        if seat in (None, move.step.seat) and len(game.legal(view)) > 1:
            yield view, move.step


def player(game, name):
    if name == "random":
        return lambda view, rng: rng.choice(game.legal(view))
    return arena.named_player(game, name)


def with_error(values):
    return f"{100 * fmean(values):.1f} ± {196 * stdev(values) / sqrt(len(values)):.1f}"


def speed(options):
    """Shithead between medium bots. It also runs on the first release, for comparison."""
    game = find_game("shithead")
    coach, medium = game.coach(), arena.named_player(game, "medium")
    matches = [played(game, (medium, medium), number)[0] for number in range(options.matches)]
    views = [view for moves in matches for view, _ in decisions(game, moves)]
    coach.advise(views[0], Random(0))

    began = time.process_time()
    steps = sum(len(list(judge_steps(game, [move.step for move in moves]))) for moves in matches)
    print(f"{100 * (time.process_time() - began) / steps:.1f} CPU s for 100 steps, over {steps}")

    advice = [coach.advise(view, Random(0)) for view in views[::2]]
    rivals = [each[1].margin for each in advice if len(each) > 1]
    margins = [option.margin for each in advice for option in each[1:]]
    print(
        f"Margins in points: {100 * fmean(margins):.2f} on average, {100 * median(margins):.2f} the median,"
    )
    print(f"and {100 * fmean(rivals):.2f} on average between the best two")
    print(f"{playouts_a_second(views[::4]):,.0f} playouts a CPU second")


def playouts_a_second(views):
    from games.rules.shithead.bots import hard
    from games.rules.shithead.guess import Guess
    from games.rules.shithead.playouts import race
    from games.rules.shithead.playouts.moves import first_move

    began, count = time.process_time(), 0
    for view in views:
        guess = Guess(view)
        moves = [first_move(guess, action) for action in hard.candidates(view)]
        playouts = race.Playouts(guess, Random(0), 0)
        count += playouts.play(moves, 4000 if race.IS_COMPILED else 100, None)[:, :, 0].size
    return count / (time.process_time() - began)


def luck(options):
    """A random player against medium bots. No decision is graded, which luck does not need."""
    for game in options.games:
        players, found = (player(game, "random"), player(game, "medium")), []
        for number in range(options.matches):
            moves, seat = played(game, players, number, options.seats)
            with mock.patch.object(analysis, "assess", return_value=None):
                moments = list(judge_steps(game, [move.step for move in moves]))
            found.append(analysis.summarise(moves[-1].match_state, moments).players[seat])
        wins = fmean(each.result for each in found)
        print(f"{game.key}: wins {wins:.1%}, luck {with_error([each.luck for each in found])}", end=", ")
        print(f"skill {with_error([each.skill for each in found])}", flush=True)


def accuracy(options):
    """Each kind of player against the medium bot."""
    for game in options.games:
        for name in ("random", "easy", "medium", "hard"):
            scores, close = [], []
            for number in range(options.matches):
                moves, seat = played(game, (player(game, name), player(game, "medium")), number)
                found = [
                    grading.assess(game.coach(), view, step.action, Random(step.seq))
                    for view, step in decisions(game, moves, seat)
                ]
                graded = [each for each in found if each]
                scores.append(analysis.accuracy_of(graded))
                close += [each.too_close for each in graded]
            scored = with_error([score for score in scores if score is not None])
            print(f"{game.key}, {name}: accuracy {scored}, {fmean(close):.0%} too close to call", flush=True)


def waste(options):
    """The grades of a Shithead player who lays a two or a ten whenever an ordinary card would have done."""
    game = find_game("shithead")
    medium = arena.named_player(game, "medium")

    def wasted(view):
        plays = [action for action in game.legal(view) if hasattr(action, "cards")]
        needless = any(play.cards[0][0] not in view.any_time for play in plays)
        return [play for play in plays if needless and play.cards[0][0] in "2T"]

    grades = {"2": Counter(), "T": Counter()}
    for number in range(options.matches):
        moves, seat = played(game, (lambda view, rng: [*wasted(view), medium(view, rng)][0], medium), number)
        for view, step in decisions(game, moves, seat):
            if wasted(view) and (
                found := grade(game.coach(), view, step.action, Random(step.seq), exact=False)
            ):
                verdict = "too close" if getattr(found, "too_close", False) else found.grade
                grades[step.action.cards[0][0]][verdict] += 1
    for rank, counted in grades.items():
        print(rank, counted.total(), dict(counted.most_common()))


def reasons(options):
    """Check the reason for each fault under random rules. A false one ends the run."""
    for game in options.games:
        kinds, by_bots = Counter(), Counter()
        for fault in islice(sampling.faults(game, "benchmark"), options.faults):
            kind = sampling.check(fault)
            kinds[kind] += 1
            by_bots[kind] += fault.was_played
        print(
            f"{game.key}: {len(kinds.keys() - {None})} kinds of reason in {kinds.total()} faults, none false"
        )
        print(f"No reason for {kinds[None] / kinds.total():.1%} of them,", end=" ")
        print(
            f"and for {by_bots[None] / by_bots.total():.1%} of the {by_bots.total()} that were played",
            flush=True,
        )


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (speed, luck, accuracy, waste, reasons)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("games", nargs="*", type=find_game, default=list(all_games().values()))
    parser.add_argument("--matches", type=int, default=10)
    parser.add_argument("--seats", type=int, default=2, help="for luck")
    parser.add_argument("--faults", type=int, default=20_000, help="for reasons")
    options = parser.parse_args()
    tasks[options.task](options)
