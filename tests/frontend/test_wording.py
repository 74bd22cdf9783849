"""What pages and answers say is true, in a player's words and their own time zone."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from accounts.guests.users import create_guest
from config.http import addresses
from games.matches import endings
from games.matches.endings import settle
from games.matches.models import Match
from games.matches.setup import leaving, seating
from games.matches.setup.terms import Terms
from games.ratings.models import Result
from tests.frontend.test_pages import props
from tests.ratings.shortcuts import rebuild
from tests.support.cast import api_for, browser_for, forfeited_match, play_on, start_match, user_to_act
from tests.support.moderation import appointed

pytestmark = pytest.mark.django_db

BOXING_DAY_IN_AUCKLAND = datetime(2035, 12, 25, 13, 30, tzinfo=UTC)


def in_zone(user, zone):
    browser = browser_for(user)
    browser.cookies["zone"] = zone
    return browser


def summary(game, **body):
    return api_for().post(f"/api/v1/games/{game}/summary/", body, headers={"Prefer": "plain-words"}).json()


@pytest.mark.parametrize(
    ("zone", "until"),
    [
        ("Pacific/Auckland", "26 December 2035, 02:30."),
        ("Asia/Calcutta", "25 December 2035, 19:00."),
        ("../../etc/passwd", "25 December 2035, 13:30 UTC."),
    ],
)
def test_sentences_are_in_the_readers_zone_and_data_stays_in_utc(host, zone, until):
    host.sanctions.create(kind="ban", reason="Rudeness.", expires_at=BOXING_DAY_IN_AUCKLAND)
    browser = in_zone(host, zone)
    assert until in browser.post("/api/v1/matches/").json()["detail"]
    assert until.rstrip(".") + "</time>" in browser.get("/standing/").text
    assert browser.get("/api/v1/sanctions/").json()["results"][0]["expires_at"] == "2035-12-25T13:30:00Z"


def test_the_history_and_the_admin_keep_the_readers_days(host, visitor):
    forfeited_match(host, visitor)
    settle()
    Result.objects.update(ended_at=BOXING_DAY_IN_AUCKLAND)
    Match.objects.update(created_at=BOXING_DAY_IN_AUCKLAND)
    assert "26 Dec 2035" in in_zone(host, "Pacific/Auckland").get("/players/host/").text
    listed = (
        in_zone(appointed("bouncer"), "Pacific/Auckland").get("/admin/matches/match/?from=2035-12-26").text
    )
    assert ("26 Dec 2035, 02:30" in listed, "(UTC)" in listed) == (True, False)


def test_my_own_roll_is_not_left_in_the_live_log(host, visitor):
    snapshot = start_match(host, visitor, game="mia")
    api, path = api_for(user_to_act(snapshot)), f"/api/v1/matches/{snapshot.header.id}/"
    frame = api.post(f"{path}actions/", {"prompt": 1, "action": {"type": "roll"}}).json()
    assert frame["view"]["dice"] == frame["events"][0]["dice"] is not None
    assert (
        frame["log"]
        == api.get(f"{path}log/").json()["results"][-1]["log"]
        == [f"{{{frame['seat']}}} rolled."]
    )


def test_a_frame_says_whether_there_are_house_rules(host):
    tables = [
        start_match(host, "easy", preset="school", rules=rules)
        for rules in ({"force": False}, {"force": True})
    ]
    frames = [api_for().get(f"/api/v1/matches/{table.header.id}/").json() for table in tables]
    assert [frame["house_rules"] for frame in frames] == [False, True]


@pytest.mark.parametrize("preset", ["classic", "school"])
def test_with_two_players_reversing_is_said_to_change_nothing(preset):
    said = [
        "changes nothing" in " ".join(summary("shithead", preset=preset, players=n)["summary"])
        for n in (2, 3)
    ]
    assert said == [True, False]


@pytest.mark.parametrize(
    ("game", "rules", "field", "words"),
    [
        (
            "shithead",
            {"powers": dict.fromkeys("234", "wild_reverse")},
            "powers",
            "“Reverse, on anything” may be on two",
        ),
        ("shithead", {"powers": {"K": "burn"}, "attack": "queens_and_kings"}, "powers", "“Queens and kings”"),
        ("shithead", {"packs": 1, "hand_size": 7}, "packs", "need 66 cards, and “Packs” gives only 52"),
        ("mia", {"lives": ""}, "lives", "“Lives” must be a whole number from 1 to 6."),
    ],
)
def test_a_bad_option_is_named_by_the_forms_labels_for_a_page_and_by_its_key_for_a_program(
    game, rules, field, words
):
    refusal = summary(game, rules=rules, players=5)
    assert (refusal["field"], words in refusal["detail"], "_" in refusal["detail"]) == (field, True, False)
    for_programs = api_for().post(f"/api/v1/games/{game}/summary/", {"rules": rules, "players": 5}).json()
    assert (f"'{field}'" in for_programs["detail"], set(for_programs)) == (True, {"code", "detail"})


def test_one_of_a_thing_is_singular(host, visitor):
    resigned, dealt = forfeited_match(host, visitor), start_match(host, visitor).header.id
    assert "1 action and" in api_for().get(f"/api/v1/matches/{resigned}/check/").json()["detail"]
    assert (
        "1 step in words"
        in browser_for(appointed("bouncer")).get(f"/admin/matches/match/{dealt}/change/").text
    )


def test_a_private_match_counts_in_my_own_totals_and_in_nobody_elses_view_of_them(host, visitor, stranger):
    forfeited_match(visitor, host, ranked=False)
    play_on(start_match(host, visitor, game="mia", private=True))
    endings.settle()

    def card(viewer, player=host):
        return browser_for(viewer).get(f"/players/{player.username}/").context["summaries"][1]

    assert [card(viewer).played for viewer in (host, stranger, None)] == [2, 1, 1]
    assert any(card(each, each).figures != card(stranger, each).figures for each in (host, visitor))
    assert rebuild(check=True) == []


@pytest.mark.parametrize(
    ("opponent", "found"),
    [("Easy bot", 1), ("easy", 1), ("BOT", 2), ("Hard bot", 0), ("ZOË", 1), ("host", 0)],
)
def test_the_history_finds_an_opponent_by_the_name_that_it_shows(host, opponent, found):
    for other in ("easy", "medium", create_guest("Zoë")):
        leaving.leave(start_match(host, other).header.id, host)
    endings.settle()
    assert (
        len(api_for().get("/api/v1/players/host/matches/", {"opponent": opponent}).json()["results"]) == found
    )


def test_the_schema_comes_in_the_format_that_is_asked_for(client):
    assert client.get("/api/v1/schema/?format=json").json()["openapi"]
    assert client.get("/api/v1/schema/").content.startswith(b"openapi:")


@pytest.mark.parametrize(
    "mangled",
    [
        "/m/{}/)",
        "/m/{}).",
        "/m/{}",
        "/m/{}//",
        "/m/{}/%20see",
        "/m/{}/%E2%80%8B",
        "/m/{}%0A/",
        "/m/{}/>",
        "/M/{upper}/",
    ],
)
def test_a_mangled_link_leads_to_its_table(client, host, mangled):
    match_id = start_match(host, "easy").header.id
    assert client.get(mangled.format(match_id, upper=match_id.upper())).url == f"/m/{match_id}/"
    assert client.get(f"/m/{match_id}/replay/).?as=0").url == f"/m/{match_id}/replay/?as=0"
    assert client.get(mangled.format("a" * 16, upper="A" * 16)).status_code == 404


@pytest.mark.parametrize(
    ("port", "host_header", "origin", "local"),
    [
        (8000, "127.0.0.1:8000", "http://192.168.1.20:8000", False),
        (8000, "testserver", "http://testserver", False),
        (None, "localhost:8000", "http://localhost:8000", True),
    ],
)
def test_no_invitation_silently_names_loopback(
    client, host, settings, monkeypatch, port, host_header, origin, local
):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "192.168.1.20"}
    found = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    settings.TAPROOM_NETWORK_PORT = port
    match_id = seating.open_table(Terms("mia"), [host, None], host=host).header.id
    shown = props(client.get(f"/m/{match_id}/", headers={"Host": host_header}), "match")
    assert (shown["link"], shown["localLink"]) == (f"{origin}/m/{match_id}/", local)
