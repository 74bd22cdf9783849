from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Block
from games.lobby import no_shows
from games.lobby.matchmaking import run_queue
from games.lobby.models import NoShow, Ticket
from games.matches import play
from games.matches.clocks import outages
from games.matches.endings import settle
from games.matches.log import reader
from games.matches.models import Match, Seat
from games.matches.setup import leaving, seating
from games.ratings.models import Result
from tests.lobby.queueing import (
    dealt,
    enter,
    leave,
    minutes_banned,
    paired,
    poll,
    run_the_clock_out,
    serve_out_bans,
)
from tests.support.cast import api_for, browser_for, person, play_on
from tests.support.moderation import appointed, do, page_of, sanction

pytestmark = pytest.mark.django_db


def abandon(leaver, stayer):
    """The stayer plays on, and the leaver never moves."""
    snapshot = dealt(leaver, stayer)
    while not snapshot.over:
        if snapshot.seat_of(leaver.pk) in snapshot.position.match_state.to_act:
            run_the_clock_out(snapshot.header.id)
        else:
            play_on(snapshot, steps=1)
        snapshot = reader.load(snapshot.header.id)
    run_queue()
    return snapshot.header.id


def test_a_no_show_aborts_it_unrated_and_is_banned_with_the_reason(host, visitor):
    match_id = paired(host, visitor)
    seating.join(match_id, host)
    run_the_clock_out(match_id)

    assert "did not join" in enter(visitor).json()["detail"]
    assert "did not join" in poll(visitor)["ban"]["reason"]
    assert minutes_banned(visitor) == 10
    settle()
    match = Match.objects.get(pk=match_id)
    assert (match.status, match.seq, Result.objects.count()) == ("aborted", 0, 0)
    state = poll(host)
    assert (state["status"], state["put_back"], state["ban"]) == ("waiting", True, None)


def test_those_who_came_go_back_to_the_front(host, visitor, stranger):
    match_id = paired(host, visitor)
    seating.join(match_id, host)
    Block.objects.create(blocker=stranger, blocked=host)
    enter(stranger)
    Ticket.objects.filter(user=stranger).update(queued_at=timezone.now() - timedelta(minutes=5))
    run_the_clock_out(match_id)
    run_queue()

    assert enter(person("newcomer")).json()["match"] == poll(host)["match"]
    assert [poll(user)["status"] for user in (host, stranger)] == ["paired", "waiting"]


def test_refusing_pairings_earns_a_growing_wait_of_at_most_three_days(host, visitor):
    waits = []
    for _ in range(7):
        match_id = paired(host, visitor)
        leave(visitor)
        assert Match.objects.get(pk=match_id).status == "aborted"
        waits.append(minutes_banned(visitor))
        serve_out_bans()
    assert waits == [10, 30, 120, 480, 1440, 4320, 4320]
    assert not host.no_shows.exists()


def test_joining_and_leaving_before_the_deal_is_a_no_show(host, visitor):
    match_id = paired(host, visitor)
    seating.join(match_id, visitor)
    leaving.leave(match_id, visitor)
    seating.join(match_id, host)
    run_the_clock_out(match_id)
    assert minutes_banned(visitor) == 10


def test_leaving_in_the_instant_of_a_pairing_that_was_never_shown_costs_nothing(host, visitor):
    for _ in range(2):
        enter(host)
        assert enter(visitor).json()["match"]
        leave(host)
        assert poll(visitor)["put_back"]
        leave(visitor)
    assert not NoShow.objects.exists()


def test_nobody_is_blamed_for_not_joining_a_pairing_that_they_were_never_shown(host, visitor):
    enter(host)
    match_id = enter(visitor).json()["match"]
    seating.join(match_id, visitor)
    assert api_for(host).get("/api/v1/tables/").json()["mine"] == []
    run_the_clock_out(match_id)
    assert (poll(host)["status"], poll(visitor)["put_back"], NoShow.objects.count()) == ("idle", True, 0)


def test_a_pairing_first_heard_of_in_its_last_second_does_not_count_as_shown(host, visitor):
    enter(host)
    match_id = enter(visitor).json()["match"]
    Match.objects.update(created_at=F("created_at") - timedelta(seconds=19))
    assert poll(host)["match"] == match_id
    run_the_clock_out(match_id)
    assert minutes_banned(host) == 0


