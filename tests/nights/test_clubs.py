import csv
import re
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests.users import create_guest
from accounts.models import Block
from games.matches import endings
from games.matches.models import Match
from games.matches.setup import rematches
from games.moderation import erasure
from games.nights.clubs import membership, ownership
from games.nights.models import Club
from games.nights.night import commands
from tests.nights.evenings import MIA, SHITHEAD, Place, end_in_order, found_club, ok, open_night, sit
from tests.notifications.inboxes import inbox
from tests.ratings.shortcuts import void
from tests.support.cast import api_for, at_table, browser_for, forfeited_match, refusal
from tests.support.moderation import sanction

pytestmark = pytest.mark.django_db


def play_in(club, host, *order, game="mia", bots=0):
    """An ordinary table, which ends in this order."""
    seats = ["me", *["open"] * (len(order) - 1), *["bot:easy"] * bots]
    match_id = ok(club.post(host, "matches", game=game, seats=seats))["id"]
    sit(match_id, *order)
    end_in_order(match_id, order)
    return match_id


def test_a_club_starts_unlisted_with_its_founder(host, visitor):
    club = found_club(host, visitor, visitor)
    shown = club.get()
    assert (shown["name"], shown["listed"], shown["owner"]["name"]) == ("The Regulars", False, "host")
    assert [(row["name"], row["points"], row["played"]) for row in shown["standings"]] == [
        ("host", 0, 0),
        ("visitor", 0, 0),
    ]
    assert "Regulars" not in api_for().get("/api/v1/clubs/").text + browser_for().get("/nights/").text
    assert refusal(club.patch(visitor, listed=True)) == (403, "not_owner")
    ok(club.patch(host, listed=True))
    assert club.id in browser_for().get("/nights/").text


def test_neither_a_guest_nor_someone_muted_can_put_a_name_before_the_whole_site(host, moderator):
    guest = create_guest()
    assert refusal(found_club(guest).patch(guest, listed=True)) == (403, "account_required")
    club = found_club(host)
    sanction(moderator, host, "mute")
    assert refusal(club.patch(host, listed=True)) == (403, "muted")


def test_nights_tables_and_rematches_all_count_and_nothing_else_does(host, visitor, stranger):
    club = found_club(host, visitor)
    open_night(visitor, host, visitor, stranger, rounds=[MIA], club=club.id).play_round(
        1, stranger, host, visitor
    )
    first = play_in(club, host, host, visitor)
    again = at_table(visitor, first, "rematch").json()["id"]
    sit(again)
    end_in_order(again, [host, visitor])
    forfeited_match(visitor, host, ranked=False)
    open_night(host, host, visitor).play_round(1, visitor, host)
    assert club.points() == {"host": 30, "stranger": 12, "visitor": 0}
    records = ok(api_for().get(f"{club.path}members/host/head-to-head/"))["results"]
    assert [(each["name"], each["ahead"], each["behind"]) for each in records] == [
        ("visitor", 3, 0),
        ("stranger", 0, 1),
    ]
    void([first])
    assert club.points()["host"] == 18
    assert Match.objects.get(pk=first).private


def test_bots_are_no_opponents(host, visitor):
    club = found_club(host, visitor)
    play_in(club, host, host, bots=1)
    play_in(club, host, visitor, host, bots=2)
    assert [(row["name"], row["points"], row["played"]) for row in club.get()["standings"]] == [
        ("visitor", 12, 1),
        ("host", 0, 1),
    ]


def test_only_members_open_tables_and_nights_and_whoever_plays_becomes_one(host, stranger):
    club = found_club(host)
    assert refusal(club.post(stranger, "matches", game="mia", seats=["me", "open"])) == (403, "not_a_member")
    night = {"name": "Ours", "rounds": [MIA], "club": club.id}
    assert refusal(api_for(stranger).post("/api/v1/nights/", night)) == (403, "not_a_member")
    assert refusal(club.post(host, "matches", game="mia", seats=["me", "user:stranger"], ranked=True)) == (
        400,
        "invalid",
    )
    match_id = play_in(club, host, host, stranger)
    assert club.id not in browser_for().get(f"/m/{match_id}/").text
    endings.settle()
    assert club.get(stranger)["me"] == "member"
    ok(club.post(stranger, "leave"))
    endings.replay([match_id])
    assert (club.get(stranger)["me"], "stranger" in club.points()) == (None, True)


