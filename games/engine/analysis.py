"""Analyses a finished match, step by step. docs/analysis.md explains each figure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.coach import Method
from games.engine.contract import AnyGame, Reveal
from games.engine.grading import AnyCoach, Assessment, Decision, Grade, assess, explain
from games.engine.match_state import MatchState, Source, Step, replay
from games.engine.messages import Action, Resign
from games.engine.observation import NOBODY, Ejected, narrate, observe
from games.engine.places import share_of_win

ACCURACY_HALVES_AT = 0.02  # a decision's score halves each time it gives away this much win chance
FULL_STAKE = 0.05  # a decision with less at stake counts for less
TURNING_POINTS = 3
LEAST_TURN = 0.05


class Finding(Struct, frozen=True, omit_defaults=True):
    """The analysis of one step, as numbers. Findings are slow to work out, so they are stored."""

    seq: int
    chances: tuple[float, ...]
    assessment: Assessment | None = None
    figures: Mapping[str, float] = {}  # for the coach's remark
    luck: tuple[float, ...] | None = None


class Moment(Struct, frozen=True):
    """The analysis of one step, in the reader's language. In its texts, `{2}` stands for seat 2."""

    seq: int
    seat: int | None
    chances: Annotated[tuple[float, ...], Meta(description="By seat, after the step, with hindsight.")]
    log: str
    timed_out: bool = False
    forfeit: bool = False
    decision: Decision | None = None
    remark: str | None = None
    own_log: Annotated[str | None, Meta(description="`log`, speaking to the caller, if it differs.")] = None
    own_remark: Annotated[str | None, Meta(description="Likewise for `remark`.")] = None
    luck: Annotated[
        tuple[float, ...] | None,
        Meta(description="By seat, `chances` less what was expected before any cards or dice of this step."),
    ] = None


class TurningPoint(Struct, frozen=True):
    seq: int
    swing: float


class Performance(Struct, frozen=True):
    """How one seat did. An even share of the win, plus `luck`, `skill` and `forfeits`, makes `result`."""

    accuracy: Annotated[float | None, Meta(description="Null with no decision to grade.")]
    grades: dict[Grade, int]
    worst: Annotated[int | None, Meta(description="The `seq` of the costliest decision.")]
    turning_points: tuple[TurningPoint, ...]
    result: float
    luck: float
    skill: float
    forfeits: float
    given_away: Annotated[float, Meta(description="The costs of their own decisions, added up.")] = 0.0
    too_close: Annotated[int, Meta(description="How many of `grades` were too close to call.")] = 0


class AnalysisReport(Struct, frozen=True):
    method: Method
    moments: Sequence[Moment]
    players: Sequence[Performance]


def examine_steps(game: AnyGame, steps: Sequence[Step], done: int = 0) -> Iterator[Finding]:
    """Yield a finding for each step after the first `done`. Splitting the work never changes a finding."""
    coach = _coach_of(game)
    for before, step, after in _transitions(game, steps):
        if step.seq > done:
            yield _examine(coach, before, step, after)


def put_in_words(
    game: AnyGame,
    steps: Sequence[Step],
    findings: Iterable[Finding],
    you: int | None = None,
    ejected: Ejected = NOBODY,
) -> Iterator[Moment]:
    """Yield a moment for each finding. The findings must be in order, and `you` is the reader's seat."""
    coach, transitions = _coach_of(game), _transitions(game, steps)
    for finding in findings:
        before, step, _ = next(each for each in transitions if each[1].seq == finding.seq)
        seen = observe(game, step.events, Reveal.ALL)
        log, own_log = (" ".join(narrate(game, seen, reader, ejected)) for reader in (None, you))
        moment = Moment(
            step.seq,
            step.seat,
            finding.chances,
            log,
            timed_out=step.source is Source.TIMEOUT,
            forfeit=isinstance(step.action, Resign),
            own_log=None if own_log == log else own_log,
            luck=finding.luck,
        )
        yield _with_comments(moment, coach, before, step, finding, you)


def summarise(match: MatchState, moments: Sequence[Moment]) -> AnalysisReport:
    method = _coach_of(match.game).method(match.rules, match.players)
    return AnalysisReport(method, moments, [_performance(moments, seat) for seat in range(match.players)])


def rival_of(game: AnyGame, found: Assessment) -> Action:
    """Return the assessment's rival action. An assessment that was stored holds it as a dictionary."""
    rival: Action = game.read_action(found.rival) if isinstance(found.rival, dict) else found.rival
    return rival


def explain_at(match: MatchState, seat: int, action: Action, found: Assessment) -> Decision:
    coach = _coach_of(match.game)
    found = replace(found, rival=rival_of(match.game, found))
    exact = coach.method(match.rules, match.players).exact
    return explain(coach, match.game.view(match.state, seat), action, found, exact=exact)


def accuracy_of(decisions: Iterable[Assessment | Decision]) -> float | None:
    """Return an accuracy from 0 to 1, or None if every decision was too close to call."""
    called = [each for each in decisions if not each.too_close]
    weights = [min(each.stake, FULL_STAKE) for each in called]
    scores = [0.5 ** (each.cost / ACCURACY_HALVES_AT) for each in called]
    return fmean(scores, weights) if called else None