def test_signing_out_leaves_the_queue(host, visitor):
    enter(host)
    browser_for(host).post("/accounts/logout/")
    assert enter(visitor).json()["match"] is None
    assert not host.tickets.exists()


def test_signing_out_is_no_way_to_dodge_a_pairing_that_was_shown(host, visitor):
    paired(host, visitor)
    browser_for(host).post("/accounts/logout/")
    assert minutes_banned(host) == 10


@pytest.mark.parametrize("kind", ["ban", "ranked_bar", "warning"])
def test_a_sanction_between_pairing_and_joining_brings_no_blame(host, visitor, kind):
    match_id = paired(host, visitor)
    sanction(appointed("bouncer"), host, kind)
    assert not NoShow.objects.exists()
    assert "could not take their seat" in api_for().get(f"/api/v1/matches/{match_id}/").json()["reason_text"]
    assert poll(visitor)["put_back"]


def test_a_queue_ban_is_shown_everywhere_and_a_moderator_can_lift_it(host, visitor):
    paired(host, visitor)
    leave(host)
    leave(visitor)
    moderator = appointed("bouncer")
    assert "You are banned from the ranked queue until" in browser_for(host).get("/rules/").text
    standing = browser_for(host).get("/standing/").text
    assert ("You turned down a match" in standing, "Nothing stands" in standing) == (True, False)
    assert "Ban from the queue" in browser_for(moderator).get("/admin/accounts/user/?kind=sanctioned").text
    assert "Lift the queue ban" in browser_for(moderator).get(page_of(host)).text

    do(moderator, host, "lift_queue_ban")
    assert minutes_banned(host) == 0
    assert "Nothing stands against you" in browser_for(host).get("/standing/").text
    assert "not banned from the queue" in do(moderator, host, "lift_queue_ban").text


def test_someone_put_back_who_has_gone_home_is_not_blamed(host, visitor, stranger):
    paired(host, visitor)
    leave(visitor)
    match_id = enter(stranger).json()["match"]
    seating.join(match_id, stranger)
    run_the_clock_out(match_id)
    assert (poll(host)["status"], host.no_shows.count()) == ("idle", 0)


def test_abandoning_is_last_place_and_the_second_time_earns_the_ban(host, visitor):
    match_id = abandon(visitor, host)
    seat = Seat.objects.get(match=match_id, user=visitor)
    assert (seat.place, seat.forfeit, minutes_banned(visitor)) == (2, "timeouts", 0)
    assert "Another within 14 days earns a ban" in browser_for(visitor).get("/").text

    abandon(visitor, host)
    assert "abandoned" in enter(visitor).json()["detail"]
    assert (minutes_banned(visitor), minutes_banned(host)) == (10, 0)


def test_resigning_is_not_abandoning(host, visitor):
    for _ in range(3):
        leaving.leave(dealt(host, visitor).header.id, visitor)
    assert minutes_banned(visitor) == 0


def test_leaving_the_queue_after_the_deal_does_not_end_the_match(host, visitor):
    dealt(host, visitor)
    assert leave(visitor)["status"] == "playing"


def test_our_downtime_counts_against_nobody(host, visitor):
    match_id = paired(host, visitor)
    outages.restart_clocks("a server started", Match.objects.all())
    run_the_clock_out(match_id)
    run_queue()
    assert (Match.objects.get(pk=match_id).reason, NoShow.objects.count()) == ("expired", 0)


def test_a_pairing_that_a_moderator_stops_puts_everyone_back(host, visitor):
    play.abort(paired(host, visitor), "moderator")
    assert [poll(user)["put_back"] for user in (host, visitor)] == [True, True]
    assert not NoShow.objects.exists()


def test_lapses_are_forgotten_after_two_weeks(host, visitor):
    paired(host, visitor)
    leave(visitor)
    NoShow.objects.update(at=F("at") - timedelta(days=15), banned_until=timezone.now())
    paired(host, visitor)
    leave(visitor)
    assert minutes_banned(visitor) == 10
    no_shows.forget_old_no_shows()
    assert NoShow.objects.count() == 1
