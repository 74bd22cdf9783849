"""Turning an evening into a club."""

from tests.friends.tables import open_table
from tests.nights.evenings import Place, ok, open_night
from tests.support.cast import api_for, refusal


def test_any_player_starts_a_club_with_the_tables_people_and_results(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat)
    table.play(ann, ben, cat)
    table.play(ann, cat, ben)
    assert refusal(table.post(dev, "club", name="Gatecrashers")) == (403, "not_attending")
    made = table.post(ben, "club", name="The Regulars")
    club = Place("clubs", made.json()["id"])
    assert (made.status_code, made.json()["owner"]["username"]) == (201, "ben")
    assert {each["username"] for each in made.json()["members"]} == {"ann", "ben", "cat"}
    assert "The Regulars" in ok(api_for(cat).get("/api/v1/calls/"))["results"][0]["text"]
    assert refusal(table.post(ann, "club", name="Another")) == (409, "has_club")
    table.play(cat, ann, ben)
    league = {row["name"]: (row["wins"], row["losses"], row["points"]) for row in club.get()["standings"]}
    assert league == table.tally() == {"ann": (2, 0, 30), "cat": (1, 1, 18), "ben": (0, 2, 6)}
    assert table.get(cat)["club"]["id"] == club.id


def test_bots_the_removed_and_those_who_blocked_the_founder_do_not_become_members(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat, dev, bots=["easy"])
    table.play(ann, ben, cat, dev)
    ok(table.patch(ann, "players/dev", state="removed"))
    ok(api_for(cat).post("/api/v1/blocks/", {"username": "ann"}))
    ok(table.post(ann, "finish"))
    club = ok(table.post(ann, "club", name="The Regulars"))
    assert [each["username"] for each in club["members"]] == ["ann", "ben"]
    assert [row["username"] for row in club["standings"]] == ["ann", "ben", "cat"]


def test_at_an_ordinary_night_only_an_organiser_does(friends):
    ann, ben, cat, _ = friends
    night = open_night(ann, ben, cat)
    night.play_round(1, ben, cat)
    assert refusal(night.post(ben, "club", name="Ours")) == (403, "not_organiser")
    assert Place("clubs", ok(night.post(ann, "club", name="Ours"))["id"]).points() == {
        "ben": 12,
        "cat": 0,
        "ann": 0,
    }
