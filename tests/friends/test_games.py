"""One game after another at a friends' table."""

from datetime import timedelta

import pytest

from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from games.engine.verify import verify_any
from games.matches.log import reader
from games.matches.models import Match, Seat
from games.nights.friends import commands
from games.nights.models import Night
from games.nights.night import timers
from games.rules import find_game
from tests.friends.tables import names_at, open_table
from tests.nights.evenings import SHITHEAD, ok, open_night, people, run_clock, sit
from tests.support.cast import api_for, at_table, browser_for, play_on, refusal


@pytest.fixture
def end_countdown(time_machine):
    def wait(match_id):
        time_machine.shift(31)
        run_clock(match_id)

    return wait


def test_the_host_has_joined_and_the_table_goes_on_after_each_game(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    shown = table.get(ann)
    assert (shown["name"], shown["me"]["state"], shown["last_loser"]) == ("Table with friends", "in", None)
    table.play(ann, ben, cat)
    second = table.play(ben, ann, cat, user=cat)
    shown = table.run_timers()
    assert (shown["status"], shown["last_loser"], shown["friends"]["played"]) == ("playing", "cat", 2)
    assert table.tally() == {"ann": (1, 0, 18), "ben": (1, 0, 18), "cat": (0, 2, 0)}
    assert Match.objects.get(pk=second).rules["lives"] == 1


def test_asking_twice_or_from_an_old_tab_deals_one_game(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben)
    first = table.ask()
    assert ok(table.post(ben, "next", round=1, game="shithead"))["tables"] == [first]
    assert refusal(table.post(ben, "next", round=2)) == (409, "round_in_play")
    assert refusal(table.post(cat, "next", round=2)) == (403, "not_attending")
    assert Match.objects.count() == 1


def test_the_game_and_the_rules_change_between_games_and_stay_changed(friends):
    ann, ben, *_ = friends
    table = open_table(ann, ben)
    table.play(ann, ben)
    assert refusal(table.post(ben, "next", round=2, rules={"lives": 99})) == (422, "bad_rules")
    played = [
        table.play(ann, ben, rules={"lives": 2}),
        table.play(ann, ben, game="shithead", preset="hostel"),
        table.play(ann, ben),
    ]
    ok(table.post(ben, "rounds", game="mia"))
    ok(table.post(ann, "rounds", game="tenthousand"))
    assert table.get()["friends"]["next"]["game"] == "tenthousand"
    matches = [Match.objects.get(pk=each) for each in [*played, table.play(ann, ben)]]
    assert [(each.game, each.preset) for each in matches] == [
        ("mia", "classic"),
        ("shithead", "hostel"),
        ("shithead", "hostel"),
        ("tenthousand", "classic"),
    ]
    assert matches[0].rules["lives"] == 2


def test_people_keep_their_places_and_the_last_loser_deals_or_opens(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat, first=SHITHEAD)
    assert names_at(table.play(ann, cat, ben)) == ["ben", "cat", "ann"]
    assert names_at(table.play(ann, ben, cat)) == ["cat", "ann", "ben"]
    table.join(dev)
    assert names_at(table.play(dev, cat, ann, ben, game="mia")) == ["cat", "dev", "ann", "ben"]
    ok(table.post(ben, "rest"))
    assert names_at(table.deal()) == ["cat", "dev", "ann"]


def test_a_record_states_the_given_seats_and_holds_only_with_them(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    table.play(ann, cat, ben)
    match_id = play_on(reader.load(table.deal())).header.id
    record = ok(api_for().get(f"/api/v1/matches/{match_id}/record/"))
    assert (record["format"], record["seating"], record["chairs"]) == (3, "given", [1, 2, 0])
    assert verify_any(record, find_game).ok
    for forged in (
        {"chairs": [0, 1, 2]},
        {"chairs": [1, 1, 0]},
        {"chairs": []},
        {"seating": "drawn"},
        {"seating": ""},
        {"format": 2},
    ):
        assert not verify_any(record | forged, find_game).ok, forged


def test_the_countdown_deals_without_those_who_are_not_ready(friends, end_countdown):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    sit(match_id := table.ask(), ann, ben)
    end_countdown(match_id)
    table.run_timers()
    assert names_at(match_id) == ["ann", "ben"]
    assert table.state(cat) == "missed"
    [notice] = ok(api_for(cat).get("/api/v1/calls/"))["results"]
    assert notice["text"].startswith("You missed a game")


@pytest.mark.parametrize("ready", [0, 1])
def test_a_game_that_too_few_are_ready_for_scores_nothing_and_sits_nobody_out(friends, end_countdown, ready):
    ann, ben, *_ = friends
    table = open_table(ann, ben, bots=[] if ready else ["easy", "easy"])
    match_id = table.ask()
    if ready:
        sit(match_id, ann)
    end_countdown(match_id)
    assert Match.objects.get(pk=match_id).reason == "called_off"
    assert set(table.tally().values()) == {(0, 0, 0)}
    assert (table.state(ann), table.state(ben)) == ("in", "in")
    assert {"ann", "ben"} <= set(names_at(table.deal()))


def test_a_latecomer_is_dealt_into_the_next_game_even_during_its_countdown(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben)
    first = table.deal()
    table.join(cat)
    assert (table.get(cat)["my_match"], table.get(cat)["friends"]["waiting"]) == (None, True)
    assert not table.get(ann)["friends"]["waiting"]
    play_on(reader.load(first))
    second = table.ask()
    assert table.join(dev).get(dev)["my_match"] == second
    sit(second)
    assert sorted(names_at(second)) == ["ann", "ben", "cat", "dev"]


def test_sitting_out_or_leaving_holds_nobody_up(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat, dev)
    sit(match_id := table.ask(), ann, ben, cat)
    ok(table.post(dev, "rest"))
    ok(table.post(cat, "leave"))
    assert reader.load(match_id).status == "playing"
    play_on(reader.load(match_id))
    assert sorted(names_at(table.deal())) == ["ann", "ben"]
    assert table.tally()["cat"] == (0, 1, 0)


def test_new_terms_call_a_countdown_off(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    for change in (lambda: table.post(ben, "rounds", game="shithead"), lambda: table.patch(ben, clock=15)):
        sit(match_id := table.ask(), ann)
        assert not ok(change())["in_play"]
        assert refusal(at_table(cat, match_id, "join")) == (409, "table_closed")
    dealt = Match.objects.get(pk=table.deal())
    assert (dealt.game, dealt.clock) == ("shithead", 15)


def test_bots_play_keep_a_tally_and_can_wear_the_mark(friends):
    ann, *_ = friends
    table = open_table(ann)
    assert refusal(table.post(ann, "next", round=1)) == (409, "too_few_players")
    ok(table.patch(ann, bots=["hard", "easy", "easy"]))
    match_id = table.play(ann)
    assert names_at(match_id) == ["ann", "Easy bot", "Hard bot", "Easy bot 2"]
    for place, seat in enumerate(Seat.objects.filter(match=match_id).order_by("number"), 1):
        Seat.objects.filter(pk=seat.pk).update(place=place)
    assert table.tally() == {
        "ann": (1, 0, 12),
        "Easy bot": (0, 0, 8),
        "Hard bot": (0, 0, 4),
        "Easy bot 2": (0, 1, 0),
    }
    shown = table.get()
    assert (shown["last_loser"], shown["friends"]["marked"]) == (None, shown["friends"]["bots"][-1]["chair"])
    assert names_at(table.deal())[0] == "Easy bot 2"


def test_bots_make_way_and_then_people_take_turns_to_watch(db):
    everyone = people(10)
    table = open_table(*everyone[:7], bots=["easy", "easy"])
    first = table.ask()
    assert len(names_at(first)) == 8
    table.join(*everyone[7:])
    assert names_at(first) == [each.username for each in everyone[:8]]
    sit(first)
    play_on(reader.load(first))
    assert {"player8", "player9"} <= set(names_at(table.deal()))
    assert {row["state"] for row in table.get()["standings"]} == {"in"}


def test_rules_need_only_fit_those_who_are_there(db):
    everyone = people(6)
    one_pack = {"game": "shithead", "rules": {"packs": 1}}
    table = open_table(*everyone[:2], first=one_pack)
    table.play(*everyone)
    table.join(*everyone)
    assert refusal(table.post(everyone[0], "next", round=2)) == (422, "bad_rules")
    assert refusal(table.post(everyone[0], "rounds", **one_pack)) == (422, "bad_rules")


def test_the_table_outlives_its_host(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat, dev)
    assert refusal(table.patch(ben, "players/dev", state="removed")) == (403, "not_organiser")
    for change in ({"name": "Ben’s"}, {"round_minutes": 2}):
        assert refusal(table.patch(ben, **change)) == (403, "not_organiser")
    ok(table.post(ann, "leave"))
    ok(table.patch(ben, "players/dev", state="removed"))
    assert refusal(table.post(dev, "join")) == refusal(table.post(dev, "next", round=1)) == (403, "removed")
    assert names_at(table.deal(user=cat)) == ["ben", "cat"]
    assert ok(api_for(ann).get("/api/v1/nights/"))["mine"] == []


def test_a_host_who_has_wandered_off_is_joined_by_another(friends, end_countdown):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    sit(match_id := table.ask(ben), ben, cat)
    end_countdown(match_id)
    assert [each["username"] for each in table.run_timers()["organisers"]] == ["ann", "ben"]


def test_friends_can_pause_for_the_bar_and_a_pause_that_is_forgotten_ends_the_evening(friends, time_machine):
    ann, ben, *_ = friends
    match_id = (table := open_table(ann, ben)).deal()
    ok(at_table(ann, match_id, "pause"))
    assert ok(at_table(ben, match_id, "pause"))["paused_until"]
    for hours, status in ((2, "playing"), (11, "finished")):
        time_machine.shift(timedelta(hours=hours))
        shown = table.run_timers()
        assert (shown["status"], shown["code"], shown["ends_at"]) == (status, None, None)


def test_a_guest_who_signs_in_keeps_their_place_and_their_tally(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, guest := create_guest("Sam"), cat)
    table.play(ann, cat, guest)
    hand_over(guest, ben)
    assert (table.get()["last_loser"], table.tally()["ben"]) == ("ben", (0, 1, 0))
    assert names_at(table.deal()) == ["ben", "cat", "ann"]


def test_anyone_ends_the_evening_between_games_and_can_play_on(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    table.play(ann, ben, cat, game="shithead")
    for _game in range(2):
        table.play(ann, cat, ben, game="mia")
    match_id = table.deal()
    assert refusal(table.post(ben, "finish")) == (403, "not_organiser")
    Match.objects.filter(pk=match_id).update(status="aborted")
    sit(table.ask(), ann, ben)
    shown = ok(table.post(cat, "finish"))
    assert (shown["status"], shown["code"], shown["friends"]["played"]) == ("finished", None, 3)
    assert shown["loser"] == {"username": "ben", "name": "ben", "title": None}
    assert refusal(table.post(ben, "next", round=6)) == (409, "night_over")
    assert ok(table.post(ben, "rounds", game="mia"))["code"]
    assert len(names_at(table.deal())) == 3


def test_an_idle_table_ends_by_itself_and_an_empty_one_sooner(friends, time_machine):
    ann, ben, *_ = friends
    idle, empty = open_table(ann), open_table(ben)
    ok(empty.post(ben, "leave"))
    time_machine.shift(timers.WAIT_FOR_PLAYERS + timedelta(seconds=1))
    assert (idle.run_timers()["status"], empty.run_timers()["status"]) == ("open", "finished")
    time_machine.shift(timers.IDLE_FOR)
    assert idle.run_timers()["status"] == "finished"


def test_a_second_tap_in_a_browser_opens_the_same_table(friends):
    browser, asked = browser_for(friends[0]), {"one_table": True, "rounds": [SHITHEAD]}
    for _tap in range(2):
        assert browser.post("/api/v1/nights/", asked, "application/json").status_code == 201
    assert Night.objects.count() == 1


def test_limits_and_settings_that_do_not_apply_are_refused_in_words(friends, monkeypatch):
    ann, ben, *_ = friends
    table = open_table(ann, ben, *people(14))
    assert refusal(table.post(friends[2], "join")) == (409, "night_full")
    assert "automatic" in table.patch(ann, automatic=True).json()["detail"]
    assert (
        refusal(table.patch(ann, bots=["easy"] * 8))
        == refusal(table.patch(ann, bots=["x"]))
        == (400, "invalid")
    )
    assert "bots" in open_night(ann).patch(ann, bots=["easy"]).json()["detail"]
    assert "name" in api_for(ann).post("/api/v1/nights/", {"rounds": [SHITHEAD]}).json()["detail"]
    monkeypatch.setattr(commands, "MAX_GAMES", 1)
    table.play(ann, ben)
    assert refusal(table.post(ann, "next", round=2)) == (409, "too_many_rounds")


def test_a_games_link_and_its_banner_lead_a_player_to_the_table_and_nobody_else(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben)
    match_id, page = table.ask(), f"/n/{table.id}/"
    assert [call["url"] for call in ok(api_for(ben).get("/api/v1/calls/"))["results"]] == [page]
    assert browser_for(ben).get(f"/m/{match_id}/").url == page
    sit(match_id)
    for path in (f"/m/{match_id}/", f"/m/{match_id}/replay/"):
        assert table.id not in browser_for(cat).get(path).text


def test_an_ordinary_night_counts_losses_and_names_its_last_loser(friends):
    ann, ben, cat, _ = friends
    night = open_night(ann, ann, ben, cat)
    night.play_round(1, ann, ben, cat)
    assert night.get()["code"]
    night.play_round(2, cat, ann, ben)
    shown = night.get()
    assert (shown["last_loser"], shown["code"], shown["friends"]) == ("ben", None, None)
    assert {row["name"]: row["losses"] for row in shown["standings"]} == {"ann": 0, "ben": 1, "cat": 1}
