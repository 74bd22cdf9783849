"""A player's habits in one game, and the positions in which to drill them. Only that player may see them."""

from typing import Annotated, ClassVar

import msgspec
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from config.refusal import NotFound
from games.analysis import mistakes, reports
from games.analysis.mistakes import Mistakes
from games.analysis.models import Accuracy, Analysis
from games.engine import habits
from games.engine.contract import AnyGame
from games.engine.grading import AnyCoach
from games.engine.habits import FaultTally, Trend
from games.matches.log import reader
from games.matches.models import Seat

MATCHES_READ = 50  # older matches say little about how someone plays now
MATCHES_ANALYSED = 20  # this many of the latest are analysed without the player opening each
MATCHES_DRILLED = 5


class Share(Struct, frozen=True):
    faults: int
    out_of: Annotated[int, Meta(description="The decisions in which that kind of fault was possible.")]


class Habit(Struct, frozen=True):
    """A kind of fault. `earlier` and `lately` count it in the older and the newer half of the matches."""

    key: str
    text: str
    cost: Annotated[float, Meta(description="The win chance that it gave away in all.")]
    overall: Share
    earlier: Share
    lately: Share
    trend: Trend


class Habits(Struct, frozen=True):
    schema_names: ClassVar = {"Share": "HabitShare"}

    results: Annotated[list[Habit], Meta(description="Up to three, the costliest first.")]
    matches: Annotated[int, Meta(description="How many analysed matches they come from.")]
    to_analyse: Annotated[int, Meta(description="How many recent matches are still to be analysed.")]


def tallies_of(user_id: int) -> QuerySet[Accuracy]:
    return Accuracy.objects.filter(
        match__seats__user=user_id, match__seats__number=F("seat"), faults__isnull=False
    )


def habits_of(user_id: int, game: AnyGame, *, analyse: bool = False) -> Habits:
    """Return the user's habits. With `analyse`, also queue a few more of their recent matches."""
    coach = _coach_of(game)
    tallies = list(_latest(user_id, game).values())
    waiting = _unanalysed(user_id, game)
    if analyse:
        reports.queue_low_priority(waiting[: reports.UNASKED_AT_ONCE])
    found = [
        Habit(
            each.key,
            _(coach.habits[each.key]),
            each.cost,
            Share(*each.rate),
            Share(*each.earlier),
            Share(*each.lately),
            each.trend,
        )
        for each in habits.find_habits(tallies[::-1], coach)
    ]
    return Habits(found, len(tallies), len(waiting))


def drill(user_id: int, game: AnyGame, habit: str) -> Mistakes:
    """Return the user's faults of this kind, from the latest few matches that have one."""
    if habit not in _coach_of(game).habits:
        raise NotFound("not_found", _("The coach knows no such habit."))
    latest = _latest(user_id, game)
    match_ids = [each for each in latest if any(fault.habit == habit for fault in latest[each].faults)]
    found = (mistakes.mistakes_of(reader.load(each), user_id, habit) for each in match_ids[:MATCHES_DRILLED])
    return Mistakes([mistake for each in found for mistake in each.results])


def _coach_of(game: AnyGame) -> AnyCoach:
    if (coach := game.coach()) is None:
        raise NotFound("not_found", _("This game has no analysis."))
    return coach


def _latest(user_id: int, game: AnyGame) -> dict[str, FaultTally]:
    """Return the user's faults by match, the newest first."""
    rows = tallies_of(user_id).filter(match__game=game.key).order_by("-match__ended_at")
    return {
        match_id: msgspec.convert(faults, FaultTally)
        for match_id, faults in rows.values_list("match", "faults")[:MATCHES_READ]
    }


def _unanalysed(user_id: int, game: AnyGame) -> list[str]:
    """Return the recent matches that lack an analysis, the newest first. One that failed is left out."""
    seats = Seat.objects.finished().filter(user=user_id, match__game=game.key)
    done = Accuracy.objects.filter(match=OuterRef("match"), faults__isnull=False)
    failed = Analysis.objects.filter(pk=OuterRef("match"), status=Analysis.Status.FAILED)
    recent = seats.order_by("-match__ended_at").values_list("match", Exists(done), Exists(failed))
    return [match_id for match_id, *dealt_with in recent[:MATCHES_ANALYSED] if not any(dealt_with)]
