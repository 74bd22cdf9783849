"""Scorecards as the API sends them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, ClassVar

from django.db.models import QuerySet
from msgspec import Struct

from config.refusal import Refusal
from games.engine import scorecards
from games.engine.places import Places
from games.engine.scorekeeper import Entry
from games.matches.presenters import wire
from games.matches.presenters.frames import doc
from games.nights import models
from games.nights.names import as_shown, people_by_id
from games.nights.night.state import find_night
from games.nights.scorecards import commands
from games.nights.scorecards.log import Log

LISTED = 200


class ScorecardLine(Struct, frozen=True):
    """An entry, and how the game stood after it."""

    schema_names: ClassVar = {"Entry": "ScorecardEntry"}

    seq: int
    entry: Entry
    key: str
    by: Annotated[str | None, doc("Who typed it in. Null if time was called.")]
    log: wire.Lines
    undoes: Annotated[int | None, doc("For an undo, the `seq` of the entry that it took back.")]
    scores: Sequence[int]
    to_act: int | None


class Scorecard(Struct, frozen=True, kw_only=True):
    """A game with real cards or dice. Its lists are in the order of the seats."""

    schema_names: ClassVar = ScorecardLine.schema_names

    id: str
    game: str
    seq: Annotated[int, doc("The number of the latest entry, or 0.")]
    status: wire.Status
    table: int
    players: Annotated[list[str], doc("Their usernames.")]
    names: list[str]
    chairs: list[int]
    scores: Annotated[
        Sequence[int], doc("Points in 10,000, lives in Mia, and zeros in a game with no score.")
    ]
    to_act: int | None
    places: Places | None
    left: Annotated[Sequence[int], doc("The seats that left before the end.")]
    view: wire.AnyView
    rules: Annotated[Sequence[str], doc("The rules in words. They are left out if `after` is given.")]
    void: Annotated[bool, doc("A moderator has voided it, so it does not count.")]
    role: Annotated[commands.Role | None, doc("In which capacity you may make entries, if at all.")]
    read_only: Annotated[str | None, doc("Why you may not.")]
    log: Annotated[list[ScorecardLine], doc("The entries after `after`. Line 0 is the blank scorecard.")]


class ScorecardListing(Struct, frozen=True):
    id: str
    url: str
    game: str
    table: int
    status: wire.Status
    void: bool
    created_at: datetime
    names: Annotated[list[str], doc("In the order of their places, once there are any.")]


class Scorecards(Struct, frozen=True):
    results: list[ScorecardListing]


def show(log: Log, user_id: int | None, after: int = -1) -> Scorecard:
    card, sheet = log.card, log.replayed.sheet
    night = find_night(card.round.night_id)
    holders = {each.user_id for each in log.seats}
    seated = [
        each.user_id if each.user.merged_into_id in holders else each.user.successor.pk for each in log.seats
    ]
    lines = log.replayed.lines[after + 1 :]
    authors = (log.signatures[line.seq].author_id for line in lines if line.seq)
    # Namesakes are numbered in the order in which they came, as on the night's own pages.
    concerned = [*seated, *filter(None, authors)]
    came = night.attendees.filter(user__in=set(concerned)).order_by("pk").values_list("user", flat=True)
    people = as_shown(people_by_id([*came, *concerned]))
    try:
        role, read_only = commands.role_of(user_id, night, log), None
    except Refusal as refusal:
        role, read_only = None, refusal.detail

    def shown(line: scorecards.Line) -> ScorecardLine:
        signed = log.signatures.get(line.seq)
        by = people[signed.author_id].name if signed and signed.author_id else None
        text, after_it = scorecards.narrate(line), line.sheet
        key = signed.key if signed else ""
        return ScorecardLine(
            line.seq, line.entry, key, by, text, line.undoes, after_it.scores, after_it.to_act
        )

    return Scorecard(
        id=card.pk,
        game=sheet.game.key,
        seq=log.seq,
        status=log.status,
        table=card.number,
        players=[people[each].username for each in seated],
        names=[people[each].name for each in seated],
        chairs=[each.chair for each in log.seats],
        scores=sheet.scores,
        to_act=sheet.to_act,
        places=sheet.places,
        left=sheet.left,
        view={} if sheet.state is None else sheet.game.view(sheet.state, None),
        rules=sheet.game.describe(log.rules, sheet.seats) if after < 0 else (),
        void=card.voided_at is not None,
        role=role,
        read_only=read_only,
        log=list(map(shown, lines)),
    )


def listings(cards: QuerySet[models.Scorecard], most: int = LISTED) -> list[ScorecardListing]:
    """Return the latest of these scorecards."""
    latest = cards.select_related("round").order_by("-round", "number")
    return [
        ScorecardListing(
            card.pk,
            card.get_absolute_url(),
            card.round.game,
            card.number,
            card.status,
            card.voided_at is not None,
            card.created_at,
            [
                seat.user.successor.shown_name
                for seat in sorted(card.seats.all(), key=lambda seat: seat.place or 0)
            ],
        )
        for card in latest.prefetch_related("seats__user__merged_into")[:most]
    ]
