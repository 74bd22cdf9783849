from datetime import UTC, datetime, timedelta
from io import StringIO
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command

from accounts.guests.users import create_guest
from accounts.social import presence
from games.matches import endings
from games.matches.log import reader
from games.matches.models import Match
from games.matches.setup import leaving
from games.nights.models import Night, Trophy
from games.ratings.models import PlayerRating
from tests.nights.evenings import Evening, ok, people, run_clock, schedule, seated_at, sit
from tests.notifications.inboxes import inbox
from tests.ratings.shortcuts import void
from tests.support.cast import api_for, browser_for, person, refusal
from tests.support.moderation import sanction

pytestmark = pytest.mark.django_db


def win(tournament, winner, loser):
    """Its next round, which the loser resigns."""
    [match_id] = tournament.run_timers()["tables"]
    sit(match_id)
    leaving.leave(match_id, loser)
    tournament.run_timers()
    return match_id


def winners():
    return set(Trophy.objects.values_list("user__username", flat=True))


def test_it_is_listed_calls_its_entrants_runs_itself_and_gives_a_trophy(
    host, visitor, stranger, time_machine
):
    cup = schedule(rounds=2).join(host, visitor)
    assert cup.id in browser_for().get("/").text
    assert refusal(cup.post(host, "next", round=1)) == (403, "not_organiser")
    time_machine.shift(44 * 60)
    assert (cup.run_timers()["status"], inbox(host)) == ("open", [])
    time_machine.shift(2 * 60)
    cup.run_timers()
    assert [(each["kind"], each["url"]) for each in inbox(host) + inbox(stranger)] == [
        ("tournament", f"/n/{cup.id}/")
    ]
    time_machine.shift(15 * 60)
    win(cup, host, visitor)
    assert ([each["kind"] for each in inbox(host)], winners()) == (["result"], set())
    time_machine.shift(31)
    win(cup, host, visitor)
    assert (cup.get()["status"], winners()) == ("finished", {"host"})
    assert ["The Cup" in browser_for().get(f"/players/{name}/").text for name in ("host", "visitor")] == [
        True,
        False,
    ]
    assert cup.id not in browser_for().get("/").text
    assert not Match.objects.filter(private=True).exists()
    assert not PlayerRating.objects.filter(rated_matches__gt=0).exists()


def test_a_rated_one_is_for_people_with_accounts_and_moves_their_ratings(
    host, visitor, stranger, moderator, settings
):
    settings.TAPROOM_RANKED_CLOCKS = ["mia=20"]
    cup = schedule(hours=0, ranked=True).join(host, visitor, stranger)
    assert refusal(cup.post(create_guest(), "join")) == (403, "account_required")
    assert refusal(cup.post(person("engine", is_bot=True), "join")) == (403, "people_only")
    sanction(moderator, stranger, "ranked_bar")
    match = Match.objects.get(pk=win(cup, host, visitor))
    assert (match.ranked, match.clock, set(seated_at(match.pk))) == (True, 20, {host, visitor})
    assert PlayerRating.objects.get(user=host).rating > PlayerRating.objects.get(user=visitor).rating


def test_those_who_are_here_sit_together_in_the_first_round():
    players = people(12)
    cup = schedule(hours=0).join(*players)
    presence.note_here([each.pk for each in players[::3]])
    assert set(seated_at(cup.run_timers()["tables"][0])) == set(players[::3])


def test_a_voiding_moves_the_trophy_and_a_rebuild_puts_it_back(host, visitor, time_machine):
    cup, won = schedule(hours=0, rounds=3).join(host, visitor), []
    for winner, loser in ((host, visitor), (host, visitor), (visitor, host)):
        won.append(win(cup, winner, loser))
        time_machine.shift(31)
    assert winners() == {"host"}
    void(won[:1])
    assert winners() == {"host", "visitor"}
    void(won[1:2])
    assert winners() == {"visitor"}
    Trophy.objects.update(user=host)
    said = StringIO()
    with pytest.raises(CommandError, match="Differences from the log: 2"):
        call_command("rebuild", "--check", stdout=said)
    assert ("has a trophy, but did not win" in said.getvalue(), winners()) == (True, {"host"})
    call_command("rebuild", stdout=StringIO())
    assert winners() == {"visitor"}


def test_winning_only_unopposed_earns_no_trophy(host, visitor, time_machine):
    cup = schedule(hours=0).join(host, visitor)
    sit(match_id := cup.run_timers()["tables"][0], host)
    time_machine.shift(46)
    run_clock(match_id)
    assert (cup.run_timers()["status"], reader.load(match_id).header.reason, winners()) == (
        "finished",
        "unopposed",
        set(),
    )


def test_with_one_entrant_it_waits_a_while_and_is_then_called_off(host, visitor, time_machine):
    saved, lost = schedule(hours=0).join(host), schedule(hours=0).join(host)
    time_machine.shift(9 * 60)
    assert [each.run_timers()["status"] for each in (saved.join(visitor), lost)] == ["playing", "open"]
    time_machine.shift(2 * 60)
    assert (lost.run_timers()["status"], lost.get()["round"]) == ("finished", 0)
    assert "The tournament “The Cup” is called off." in [each["text"] for each in inbox(host)]


def test_a_weekly_one_keeps_its_time_of_day_when_the_clocks_change(host, visitor, time_machine):
    eight_in_berlin = datetime(2031, 3, 27, 19, tzinfo=UTC)
    time_machine.move_to(eight_in_berlin)
    cup = schedule(starts_at=eight_in_berlin, rounds=2, weekly=True, zone="Europe/Berlin").join(host, visitor)
    for _ in range(2):
        win(cup, host, visitor)
        time_machine.shift(31)
    endings.replay(list(Match.objects.values_list("pk", flat=True)))
    [following] = ok(api_for().get("/api/v1/nights/"))["tournaments"]
    assert (following["starts_at"], following["weekly"], following["players"]) == (
        "2031-04-03T18:00:00Z",
        True,
        0,
    )
    assert len(Evening(following["id"]).get()["rounds"]) == 2


def test_a_weekly_one_at_a_time_that_the_clocks_skip_is_late_only_that_week(time_machine):
    starts = [datetime(2031, 3, 23, 1, 30, tzinfo=UTC)]
    time_machine.move_to(starts[0])
    cup = schedule(starts_at=starts[0], weekly=True, zone="Europe/Berlin")
    for _ in range(2):
        time_machine.move_to(starts[-1] + timedelta(hours=1))
        cup.run_timers()
        following = Night.objects.get(finished_at=None)
        cup, starts = Evening(following.pk), [*starts, following.starts_at]
    berlin = [f"{each.astimezone(ZoneInfo('Europe/Berlin')):%d %b %H:%M}" for each in starts]
    assert berlin == ["23 Mar 02:30", "30 Mar 03:30", "06 Apr 02:30"]


def test_one_that_the_site_slept_through_is_not_played_and_the_next_lies_ahead(host, visitor, time_machine):
    cup = schedule(weekly=True).join(host, visitor)
    starts_at = Night.objects.get().starts_at
    time_machine.shift(timedelta(days=17))
    assert (cup.run_timers()["status"], Match.objects.exists()) == ("finished", False)
    assert Night.objects.get(finished_at=None).starts_at == starts_at + timedelta(weeks=3)


def test_the_list_of_nights_says_with_a_boolean_whether_i_have_joined(host, visitor):
    schedule(hours=1).join(host)
    for user, joined in ((host, True), (visitor, False)):
        [listed] = api_for(user).get("/api/v1/nights/").json()["tournaments"]
        assert listed["joined"] is joined
