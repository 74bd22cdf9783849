"""Players' entropy, the deal that waits for it, and matches that were dealt before there was any."""

from unittest.mock import patch

import pytest

from games.engine.chance import SeededChance, draw_seats, mix_seed
from games.engine.verify import verify_any
from games.matches.log import reader
from games.matches.models import Seed
from games.matches.setup import leaving
from games.rules import all_games, find_game
from tests.matches.test_seating import open_table, post
from tests.support.cast import api_for, play_on, start_match


def record_of(match_id):
    play_on(reader.load(match_id))
    return api_for().get(f"/api/v1/matches/{match_id}/record/").json()


def test_a_held_deal_waits_for_the_hosts_own_join(host, visitor):
    table = open_table(host, "me", "open", "bot:easy", hold=True)
    full = post(visitor, table["id"], "join").json()
    assert (table["status"], full["status"], full["held"]) == ("open", "open", [0])
    dealt = post(host, table["id"], "join").json()
    assert (dealt["status"], dealt["held"], dealt["commitment"]) == ("playing", [], table["commitment"])


def test_a_host_who_starts_the_table_is_not_waited_for(host):
    table = open_table(host, "me", "open", hold=True)
    assert post(host, table["id"], "start", {"fill": "easy"}).json()["status"] == "playing"


@pytest.mark.parametrize("game", all_games())
def test_seats_cards_and_dice_follow_from_the_seed_and_everyones_entropy(host, visitor, game):
    match_id = open_table(host, "open", "bot:easy", "me", game=game, hold=True)["id"]
    post(host, match_id, "join", {"entropy": " C0FFEE "})
    post(visitor, match_id, "join", {"entropy": "f" * 64})
    record = record_of(match_id)
    assert (record["format"], record["entropy"]) == (2, ["f" * 64, "", "c0ffee"])
    assert verify_any(record, find_game).ok

    mixed = mix_seed(bytes.fromhex(record["seed"]), record["entropy"])
    assert record["names"] == [("visitor", "Easy bot", "host")[chair] for chair in draw_seats(mixed, 3)]
    dice, deck = record.get("dice", []), record.get("deck", [])
    assert (dice, deck) == (
        list(SeededChance(mixed).roll(len(dice))),
        list(SeededChance(mixed).shuffle(deck)),
    )
    for altered in (
        {"entropy": ["f" * 64, "", "c0ffef"]},
        {"entropy": []},
        {"chairs": record["chairs"][::-1]},
    ):
        assert not verify_any(record | altered, find_game).ok


def test_with_no_entropy_the_dice_are_the_seeds_alone(host):
    record = record_of(open_table(host, "me", "bot:easy", game="mia")["id"])
    assert record["entropy"] == ["", ""]
    assert record["dice"] == list(SeededChance(bytes.fromhex(record["seed"])).roll(len(record["dice"])))


def test_the_first_entropy_stands_and_nobody_else_sees_it_before_the_end(host, visitor):
    match_id = open_table(host, "me", "open", game="mia")["id"]
    assert [post(host, match_id, "join", {"entropy": e}).json()["own_entropy"] for e in ("abc123", "22")] == [
        "abc123"
    ] * 2
    assert "abc123" not in api_for().get(f"/api/v1/matches/{match_id}/").text
    assert "abc123" not in post(visitor, match_id, "join").text
    assert post(visitor, match_id, "join", {"entropy": "33"}).json()["status"] == "playing"
    assert post(visitor, match_id, "resign").json()["entropy"] == ["abc123", ""]


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_entropy_goes_with_whoever_gives_up_the_chair(host, visitor, how):
    match_id = open_table(host, "me", "open", "open", game="mia")["id"]
    post(visitor, match_id, "join", {"entropy": "abc"})
    post(visitor if how == "leave" else host, match_id, how, {"chair": 1})
    post(host, match_id, "start", {"fill": "easy"})
    assert record_of(match_id)["entropy"] == ["", "", ""]


def test_a_record_lists_entropy_for_the_chairs_that_played(host, visitor):
    match_id = open_table(host, "open", "open", "me", game="mia")["id"]
    post(host, match_id, "join", {"entropy": "aa"})
    post(visitor, match_id, "join", {"entropy": "bb"})
    post(host, match_id, "start")
    record = record_of(match_id)
    assert (record["entropy"], verify_any(record, find_game).ok) == (["bb", "aa"], True)


@pytest.mark.parametrize("entropy", ["f" * 65, "xyz", "a,b", "0x12", "٣", ["aa"], True])
def test_bad_entropy_is_refused_by_name_and_takes_no_seat(host, visitor, entropy):
    match_id = open_table(host, "me", "open")["id"]
    answer = post(visitor, match_id, "join", {"entropy": entropy})
    assert (answer.status_code, "entropy" in answer.json()["detail"]) == (400, True)
    assert reader.load(match_id).status == "open"


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        ("", "text/plain", 200),
        ("", "application/json", 200),
        ('{"entropy": "ab"}', "application/x-www-form-urlencoded", 415),
        ("[]", "application/json", 400),
    ],
)
def test_a_join_needs_no_body_and_never_ignores_one(host, visitor, body, kind, status):
    match_id = open_table(host, "me", "open")["id"]
    answer = api_for(visitor).generic("POST", f"/api/v1/matches/{match_id}/join/", body, kind)
    assert (answer.status_code, reader.load(match_id).status == "playing") == (status, status == 200)


def test_a_held_rematch_waits_for_each_player_and_has_entropy_of_its_own(host, visitor):
    old = start_match(host, visitor, game="mia").header.id
    post(host, old, "resign")
    offers = [post(user, old, "rematch", {"hold": True}).json() for user in (host, visitor, visitor)]
    assert [offer["held"] for offer in offers] == [[0], [0, 1], [0, 1]]
    new = offers[0]["id"]
    joined = [post(user, new, "join", {"entropy": e}).json() for user, e in ((host, "1"), (visitor, "2"))]
    assert [frame["status"] for frame in joined] == ["open", "playing"]
    assert record_of(new)["entropy"] == ["1", "2"]


def test_no_seed_seats_a_player_first_whatever_they_send(host):
    seats = set()
    for entropy in range(12):
        match_id = open_table(host, "me", "bot:easy", game="mia", hold=True)["id"]
        Seed.objects.filter(pk=match_id).update(hex="00" * 32)
        seats.add(post(host, match_id, "join", {"entropy": f"{entropy:x}"}).json()["seat"])
    assert seats == {0, 1}


@pytest.mark.parametrize("game", all_games())
@pytest.mark.parametrize("format", [1, 2])
def test_a_match_finishes_by_the_rule_for_forfeits_that_it_began_with(host, visitor, stranger, game, format):
    with patch("games.matches.setup.dealing.LOG_FORMAT", format):
        match_id = start_match(host, visitor, stranger, game=game).header.id
    seat = leaving.leave(match_id, host).seat_of(host.pk)
    record = record_of(match_id)
    events = api_for().get(f"/api/v1/matches/{match_id}/replay/").text
    assert ('"type":"left"' in events) == (format == 2)
    assert (record["format"], record["places"][seat], "entropy" in record) == (format, 3, format == 2)
    assert format == 1 or record["reason"] != "forfeit"
    assert verify_any(record, find_game).ok
