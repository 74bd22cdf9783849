"""Players with no phone: adding them, remembering them, and handing their names over."""

import pytest

from accounts.guests import managed
from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from accounts.models import User
from config.site.models import Site
from games.moderation.erasure import erase
from games.moderation.export import data_of
from games.nights.models import Club
from tests.friends.tables import open_table
from tests.nights.evenings import found_club, ok, open_night, schedule
from tests.real_games.cards import add, real_table
from tests.support.cast import api_for, browser_for, challenge, person, refusal


def link_for(manager, player):
    return ok(api_for(manager).post(f"/api/v1/me/players/{player.username}/link/"))["url"]


def row_of(place, user):
    return next(row for row in place.get()["standings"] if row["username"] == user.username)


def test_a_player_is_added_by_name_and_has_no_credentials(friends):
    ann, ben = friends[:2]
    table = open_table(ann, ben)
    answer = table.post(ben, "players", name="  Uncle   Bo ")
    bo = User.objects.get(username=answer.json()["username"])
    assert (answer.status_code, bo.is_guest, bo.has_usable_password(), bo.tokens.count()) == (
        201,
        True,
        False,
        0,
    )
    row = row_of(table, bo)
    assert (row["name"], row["state"], row["chair"], row["managed_by"]) == ("Uncle Bo", "in", 2, "ben")
    assert refusal(table.post(ann, "players", name="uncle bo")) == (409, "name_taken")


@pytest.mark.parametrize("name", ["", " ", "x" * 21, "Moderator", "ben", "\u200b", "…"])
def test_a_name_follows_the_rules_for_nicknames(friends, name):
    assert open_table(friends[0]).post(friends[0], "players", name=name).status_code == 400


def test_who_may_not_add_one(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat)
    ok(table.patch(ann, "players/ben", state="removed"))
    cat.sanctions.create(kind="mute", reason="Rudeness.")
    assert [table.post(each, "players", name="Gran").status_code for each in (ben, cat, dev)] == [403] * 3
    assert refusal(schedule().join(ann).post(ann, "players", name="Gran")) == (403, "needs_phone")
    ok(table.post(ann, "finish"))
    assert refusal(table.post(ann, "players", name="Gran")) == (409, "night_over")
    assert not User.objects.filter(is_guest=True).exists()


def test_a_table_opens_with_its_names_and_its_first_game_or_not_at_all(friends):
    asked = {"one_table": True, "rounds": [{"game": "mia", "real": True}], "start": True}
    refused = api_for(friends[0]).post("/api/v1/nights/", asked | {"players": ["Gran", "Admin"]})
    assert (refused.status_code, "Admin" in refused.json()["detail"]) == (400, True)
    assert not friends[0].attendances.exists()
    assert not User.objects.filter(is_guest=True).exists()
    table = ok(api_for(friends[0]).post("/api/v1/nights/", asked | {"players": ["Gran", "Bo"]}))
    assert [seat["name"] for seat in table["seats"][0]["players"]] == ["ann", "Gran", "Bo"]


def test_there_are_limits(friends, settings, monkeypatch):
    settings.TAPROOM_RATE_LIMITS = True
    table = open_table(friends[0])
    add(table, friends[0], *(f"Cousin {number}" for number in range(15)))
    assert refusal(table.post(friends[0], "players", name="Gran")) == (409, "night_full")
    monkeypatch.setattr(managed, "MAX_MANAGED", 15)
    assert refusal(open_table(friends[0]).post(friends[0], "players", name="Gran")) == (
        429,
        "too_many_players",
    )


def test_a_site_without_guests_still_has_them(friends):
    Site.objects.update_or_create(pk=1, defaults={"guests": False})
    assert real_table(friends[0], names=["Gran"])[1].get()["names"] == ["ann", "Gran"]


def test_a_club_remembers_them_for_whoever_comes_next_week(friends):
    ann, ben, cat, _ = friends
    club = found_club(ann, ben)
    for host, name in ((ann, "Gran"), (ben, "gran")):
        table, card = real_table(host, names=[name], club=club.id)
        card.enter(places=[2, 1])
        ok(table.post(host, "finish"))
    [gran] = club.get()["managed"]
    assert (gran["name"], club.points()[gran["username"]]) == ("Gran", 24)
    assert User.objects.get(username=gran["username"]).managed_by == ben
    assert add(open_table(cat), cat, "Gran")[0].username != gran["username"]


def test_nobody_takes_them_from_a_phone_on_which_they_are_playing(friends):
    ann, ben = friends[:2]
    club = found_club(ann, ben)
    table = open_table(ann, club=club.id)
    add(table, ann, "Gran")
    table.ask()
    assert refusal(open_table(ben, club=club.id).post(ben, "players", name="Gran")) == (409, "player_busy")