def _coach_of(game: AnyGame) -> AnyCoach:
    coach = game.coach()
    if coach is None:
        raise ValueError(f"{game.key} has no coach.")
    return coach


def _transitions(
    game: AnyGame, steps: Sequence[Step]
) -> Iterator[tuple[MatchState | None, Step, MatchState]]:
    before = None
    for step, after in zip(steps, replay(game, steps), strict=True):
        yield before, step, after
        before = after


def _examine(coach: AnyCoach, before: MatchState | None, step: Step, after: MatchState) -> Finding:
    chances = _chances(coach, after)
    if before is None:
        even = [1 / len(chances)] * len(chances)
        return Finding(step.seq, chances, luck=_less(chances, even) if coach.measures_luck else None)
    if step.seat is None or step.action is None or isinstance(step.action, Resign):
        return Finding(step.seq, chances)
    view = before.game.view(before.state, step.seat)
    # The clock's move is not the player's choice.
    had_a_choice = step.source is not Source.TIMEOUT and len(before.game.legal(view)) > 1
    expected = coach.expected_chances(before.state, step.seat, step.action, Random(before.seq))
    return Finding(
        step.seq,
        chances,
        assess(coach, view, step.action, Random(step.seq)) if had_a_choice else None,
        coach.figures_for_remark(before.state, step.seat, step.action),
        _less(chances, _among_contenders(expected, after)) if expected else None,
    )


def _less(chances: Sequence[float], expected: Sequence[float]) -> tuple[float, ...]:
    return tuple(chance - before for chance, before in zip(chances, expected, strict=True))


def _with_comments(
    moment: Moment, coach: AnyCoach, before: MatchState | None, step: Step, finding: Finding, you: int | None
) -> Moment:
    if before is None or step.seat is None or step.action is None or moment.forfeit:
        return moment
    remark, own_remark = (
        coach.remark_to(before.state, step.seat, step.action, reader, finding.figures)
        for reader in (None, you)
    )
    found = finding.assessment
    decision = explain_at(before, step.seat, step.action, found) if found else None
    return replace(
        moment, decision=decision, remark=remark, own_remark=None if own_remark == remark else own_remark
    )


def _chances(coach: AnyCoach, match: MatchState) -> tuple[float, ...]:
    if match.end and match.end.places:
        return tuple(share_of_win(match.end.places, seat) for seat in range(match.players))
    return _among_contenders(coach.win_chances(match.state, Random(match.seq)), match)


def _among_contenders(chances: Sequence[float], match: MatchState) -> tuple[float, ...]:
    return _among(chances, [seat for seat in range(match.players) if seat not in match.forfeited])


def _among(chances: Sequence[float], seats: Sequence[int]) -> tuple[float, ...]:
    """Return the chances on the condition that one of these seats wins."""
    total = sum(chances[seat] for seat in seats)
    return tuple(
        0.0 if seat not in seats else chance / total if total else 1 / len(seats)
        for seat, chance in enumerate(chances)
    )


def _performance(moments: Sequence[Moment], seat: int) -> Performance:
    decisions = {m.seq: m.decision for m in moments if m.decision and m.seat == seat}
    costly = {seq: decision.cost for seq, decision in decisions.items() if decision.cost}
    swings = {now.seq: now.chances[seat] - then.chances[seat] for then, now in pairwise(moments)}
    largest = sorted(swings, key=lambda seq: -abs(swings[seq]))[:TURNING_POINTS]

    result = moments[-1].chances[seat]
    forfeits = sum(swings[moment.seq] for moment in moments if moment.forfeit)
    luck_and_skill = result - 1 / len(moments[-1].chances) - forfeits
    if moments[0].luck is None:  # the coach does not measure it
        luck = luck_and_skill - sum(_gain_from_fault(then, now, seat) for then, now in pairwise(moments))
    else:
        luck = sum(moment.luck[seat] for moment in moments if moment.luck)
    return Performance(
        accuracy=accuracy_of(decisions.values()),
        grades=dict(Counter(decision.grade for decision in decisions.values())),
        worst=max(costly, key=costly.__getitem__, default=None),
        turning_points=tuple(
            TurningPoint(seq, swings[seq]) for seq in sorted(largest) if abs(swings[seq]) >= LEAST_TURN
        ),
        result=result,
        luck=luck,
        skill=luck_and_skill - luck,
        forfeits=forfeits,
        given_away=sum(costly.values()),
        too_close=sum(decision.too_close for decision in decisions.values()),
    )


def _gain_from_fault(then: Moment, now: Moment, seat: int) -> float:
    """Return the seat's gain from a fault. The other players share it in proportion to their chances."""
    if now.decision is None:
        return 0.0
    if now.seat == seat:
        return -now.decision.cost
    others = [other for other in range(len(then.chances)) if other != now.seat]
    return now.decision.cost * _among(then.chances, others)[seat]
