"""What must be true of the site after each thing that happens. It does not use the site's own `busy`."""

from collections import defaultdict
from datetime import timedelta
from itertools import combinations

from django.db import transaction

from accounts import sanctions
from accounts.models import Sanction, User, UserEvent
from config import clock
from games.lobby.models import NoShow, Ticket
from games.matches.log import reader
from games.matches.models import ACTIVE, SLOW_CLOCK, Match, Origin, Seat, Status
from games.nights.models import Attendee, Club, Member, Night
from games.nights.night.state import state_of
from games.notifications.models import Notification
from tests.crossings.pub import UNANNOUNCED

TOLD_WITHIN = timedelta(seconds=35)
PUT_OUT = ("sat_out", "sat_out_by_host", "removed_from_night", "removed_by_host", "removed_from_club")


def live_clocks():
    """Return the tables at which each person's clock runs, or at which a seat waits on a countdown."""
    clocks = defaultdict(set)
    for match in Match.objects.filter(status__in=ACTIVE, clock__lt=SLOW_CLOCK, paused_until=None):
        snapshot = reader.load(match.pk)
        if snapshot.position:
            people = [snapshot.header.user_ids[seat] for seat in snapshot.position.match_state.contenders]
        else:
            people = snapshot.header.people if match.origin in (Origin.QUEUE, Origin.NIGHT) else []
        for user_id in filter(None, people):
            clocks[user_id].add(match)
    return clocks


def is_against_bots(match):
    casual = match.origin == Origin.TABLE or (match.at_friends_table and match.started_at)
    return casual and match.seats.filter(bot="").count() == 1