def test_they_sit_out_and_come_back_at_the_word_of_whoever_looks_after_them(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    [gran] = add(table, ben, "Gran")
    assert table.post(cat, "leave", player=gran.username).status_code == 403
    assert table.post(ann, "leave", player="cat").status_code == 403
    for user, verb, state in ((ben, "rest", "resting"), (ann, "join", "in"), (ben, "leave", "left")):
        ok(table.post(user, verb, player=gran.username))
        assert table.state(gran) == state
    assert table.state(ben) == "in"


def test_whoever_looks_after_them_corrects_their_name_and_nobody_can_challenge_them(friends):
    ann, ben = friends[:2]
    table = open_table(ann, ben)
    [gran] = add(table, ann, "Grna")
    answers = [api_for(each).patch(f"/api/v1/me/players/{gran}/", {"name": "Gran"}) for each in (ben, ann)]
    assert ([answer.status_code for answer in answers], row_of(table, gran)["name"]) == ([404, 204], "Gran")
    assert refusal(challenge(ben, gran)) == (403, "not_challengeable")


def test_they_never_run_a_night_or_own_a_club(friends):
    ann = friends[0]
    club = found_club(ann)
    table = open_table(ann, club=club.id)
    [gran] = add(table, ann, "Gran")
    assert table.patch(ann, f"players/{gran}", organises=True).status_code == 400
    assert club.patch(ann, f"members/{gran}", owns=True).status_code == 400
    ok(table.post(ann, "leave"))
    assert [each["name"] for each in table.get()["organisers"]] == ["ann"]
    assert club.post(ann, "leave").status_code < 300
    assert not Club.objects.exists()


def test_a_visitor_takes_the_name_over_with_a_link_that_works_once(friends, time_machine):
    ann, ben = friends[:2]
    table = open_table(ann, ben)
    [gran] = add(table, ann, "Gran")
    assert api_for(ben).post(f"/api/v1/me/players/{gran}/link/").status_code == 404
    link, phone = link_for(ann, gran), browser_for()
    assert "This link is for their phone." in browser_for(ann).post(link).text
    time_machine.shift(6 * 86400)
    assert "I am Gran" in phone.get(link).text
    phone.post(link)
    assert phone.get(table.path).json()["me"]["username"] == gran.username
    assert row_of(table, gran)["managed_by"] is None
    assert "no longer works" in browser_for().post(link).text
    assert api_for(ann).post(f"/api/v1/me/players/{gran}/link/").status_code == 404


@pytest.mark.parametrize("first_a_guest", [False, True])
def test_someone_who_has_a_name_keeps_it_and_gets_the_results(friends, first_a_guest):
    ann, ben = friends[:2]
    club = found_club(ann)
    table, card = real_table(ann, names=["Gran"], club=club.id)
    card.enter(places=[2, 1])
    taker = create_guest("Nan") if first_a_guest else ben
    browser_for(taker).post(link_for(ann, ann.managed_players.get()))
    if first_a_guest:
        hand_over(taker, ben)
    assert club.points() == table.points() == {"ben": 12, "ann": 0}
    assert (card.get()["players"], card.get(ben)["role"], club.get(ben)["me"]) == (
        ["ann", "ben"],
        "player",
        "member",
    )


def test_the_real_games_of_a_name_that_was_taken_over_are_exported(friends):
    ann, ben = friends[:2]
    _table, card = real_table(ann, names=["Gran"])
    card.enter(places=[2, 1])
    browser_for(ben).post(link_for(ann, ann.managed_players.get()))
    assert [(each["scorecard"], each["place"]) for each in data_of(ben)["real_games"]] == [(card.id, 1)]


def test_a_ban_is_not_passed_on_with_a_name(friends):
    ann, ben = friends[:2]
    [gran] = add(open_table(ann), ann, "Gran")
    link = link_for(ann, gran)
    gran.sanctions.create(kind="ban", reason="A rude name.")
    browser_for(ben).post(link)
    assert not ben.sanctions.exists()


def test_the_settings_make_a_link_and_delete_a_name(friends):
    ann, ben = friends[:2]
    table, card = real_table(ann, names=["Gran"])
    card.enter(places=[2, 1])
    gran, browser = ann.managed_players.get(), browser_for(ann)
    assert data_of(ann)["looks_after"] == [{"username": gran.username, "nickname": "Gran"}]
    assert "<bdi>Gran</bdi>" in browser.get("/settings/").text
    assert "/move/" in browser.post(f"/settings/players/{gran}/link/").text
    browser_for(ben).post(f"/settings/players/{gran}/delete/")
    assert card.get()["names"] == ["ann", "Gran"]
    browser.post(f"/settings/players/{gran}/delete/")
    assert (card.get()["names"], table.tally()["Former player"]) == (["ann", "Former player"], (1, 0, 12))


def test_erasure_takes_the_names_that_no_club_has(friends):
    ann, ben = friends[:2]
    add(open_night(ann, club=found_club(ben, ann).id), ann, "Gran")
    add(open_night(ann, club=found_club(ann).id), ann, "Bo")
    _table, card = real_table(ann, person("eve"), names=["Flo"])
    card.turns(350)
    erase(ann)
    assert list(User.objects.exclude(nickname="").values_list("nickname", flat=True)) == ["Gran"]
    assert card.get()["names"] == ["Former player", "eve", "Former player 2"]
    assert card.get()["log"][1]["by"].startswith("Former player")
