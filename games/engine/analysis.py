"""The analysis of a finished match. docs/analysis.md explains each figure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from msgspec import Struct

from games.engine.arena import share_of_win
from games.engine.coach import Method
from games.engine.contract import AnyGame, Reveal
from games.engine.grading import AnyCoach, Decision, Grade, grade
from games.engine.messages import Resign
from games.engine.table import Source, Step, Table, replay
from games.engine.witness import narrate, observe

ACCURACY_HALVES_AT = 0.02  # a decision's score halves with each such loss of win chance
TURNING_POINTS = 3
LEAST_TURN = 0.05


class Moment(Struct, frozen=True):
    """One step, judged. In its texts `{2}` stands for seat 2."""

    seq: int
    seat: int | None
    chances: tuple[float, ...]  # by seat, after the step, with hindsight
    log: str
    timed_out: bool = False
    forfeit: bool = False
    decision: Decision | None = None
    remark: str | None = None


class TurningPoint(Struct, frozen=True):
    seq: int
    swing: float


class Performance(Struct, frozen=True):
    """For one seat. An even share of the win, plus `luck`, `skill` and `forfeits`, makes `result`."""

    accuracy: float | None  # None with no decision to grade
    grades: dict[Grade, int]
    worst: int | None  # the seq of the costliest decision
    turning_points: tuple[TurningPoint, ...]
    result: float
    luck: float
    skill: float
    forfeits: float


class Report(Struct, frozen=True):
    method: Method
    moments: Sequence[Moment]
    players: Sequence[Performance]


def judge_steps(game: AnyGame, steps: Sequence[Step], done: int = 0) -> Iterator[Moment]:
    """A moment for each step after the first `done`. Each is the same however the work is split."""
    coach, before = _coach_of(game), None
    for step, after in zip(steps, replay(game, steps), strict=True):
        if step.seq > done:
            yield _judge(coach, before, step, after)
        before = after


def summarise(table: Table, moments: Sequence[Moment]) -> Report:
    method = _coach_of(table.game).method(table.rules, table.players)
    return Report(method, moments, [_performance(moments, seat) for seat in range(table.players)])


def _coach_of(game: AnyGame) -> AnyCoach:
    coach = game.coach()
    if coach is None:
        raise ValueError(f"{game.key} has no coach.")
    return coach


def _judge(coach: AnyCoach, before: Table | None, step: Step, after: Table) -> Moment:
    game, forfeit = after.game, isinstance(step.action, Resign)
    decision = remark = None
    if before and step.seat is not None and step.action and not forfeit:
        remark = coach.remark(before.state, step.seat, step.action)
        view = game.view(before.state, step.seat)
        if len(game.legal(view)) > 1:
            exact = coach.method(after.rules, after.players).exact
            decision = grade(coach, view, step.action, Random(step.seq), exact=exact)
    log = " ".join(narrate(game, observe(game, step.events, Reveal.ALL)))
    timed_out = step.source is Source.TIMEOUT
    return Moment(step.seq, step.seat, _chances(coach, after), log, timed_out, forfeit, decision, remark)


def _chances(coach: AnyCoach, table: Table) -> tuple[float, ...]:
    seats = range(table.players)
    if table.end and table.end.places:
        return tuple(share_of_win(table.end.places, seat) for seat in seats)
    chances = coach.win_chances(table.state, Random(table.seq))
    return _among(chances, [seat for seat in seats if seat not in table.forfeited])


def _among(chances: Sequence[float], seats: Sequence[int]) -> tuple[float, ...]:
    """The chances, given that the winner is one of those seats."""
    total = sum(chances[seat] for seat in seats)
    return tuple(
        0.0 if seat not in seats else chance / total if total else 1 / len(seats)
        for seat, chance in enumerate(chances)
    )


def _performance(moments: Sequence[Moment], seat: int) -> Performance:
    decisions = {m.seq: m.decision for m in moments if m.decision and m.seat == seat}
    scores = [0.5 ** (decision.cost / ACCURACY_HALVES_AT) for decision in decisions.values()]
    costly = {seq: decision.cost for seq, decision in decisions.items() if decision.cost}
    swings = {now.seq: now.chances[seat] - then.chances[seat] for then, now in pairwise(moments)}
    largest = sorted(swings, key=lambda seq: -abs(swings[seq]))[:TURNING_POINTS]

    result = moments[-1].chances[seat]
    skill = sum(_gain_from_fault(then, now, seat) for then, now in pairwise(moments))
    forfeits = sum(swings[moment.seq] for moment in moments if moment.forfeit)
    return Performance(
        accuracy=sum(scores) / len(scores) if scores else None,
        grades=dict(Counter(decision.grade for decision in decisions.values())),
        worst=max(costly, key=costly.__getitem__, default=None),
        turning_points=tuple(
            TurningPoint(seq, swings[seq]) for seq in sorted(largest) if abs(swings[seq]) >= LEAST_TURN
        ),
        result=result,
        luck=result - 1 / len(moments[-1].chances) - skill - forfeits,
        skill=skill,
        forfeits=forfeits,
    )


def _gain_from_fault(then: Moment, now: Moment, seat: int) -> float:
    """What one player gives away goes to the others, in proportion to their chances."""
    if now.decision is None:
        return 0.0
    if now.seat == seat:
        return -now.decision.cost
    others = [other for other in range(len(then.chances)) if other != now.seat]
    return now.decision.cost * _among(then.chances, others)[seat]