class Watcher:
    """Compares the site with how it was before the last step."""

    def __init__(self, pub):
        self.pub, self.clocks, self.states, self.rounds, self.missed_at = pub, {}, {}, {}, {}
        self.no_shows, self.waiting, self.tried, self.notified = set(), set(), set(), 0

    def check(self, done):
        """`done` is the name of the action, or "background"."""
        self.done, self.actor = done, None if done == "background" else self.pub.actor.pk
        self.news = Notification.objects.filter(pk__gt=self.notified)
        self.nobody_is_put_on_two_clocks()
        self.nobody_is_penalised_untold()
        self.nobody_loses_a_place_in_a_night_untold()
        self.whoever_has_gone_holds_no_seat()
        if done not in UNANNOUNCED:
            self.someone_is_in_charge()
        assert not UserEvent.objects.exists()
        self.notified = max([self.notified, *self.news.values_list("pk", flat=True)])

    def told(self, user_id, *notices):
        return self.news.filter(user=user_id, notice__in=notices).exists()

    def nobody_is_put_on_two_clocks(self):
        before, self.clocks = self.clocks, live_clocks()
        for user_id, tables in self.clocks.items():
            new = tables - before.get(user_id, set())
            for pair in (set(pair) for pair in combinations(tables, 2) if new.intersection(pair)):
                against_bots = all(map(is_against_bots, pair & new))
                chosen = user_id == self.actor and (against_bots or self.done == "sign_in")
                assert chosen or all(each.origin == Origin.TABLE or is_against_bots(each) for each in pair), (
                    user_id,
                    pair,
                )

    def nobody_is_penalised_untold(self):
        for no_show in NoShow.objects.exclude(pk__in=self.no_shows):
            self.no_shows.add(no_show.pk)
            if no_show.kind != NoShow.Kind.ABANDONED and self.done != "look_at_the_queue":
                assert (no_show.user_id, no_show.match_id) in self.pub.shown
            calls = self.pub.call("get", "calls", no_show.user).json()["results"]
            assert {"queue_ban", "abandoned"} & {call["kind"] for call in calls}

        before, self.waiting = (
            self.waiting,
            set(Ticket.objects.filter(match=None).values_list("user", flat=True)),
        )
        for user in User.objects.filter(pk__in=before, tickets=None, is_active=True).exclude(pk=self.actor):
            excused = (
                sanctions.kept_from_queue(user.pk) or user.no_shows.filter(pk__in=self.no_shows).exists()
            )
            assert excused or self.told(user.pk, "ticket_dropped"), user

    def nobody_loses_a_place_in_a_night_untold(self):
        for night in Night.objects.filter(finished_at=None):
            state = state_of(night)
            seated = {seat.user_id for table in state.current_tables for seat in table.seats}
            for each in state.attendees.values():
                now = state.states[each.user_id]
                before, self.states[each.pk] = self.states.get(each.pk), now
                if now != "missed":
                    self.missed_at.pop(each.pk, None)
                elif (
                    clock.now() - self.missed_at.setdefault(each.pk, clock.now()) > TOLD_WITHIN
                    and self.done == "background"
                ):
                    told = each.user.notifications.filter(
                        notice__in=("missed_table", "missed_game"), about=each.seated_in
                    )
                    assert told.filter(url=night.get_absolute_url()).exists(), each.user
                if before == "in" and now in ("resting", "removed") and each.user_id != self.actor:
                    assert self.told(each.user_id, *PUT_OUT), each.user
                if (
                    night.round > self.rounds.get(night.pk, 0)
                    and each.state == "in"
                    and each.user_id not in seated
                ):
                    knows = now == "missed" or sanctions.barred_from_ranked([each.user_id])
                    assert (
                        knows
                        or self.told(each.user_id, "busy", "busy_at_table")
                        or each.user.notifications.filter(notice="needs_account").exists()
                    ), each.user
            self.rounds[night.pk] = night.round

    def whoever_has_gone_holds_no_seat(self):
        seats = Seat.objects.filter(match__status__in=ACTIVE, user__isnull=False).select_related(
            "user", "match"
        )
        banned = sanctions.bans([seat.user_id for seat in seats])
        for seat in seats:
            removed = Member.objects.filter(
                user=seat.user, state="removed", club__seasons__fixtures=seat.match_id
            )
            if not seat.user.is_active or seat.user_id in banned or removed.exists():
                position = reader.load(seat.match_id).position
                assert position, (seat, seat.user)
                assert seat.number not in position.match_state.contenders, (seat, seat.user)
        for member in Member.objects.filter(state="removed"):
            theirs = Attendee.objects.filter(user=member.user_id, night__club=member.club_id)
            assert not theirs.filter(role__gt=0).exists()
            assert not theirs.filter(night__finished_at=None, state__in=Attendee.STAYING).exists()

    def someone_is_in_charge(self):
        for night in Night.objects.filter(finished_at=None):
            under_way = Match.objects.filter(
                fixture__round__night=night, status__in=(Status.OPEN, Status.PLAYING)
            )
            assert night.wake_at or under_way.exists(), night.pk
            attendees = list(night.attendees.select_related("user").order_by("-role"))
            situation = (
                night.pk,
                Sanction.objects.count(),
                *((each.pk, each.role, self.states[each.pk]) for each in attendees),
            )
            if situation in self.tried:
                continue
            self.tried.add(situation)
            if not night.is_tournament and any(self.states.get(each.pk) == "in" for each in attendees):
                assert any(
                    self.can("post", f"nights/{night.pk}/next", each.user, round=1)
                    for each in attendees
                    if each.role or night.one_table
                ), night.pk
        for club in Club.objects.all():
            members = set(club.members.filter(state="in").values_list("user", flat=True))
            if members - sanctions.bans(members).keys():
                assert club.owner_id in members - sanctions.bans(members).keys(), club.pk

    def can(self, method, route, user, **body):
        """Try a request, and undo it. A 409 only says that now is not the moment."""
        self.pub.call("get", "me", user)  # their token must outlast the rollback
        with transaction.atomic():
            status = self.pub.call(method, route, user, **body).status_code
            self.pub.diary.pop()
            transaction.set_rollback(True)
        return status in (200, 409)
