"""Fills a site with a year of made-up play. It runs in the site's own Django.

Every count is multiplied by `scale`. The player `regular0` is the busiest, and is the one who is timed.
"""

from copy import copy
from datetime import timedelta
from itertools import product
from random import Random

from django.db import connection, transaction
from django.urls import get_resolver
from django.urls.resolvers import RoutePattern
from django.utils import timezone

from accounts.auth.tokens import issue_token
from accounts.models import Follow, Sanction, User
from config.site.models import Invitation, Page
from games.chat.models import Line
from games.matches import endings, models
from games.matches.setup import night_tables, seating
from games.matches.setup.ranked_terms import ranked_terms
from games.matches.setup.terms import Terms
from games.moderation.models import AuditEntry, Case
from games.moderation.reports import file_report
from games.nights import staff
from games.nights.clubs import membership, ownership
from games.nights.friends import commands as friends
from games.nights.models import Scorecard
from games.nights.night import attendance, commands, programme, rounds
from games.nights.night.state import lock_night, state_of
from games.operations.demo.matches import LEVELS, play_on
from games.rules import all_games
from tests.support.sessions import session_of

YEAR = timedelta(days=365)
COPY_STEPS = """
    INSERT INTO matches_step (match_id, seq, seat, source, action, events, at)
    SELECT id, step.seq, seat, source, action, events, at FROM matches_match, matches_step AS step
    WHERE step.match_id = %s AND rules_name = %s
"""


def fill(scale, seed):
    """Return what the routes' parameters stand for, and the credentials."""
    rng = Random(seed)
    users = [User.objects.create_user(f"regular{number}") for number in range(100 * scale)]
    me, others = users[0], users[1:]
    LEVELS.update({user.username: "easy" for user in users} | {"Easy bot": "easy"})
    with transaction.atomic():
        finished = _history(rng, users, 2000 * scale)
        Follow.objects.bulk_create(Follow(follower=me, followed=each) for each in others[: 10 * scale])
        for other in rng.sample(others[:-3], 5 * scale):
            _deal(Terms(rng.choice(list(all_games())), clock=7 * 86_400), [me, other])
        live = play_on(
            _deal(Terms("tenthousand", clock=86_400, rules={"target": 20_000}), users[:4]), rng, 20 * scale
        )
        _chatter(rng, users[:4], 50 * scale, match_id=live.header.id)
        club = ownership.create(me, "The Regulars")
        membership.admit_all(club, [user.pk for user in users[: 30 * scale]])
        for _ in range(10 * scale):
            _night(rng, me, club, [me, *rng.sample(users[1 : 30 * scale], 11)], finish=True)
        night = _night(rng, me, club, users[: 20 * scale], finish=False)
        table = _friends_table(rng, users[:4], 10 * scale)
        landlord = _paperwork(rng, me, others, 20 * scale)
    endings.settle()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have, over a year
    return {
        "session": session_of(me),
        "bearer": issue_token(me),
        "others": [issue_token(user) for user in users[-3:]],
        "other_names": [user.username for user in users[-3:]],
        "landlord": session_of(landlord),
        "match_id": [finished, live.header.id],
        "night_id": [night, table],
        "club_id": [club.key],
        "card_id": [Scorecard.objects.filter(round__night=table).last().pk],
        "admin": {
            "case": Case.objects.first().pk,
            "match": finished,
            "user": me.pk,
            "sanction": Sanction.objects.first().pk,
            "night": night,
            "club": club.pk,
            "tournament": staff.schedule(_programme(), name="Cup", starts_at=timezone.now() + YEAR / 50).pk,
            "scorecard": Scorecard.objects.last().pk,
            "page": Page.objects.create(title="House", slug="house", body="Be *kind*. " * 500).pk,
            "invitation": Invitation.objects.create(label="Darts team").pk,
        },
    }


def _deal(terms, chairs):
    match_id = seating.open_table(terms, chairs).header.id
    return [seating.join(match_id, chair) for chair in chairs if isinstance(chair, User)][-1]


