"""What staff do to nights, clubs and tournaments."""

from datetime import UTC, datetime

import pytest

from games.matches.models import Match
from games.moderation.models import AuditEntry, Report
from games.nights.models import Club, Night
from tests.nights.evenings import Evening, found_club, ok, open_night, schedule, sit
from tests.notifications.inboxes import inbox
from tests.support.cast import api_for, browser_for, refusal
from tests.support.forms import fields_of

pytestmark = pytest.mark.django_db

ADD = "/admin/nights/tournament/add/"


def page_of(kind, key):
    return f"/admin/nights/{kind}/{key}/change/"


def opened(staff, path):
    """A function that sends the form as it is now, with changes. None unticks a box."""
    browser = browser_for(staff)
    browser.cookies["zone"] = "Europe/Berlin"
    fields = fields_of(browser.get(path))

    def send(**changes):
        return browser.post(
            path, {name: value for name, value in (fields | changes).items() if value is not None}
        )

    return send


def logged():
    return [each.split()[0] for each in AuditEntry.objects.order_by("pk").values_list("detail", flat=True)]


def test_they_are_found_by_name_link_or_member(host, visitor, moderator):
    club, night = found_club(host, visitor, name="Über Club"), open_night(host, visitor)
    found_club(host, name="Another")
    staff = browser_for(moderator)
    for search in ("üBER", f"https://pub.example.org/c/{club.id}/", "visit"):
        listed = staff.get("/admin/nights/club/", {"q": search}).text
        assert ("Über Club" in listed, "Another" in listed) == (True, False)
    assert "Thursday" in staff.get("/admin/nights/night/", {"q": night.id, "closed__exact": 0}).text
    assert "Thursday" not in staff.get("/admin/nights/tournament/").text
    assert staff.get("/admin/nights/night/", {"organiser_key__startswith": "a"}).status_code == 400
    assert browser_for(host).get("/admin/nights/club/").status_code == 302


def test_a_report_reaches_the_case_of_whoever_runs_it_and_leads_to_its_page(host, visitor, moderator):
    club, night = found_club(host, name="Rude Club"), open_night(host)
    for about in ({"club": club.id}, {"club": club.id}, {"night": night.id}):
        ok(api_for(visitor).post("/api/v1/reports/", {"reason": "name", **about}))
    ok(club.patch(host, name="Nice Club"))
    assert [(each.case.subject, each.title) for each in Report.objects.all()] == [
        (host, "Rude Club"),
        (host, "Thursday"),
    ]
    case = browser_for(moderator).get(f"/admin/moderation/case/{Report.objects.first().case_id}/change/").text
    assert all(
        part in case
        for part in (page_of("club", Club.objects.get().pk), page_of("night", night.id), "“Rude Club”")
    )
    assert "Reports about it" in browser_for(moderator).get(page_of("night", night.id)).text
    assert refusal(api_for(visitor).post("/api/v1/reports/", {"reason": "name"})) == (400, "invalid")
    assert refusal(api_for(visitor).post("/api/v1/reports/", {"reason": "name", "night": schedule().id})) == (
        400,
        "invalid",
    )


def test_a_moderators_name_stays_and_an_old_tab_does_not_undo_it(host, moderator):
    club, night = found_club(host), open_night(host)
    for place, page in ((club, page_of("club", Club.objects.get().pk)), (night, page_of("night", night.id))):
        old_tab = opened(moderator, page)
        opened(moderator, page)(name="Renamed")
        old_tab()
        assert place.get()["name"] == "Renamed"
        assert refusal(place.patch(host, name="Rude again")) == (403, "renamed")
    assert logged() == ["Renamed"] * 2


def test_closing_a_club_ends_its_nights_and_can_be_undone(host, visitor, moderator):
    club = found_club(host)
    night = open_night(host, host, visitor, club=club.id)
    night.play_round(1, host, visitor)
    sit(match_id := night.seat(2)[0])
    page = page_of("club", Club.objects.get().pk)
    opened(moderator, page)(closed="on")
    assert (night.get()["status"], night.get()["closed"], Match.objects.get(pk=match_id).reason) == (
        "finished",
        True,
        "moderator",
    )
    assert refusal(night.post(host, "rounds", game="mia")) == (409, "night_over")
    assert refusal(club.post(visitor, "join")) == (409, "club_closed")
    closed = browser_for().get(f"/c/{club.id}/")
    assert (closed.status_code, "Regulars" in closed.text) == (410, False)
    opened(moderator, page)(closed=None)
    assert (club.points(), logged()) == ({"host": 12, "visitor": 0}, ["Closed", "Reopened"])