def test_a_nights_link_does_not_give_the_clubs_away_and_members_hear_of_the_night(host, visitor, stranger):
    foe = create_guest()
    club = found_club(host, visitor, foe)
    Block.objects.create(blocker=foe, blocked=host)
    night = open_night(host, club=club.id)
    assert club.id not in api_for(stranger).get(night.path).text + browser_for().get(f"/n/{night.id}/").text
    assert (night.get(visitor)["club"]["id"], club.get(stranger)["nights"]) == (club.id, [])
    assert [(each["kind"], each["url"]) for each in inbox(visitor)] == [("club_night", f"/n/{night.id}/")]
    assert (inbox(host), inbox(foe), api_for(foe).get("/api/v1/calls/").json()["results"]) == ([], [], [])
    night.join(visitor)
    assert inbox(visitor) == []


@pytest.mark.parametrize("flipped", [False, True])
def test_the_club_names_the_same_loser_as_its_night_when_two_are_level(host, visitor, flipped):
    one, other = (visitor, host) if flipped else (host, visitor)
    club = found_club(host, visitor)
    night = open_night(host, host, visitor, rounds=[SHITHEAD, SHITHEAD], club=club.id)
    night.play_round(1, one, other)
    night.play_round(2, other, one)
    assert night.run_timers()["loser"]["name"] == club.get()["loser"]["name"] == one.username


def test_somebody_who_was_removed_from_a_night_does_not_reign_as_its_loser(host, visitor, stranger):
    club = found_club(host, visitor, stranger)
    night = open_night(host, host, visitor, stranger, rounds=[SHITHEAD] * 3, club=club.id)
    night.play_round(1, host, stranger, visitor)
    night.play_round(2, host, visitor, stranger)
    ok(night.patch(host, "players/stranger", state="removed"))
    assert club.get()["loser"]["name"] == "visitor"


def test_a_season_starts_the_league_again_and_the_loser_reigns_on(host, visitor):
    club = found_club(host, visitor)
    assert refusal(club.post(host, "seasons", season=2)) == (409, "season_empty")
    night = open_night(host, host, visitor, rounds=[SHITHEAD, MIA], club=club.id)
    night.play_round(1, host, visitor)
    assert refusal(club.post(host, "seasons", season=2)) == (409, "night_in_play")
    night.play_round(2, host, visitor)
    night.run_timers()
    for _ in range(2):
        assert ok(club.post(host, "seasons", season=2))["seasons"] == 2
    assert club.get()["loser"] == {"username": "visitor", "name": "visitor", "title": "shithead"}
    latest = play_in(club, host, visitor, host, game="shithead")
    assert (club.points(), club.points("?season=1")) == (
        {"visitor": 12, "host": 0},
        {"host": 24, "visitor": 0},
    )
    assert club.get()["loser"]["name"] == "host"
    void([latest])
    assert club.get()["loser"]["name"] == "visitor"
    assert refusal(api_for().get(f"{club.path}?season=3")) == (404, "no_such_season")
    assert browser_for().get(f"/c/{club.id}/?season=3").status_code == 404


def test_a_replaced_link_works_for_members_only(host, visitor, stranger):
    club = found_club(host, visitor)
    new_id = ok(club.post(host, "link"))["id"]
    assert ok(club.post(host, "link"))["id"] == new_id != club.id, "An old tab replaces nothing."
    assert refusal(club.post(stranger, "join")) == (404, "no_such_club")
    assert browser_for(stranger).get(f"/c/{club.id}/").status_code == 404
    assert browser_for(visitor).get(f"/c/{club.id}/").url == f"/c/{new_id}/"
    assert Place("clubs", new_id).join(stranger).get(stranger)["me"] == "member"


def test_a_removed_member_leaves_the_league_and_cannot_come_back_by_any_door(host, visitor):
    club = found_club(host, visitor)
    match_id = play_in(club, host, visitor, host)
    ok(club.patch(host, "members/visitor", state="removed"))
    assert list(club.points()) == ["host"]
    assert refusal(club.post(visitor, "join")) == (403, "removed")
    assert refusal(open_night(host, club=club.id).post(visitor, "join")) == (403, "removed")
    assert not hasattr(Match.objects.get(pk=rematches.rematch(match_id, visitor).header.id), "fixture")
    endings.settle()
    assert club.id not in browser_for(visitor).get(f"/m/{match_id}/").text
    ok(club.patch(host, "members/visitor", state="left"))
    assert club.join(visitor).points()["visitor"] == 12


