"""The weekly repeats and the trophies of tournaments."""

from datetime import UTC, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from config import clock
from config.i18n.times import zone_named
from games.matches.models import Status
from games.nights.models import Night, Round, Trophy
from games.nights.night.state import NightState, lock_night, state_of

WEEK = timedelta(weeks=1)
_REPEATED = (
    "name",
    "table_size",
    "clock",
    "seating",
    "automatic",
    "round_minutes",
    "weekly",
    "zone",
    "ranked",
)


def unfinished() -> QuerySet[Night]:
    """Return the tournaments that are to come or under way, the soonest first."""
    return Night.objects.filter(starts_at__isnull=False, finished_at=None).order_by("starts_at")


def schedule_next_week(night: Night) -> None:
    """Create next week's tournament at the same local time, if this one is weekly.

    The `weekly` flag moves to the new tournament, so a second call creates nothing.
    """
    if not (night.weekly and night.starts_at):
        return
    local = night.starts_at.astimezone(zone_named(night.zone)) - night.shifted_by + WEEK
    while local <= clock.now():  # the site was off for weeks
        local += WEEK
    starts_at = local.astimezone(UTC)
    following = Night.objects.create(
        starts_at=starts_at,
        shifted_by=starts_at.astimezone(local.tzinfo) - local,  # within one zone, this compares the clocks
        wake_at=clock.now(),
        **{name: getattr(night, name) for name in _REPEATED},
    )
    rounds = night.rounds.values("game", "preset", "rules", "name")
    Round.objects.bulk_create(Round(night=following, **each) for each in rounds)
    night.weekly = False
    night.save(update_fields=["weekly"])


def award_trophies(state: NightState, *, check: bool = False) -> list[str]:
    """Give a trophy to each leader who scored against an opponent, and withdraw any others.

    Return a sentence for each difference from what was stored. With `check`, change nothing.
    """
    night = state.night
    contested = (table.outcome for table in state.tables if table.status == Status.FINISHED)
    scorers = {player for each in contested if each for player, points in each.points.items() if points}
    first = {row.player for row in state.standings if row.place == 1} & scorers
    winners = User.objects.filter(
        pk__in=first if night.finished_at and not night.closed else (), deleted_at=None
    )
    due, held = set(winners.values_list("pk", flat=True)), set(night.trophies.values_list("user", flat=True))
    if not check:
        night.trophies.filter(user__in=held - due).delete()
        Trophy.objects.bulk_create(Trophy(night=night, user_id=user_id) for user_id in due - held)
    return [
        *(f"Tournament {night.pk}: user {each} has no trophy, but won." for each in sorted(due - held)),
        *(
            f"Tournament {night.pk}: user {each} has a trophy, but did not win."
            for each in sorted(held - due)
        ),
    ]


def review_trophies(among: QuerySet[Night], *, check: bool = False) -> list[str]:
    """Run `award_trophies` for each finished tournament among these nights."""
    differences = []
    finished = among.filter(starts_at__isnull=False, finished_at__isnull=False)
    for night_id in sorted(set(finished.values_list("pk", flat=True))):
        with transaction.atomic():
            differences += award_trophies(state_of(lock_night(night_id)), check=check)
    return differences