def test_a_closed_clubs_night_that_had_just_finished_cannot_be_opened_again(host, visitor, moderator):
    night = open_night(host, host, visitor, club=found_club(host).id)
    night.play_round(1, host, visitor)
    ok(night.post(host, "finish"))
    opened(moderator, page_of("club", Club.objects.get().pk))(closed="on")
    assert refusal(night.post(host, "rounds", game="mia")) == (409, "night_over")


def test_a_tournament_is_scheduled_in_the_staffs_own_zone(moderator):
    mix = moderator.saved_rules.create(game="mia", name="Sudden", preset="classic", rules={"lives": 1})
    opened(moderator, ADD)(
        name="The Cup", starts_at="2099-07-01T20:00", weekly="on", round_2="", round_4=f"mia:mix-{mix.pk}"
    )
    cup = Night.objects.get()
    assert (cup.starts_at, cup.zone, cup.weekly, cup.automatic) == (
        datetime(2099, 7, 1, 18, tzinfo=UTC),
        "Europe/Berlin",
        True,
        True,
    )
    assert list(cup.rounds.values_list("game", "rules")) == [
        ("shithead", {}),
        ("tenthousand", {}),
        ("mia", {"lives": 1}),
    ]
    mix.delete()
    opened(moderator, page_of("tournament", cup.pk))(round_1="mia:maexchen")
    assert list(cup.rounds.values_list("preset", "name")) == [
        ("maexchen", ""),
        ("classic", ""),
        ("classic", "Sudden"),
    ]
    assert logged() == ["Scheduled", "Changed"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"starts_at": "2001-01-01T20:00"}, "That time has passed"),
        ({"round_1": "", "round_2": "", "round_3": ""}, "at least one round"),
        ({"ranked": "on", "table_size": 6}, "at most 4 players"),
        ({"name": "—"}, "a letter or a digit"),
    ],
)
def test_a_tournament_that_cannot_be_is_refused_in_words(moderator, changes, words):
    assert (
        words
        in opened(moderator, ADD)(**{"name": "The Cup", "starts_at": "2099-07-01T20:00", **changes}).text
    )
    assert not Night.objects.exists()


def test_moving_a_tournament_withdraws_its_call_and_one_that_has_started_keeps_its_terms(
    host, visitor, moderator
):
    cup = schedule(hours=0.1, round_minutes=20).join(host, visitor)
    cup.run_timers()
    assert len(inbox(host)) == 1
    opened(moderator, page_of("tournament", cup.id))(starts_at="2099-07-01T20:00")
    assert cup.run_timers()["status"] == "open"
    assert [each["text"] for each in inbox(host)] == [
        "The tournament “The Cup” was moved to 1 July 2099, 18:00 UTC."
    ]
    started = schedule(hours=0, round_minutes=20).join(host, visitor)
    old_tab = opened(moderator, page_of("tournament", started.id))
    started.run_timers()
    old_tab(table_size=2, round_1="shithead:classic")
    assert (started.get()["table_size"], started.get()["rounds"][0]["game"]) == (4, "mia")


@pytest.mark.parametrize(("weekly", "to_come"), [("on", 1), (None, 0)])
def test_closing_a_weekly_tournament_calls_off_one_week_or_the_series(host, moderator, weekly, to_come):
    cup = schedule(weekly=True, round_minutes=20, starts_at=datetime(2099, 7, 1, 18, tzinfo=UTC)).join(host)
    opened(moderator, page_of("tournament", cup.id))(closed="on", weekly=weekly)
    assert Evening(cup.id).get()["closed"]
    assert [each["kind"] for each in inbox(host)] == ["tournament_off"]
    assert Night.objects.filter(finished_at=None).count() == to_come