def _history(rng, users, count):
    """Copy a few real matches for other players and times. Return the id of one that the busiest played."""
    kinds = [*product(all_games(), (users[1], "easy"))] * 4
    played = [
        play_on(_deal(Terms(game) if rival == "easy" else ranked_terms()[game], [users[0], rival]), rng)
        for game, rival in kinds
    ]
    for source in models.Match.objects.prefetch_related("seats"):
        times = [
            timezone.now() - timedelta(hours=1) - YEAR * rng.random() for _ in range(count // len(kinds))
        ]
        matches = models.Match.objects.bulk_create(
            _like(
                source,
                id=models.new_match_id(),
                rules_name=source.pk,
                created_at=at,
                started_at=at,
                ended_at=at,
            )
            for at in times
        )
        seed = models.Seed.objects.get(match=source)
        models.Seed.objects.bulk_create(_like(seed, match_id=match.pk) for match in matches)
        seats = []
        for match in matches:
            seated = rng.sample(users[1:], 2)
            if rng.random() < 0.2:
                seated[rng.randrange(2)] = users[0]
            seats += (
                _like(seat, id=None, match_id=match.pk, user_id=seat.user_id and user.pk)
                for seat, user in zip(source.seats.all(), seated, strict=True)
            )
        models.Seat.objects.bulk_create(seats)
        connection.cursor().execute(COPY_STEPS, [source.pk, source.pk])
    models.Match.objects.update(rules_name="")
    return max(played, key=lambda snapshot: snapshot.seq).header.id


def _like(row, **changes):
    twin = copy(row)
    vars(twin).update(changes)
    return twin


def _chatter(rng, users, count, **where):
    Line.objects.bulk_create(
        Line(author=rng.choice(users), text="Your turn, I think.", seq=1, spectator=False, **where)
        for _ in range(count)
    )


def _programme():
    return [programme.new_round(key) for key in all_games()]


def _play_round(night_id):
    """Deal the round that has been seated, and call time on it."""
    for table in state_of(lock_night(night_id)).current_tables:
        seating.join_together(table.match_id, {seat.user_id: "" for seat in table.seats})
        night_tables.call_time(table.match_id)


def _night(rng, organiser, club, users, finish):
    night_id = commands.open_night(organiser, f"Night {rng.random():.6f}", _programme(), club).pk
    attendance.join_together(night_id, [user.pk for user in users])
    for number in range(1, 3):
        commands.seat_round(night_id, organiser, number)
        _play_round(night_id)
    if finish:
        rounds.finish(state_of(lock_night(night_id)))
    return night_id


def _friends_table(rng, users, games):
    night_id = friends.open_table(users[0], rounds=_programme()[:1], club=None, once=False, one_table=True).pk
    attendance.join_together(night_id, [user.pk for user in users])
    for number in range(1, games + 1):
        friends.ask_for_game(night_id, users[0], number)
        _play_round(night_id)
    friends.ask_for_game(night_id, users[0], games + 1, game="tenthousand", real=True)
    _chatter(rng, users, 5 * games, night_id=night_id)
    return night_id


def _paperwork(rng, me, others, count):
    landlord = User.objects.create_user("landlord", is_staff=True, is_superuser=True)
    for subject in rng.sample(others[:-3], count):
        file_report(
            rng.choice([each for each in others[:9] if each != subject]), subject, "stalling", text="Slow."
        )
        subject.sanctions.create(
            kind="mute", reason="Flooding.", expires_at=timezone.now(), issued_by=landlord
        )
        AuditEntry.objects.bulk_create(
            AuditEntry(actor=landlord, verb="mute", subject=subject) for _ in range(5)
        )
    me.sanctions.create(kind="mute", reason="Flooding.", expires_at=timezone.now(), issued_by=landlord)
    return landlord


def routes():
    """Return each route's pattern, with its methods. A page has only GET."""

    def walk(patterns, prefix):
        for each in patterns:
            if hasattr(each, "url_patterns"):
                yield from walk(each.url_patterns, prefix + str(each.pattern))
            elif isinstance(each.pattern, RoutePattern):  # the others are catch-alls, and links from mail
                view = getattr(each.callback, "cls", None)
                methods = [
                    name.upper() for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)
                ]
                yield prefix + str(each.pattern), methods or ["GET"]

    return dict(walk(get_resolver().url_patterns, "/"))