def test_ownership_passes_on_by_choice_or_by_leaving_and_the_last_one_out_deletes_it(host, visitor, stranger):
    guest = create_guest()
    club = found_club(host, guest, visitor)
    assert refusal(club.patch(host, "members/stranger", owns=True)) == (404, "not_a_member")
    assert ok(club.patch(host, "members/visitor", owns=True))["me"] == "member"
    assert "You now own the club" in api_for(visitor).get("/api/v1/calls/").text
    assert refusal(club.post(host, "link")) == (403, "not_owner")
    for leaver, heir in ((visitor, host), (host, guest)):
        ok(club.post(leaver, "leave"))
        assert Club.objects.get().owner == heir
    night = open_night(guest, club=club.id)
    ok(club.post(guest, "leave"))
    assert (Club.objects.exists(), night.get()["club"]) == (False, None)


def test_house_rules_are_the_owners_to_save_and_every_members_to_use(host, visitor, stranger):
    club = found_club(host, visitor)
    assert refusal(club.post(visitor, "rules", name="Ours", **MIA)) == (403, "not_owner")
    assert refusal(club.post(host, "rules", name="Ours", game="mia", rules={"lives": 0}))[0] == 422
    ok(club.post(host, "rules", name="ours", game="mia", rules={"lives": 2}))
    [saved] = ok(club.post(host, "rules", name="Ours", **MIA))["rules"]
    assert (saved["name"], saved["rules"]) == ("Ours", {"lives": 1})
    for page in ("/new/", "/nights/new/"):
        assert [
            "Ours" in browser_for(each).get(f"{page}?club={club.id}").text for each in (visitor, stranger)
        ] == [True, False]
    assert ok(api_for(host).delete(f"{club.path}rules/{saved['id']}/"))["rules"] == []


def test_a_clubs_page_loads_each_script_and_style_once(host):
    page = browser_for(host).get(f"/c/{found_club(host).id}/").text
    tags = re.findall(r"<(?:link|script)[^>]*/static/[^>]*>", page)
    assert len(tags) == len(set(tags)) > 0


def test_names_stay_text_in_pages_and_in_csv(host):
    sly, wit = create_guest("=1+1"), create_guest('<b>"Ü", x')
    club = found_club(host, name="<script>alert(1)</script>")
    night = open_night(host, sly, wit, club=club.id, name="<i>Night</i>")
    night.play_round(1, sly, wit)
    for page in (f"/c/{club.id}/", f"/n/{night.id}/", f"/n/{night.id}/screen/", "/nights/", "/"):
        assert not any(
            tag in browser_for(host).get(page).text for tag in ("<script>alert", "<i>Night", '<b>"Ü')
        )
    for page in (f"/c/{club.id}/", f"/n/{night.id}/"):
        rows = list(
            csv.DictReader(StringIO(browser_for().get(f"{page}standings.csv").content.decode("utf-8-sig")))
        )
        assert [(row["place"], row["name"], row["points"]) for row in rows[:2]] == [
            ("1", "'=1+1", "12"),
            ("2", '<b>"Ü", x', "0"),
        ]


def test_limits_are_named_when_they_are_met(host, monkeypatch):
    monkeypatch.setattr(ownership, "MAX_OWNED", 1)
    monkeypatch.setattr(membership, "MAX_MEMBERS", 1)
    monkeypatch.setattr(commands, "MAX_UNFINISHED", 1)
    club, night = found_club(host), open_night(host, rounds=[MIA] * 30)
    assert refusal(api_for(host).post("/api/v1/clubs/", {"name": "More"})) == (429, "too_many_clubs")
    assert refusal(club.post(create_guest(), "join")) == (409, "club_full")
    assert refusal(night.post(host, "rounds", **MIA)) == (409, "too_many_rounds")
    assert refusal(api_for(host).post("/api/v1/nights/", {"name": "More", "rounds": [MIA]})) == (
        429,
        "too_many_nights",
    )
    ok(night.post(host, "finish"))
    open_night(host)


def test_a_clubs_page_makes_no_query_for_each_table_with_a_bot(host, visitor, django_assert_num_queries):
    club, anyone = found_club(host, visitor), browser_for()
    play_in(club, host, host, game="shithead", bots=1)
    with CaptureQueriesContext(connection) as few:
        anyone.get(f"/c/{club.id}/")
    expected = len(few)
    for _ in range(4):
        play_in(club, host, host, game="shithead", bots=1)
    with django_assert_num_queries(expected):
        anyone.get(f"/c/{club.id}/")


def test_a_club_that_is_passed_to_someone_who_is_being_erased_is_passed_on_again(
    host, visitor, stranger, monkeypatch
):
    club, lock_cases = found_club(host, visitor, stranger), erasure.lock_cases

    def erase_the_owner_first(user):
        monkeypatch.setattr(erasure, "lock_cases", lock_cases)
        erasure.erase(host)

    monkeypatch.setattr(erasure, "lock_cases", erase_the_owner_first)
    erasure.erase(visitor)
    assert club.get()["owner"]["username"] == "stranger"
