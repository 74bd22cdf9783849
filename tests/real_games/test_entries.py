"""Typing a game into its scorecard."""

import pytest
from django.utils import translation

from config.db.append_only import AppendOnlyError
from games.nights.models import ScorecardEntry
from games.nights.scorecards import commands
from tests.nights.evenings import ok
from tests.real_games.cards import real_table
from tests.support.cast import api_for, person, refusal


def summary(card):
    return card["scores"], card["to_act"], card["places"]


def test_a_game_of_ten_thousand_runs_to_its_last_round_and_its_result_can_be_undone(friends):
    ann = friends[0]
    table, card = real_table(ann, names=["Gran", "Uncle Bo"], target=1000)
    blank = card.get()
    assert table.get(ann)["my_match"] == blank["id"]
    assert (blank["game"], blank["seq"], blank["names"]) == ("tenthousand", 0, ["ann", "Gran", "Uncle Bo"])
    assert blank["players"] == [row["username"] for row in table.get()["standings"]]
    assert summary(card.turns(350, 0, 1000)) == ([350, 0, 1000], 0, None)
    assert summary(card.turns(650, 1050)) == ([1000, 1050, 1000], None, [3, 1, 2])
    assert table.tally() == {"Gran": (1, 0, 12), "Uncle Bo": (0, 0, 6), "ann": (0, 1, 0)}
    assert refusal(card.post(points=50)) == (422, "illegal_entry")

    assert summary(undone := card.enter(undo=True)) == ([1000, 0, 1000], 1, None)
    assert (undone["seq"], undone["log"][-1]["undoes"], undone["log"][-1]["by"]) == (6, 5, "ann")
    assert (table.get()["in_play"], table.tally()["Gran"]) == (True, (0, 0, 0))
    assert summary(card.enter(undo=True)) == ([350, 0, 1000], 0, None)


@pytest.mark.parametrize(
    "typed", [1500, "1500", "1,500", "1.500", "1 500", "1\u00a0500", "1\u202f500", " 1’500 "]
)
def test_a_number_is_read_as_people_type_it(friends, typed):
    _table, card = real_table(*friends[:2])
    assert card.enter(points=typed)["scores"] == [1500, 0]


@pytest.mark.parametrize("typed", [1.5, "1.5", "1,50", "15,00", "lots", "", None, True, [350]])
def test_what_is_no_whole_number_is_refused(friends, typed):
    _table, card = real_table(*friends[:2])
    assert (card.post(points=typed).status_code, card.get()["seq"]) == (400, 0)


@pytest.mark.parametrize(
    ("terms", "entry", "sentence"),
    [
        ({}, {"points": 375}, "Every score is a multiple of 50, and 375 is not."),
        ({}, {"points": -50}, "A turn is worth 0 to 100,000 points."),
        ({"preset": "farkle"}, {"points": 450}, "You need 500 to get on the table"),
        ({"preset": "zilch"}, {"points": 250}, "You need 300 to bank"),
        ({}, {"points": 350, "seat": 1}, "It is not that player’s turn."),
        ({}, {"points": 350, "rule": "take_over"}, "Taking over is not allowed at this table."),
        ({"take_over": True}, {"points": 350, "rule": "take_over"}, "when the last player has just banked"),
        ({}, {"rule": "four_twos"}, "Four 2s wipe nobody out"),
        ({}, {"dice": [1, 5, 2]}, "This throw has 6 dice."),
        ({}, {"dice": [1, 5, 2, 3, 4, 7]}, "A die shows 1 to 6."),
        ({}, {"keep": [1]}, "Roll the dice first."),
        ({}, {"seat": 0, "lives": -1}, "enter a turn’s points or its dice"),
        ({}, {"undo": True}, "There is nothing to undo."),
        ({}, {"places": [1]}, "Give a place to each of the 2 players."),
        ({}, {"places": [2, 2]}, "somebody must be first"),
        ({}, {"places": [1, 3]}, "Places run from 1 to 2"),
        ({"game": "mia"}, {"seat": 0, "lives": -3}, "A round costs one life, or two"),
        ({"game": "mia", "double_stakes": "never"}, {"seat": 0, "lives": -2}, "no double stakes"),
        ({"game": "mia"}, {"seat": 0, "lives": 1}, "Lives are only ever lost."),
        ({"game": "mia"}, {"seat": 2, "lives": -1}, "The seats of this game are 0 to 1."),
        ({"game": "mia"}, {"points": 350}, "enter who lost lives"),
        ({"game": "shithead"}, {"points": 350}, "This game keeps no score."),
    ],
)
def test_a_bad_entry_gets_a_sentence_that_names_the_rule(friends, terms, entry, sentence):
    _table, card = real_table(*friends[:2], **terms)
    answer = card.post(**entry)
    assert (answer.status_code, card.get()["seq"]) == (422, 0)
    assert sentence in answer.json()["detail"]


@pytest.mark.parametrize(
    "entry", [{}, {"undo": False}, {"seat": 0}, {"points": 50, "undo": True}, {"undo": True, "rule": "x"}]
)
def test_an_entry_is_of_exactly_one_kind(friends, entry):
    assert "exactly one" in real_table(*friends[:2])[1].post(**entry).json()["detail"]


def test_the_log_and_the_refusals_are_in_the_readers_language(friends):
    _table, card = real_table(*friends[:2])
    card.enter(points=1500)
    german = api_for(friends[0])
    german.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    with translation.override(None):
        assert ok(german.get(card.path))["log"][1]["log"] == ["{0} sichert 1.500 und hat jetzt 1.500."]
        assert (
            "Vielfache von 50"
            in german.post(f"{card.path}entries/", {"seq": 1, "points": 75}).json()["detail"]
        )


def test_penalties_and_taking_over(friends):
    _table, card = real_table(*friends[:2], three_busts=500, take_over=True)
    card.turns(800)
    assert "must add to the 800" in card.post(points=800, rule="take_over").json()["detail"]
    assert card.enter(points=900, rule="take_over")["scores"] == [800, 900]
    assert card.enter(dice=[2, 3], rule="take_over")["log"][-1]["log"][-1] == "{0} went bust, losing 900."
    assert card.turns(50, 0, 50, 0)["scores"] == [300, 1000]


def test_the_dice_are_scored_by_the_tables_own_rules(friends):
    _table, card = real_table(*friends[:2], straight=1250)
    view = card.enter(dice=[3, 1, 2, 6, 5, 4])["view"]
    assert [each["points"] for each in view["selections"]] == [1250, 150, 100, 50]
    card.enter(keep=[1, 5], dice=[4, 4, 4, 2])
    assert summary(card.enter(keep=[4, 4, 4])) == ([550, 0], 1, None)
    assert summary(card.enter(dice=[2, 2, 3, 3, 4, 6])) == ([550, 0], 0, None)


def test_mia_counts_lives_until_one_player_has_any(friends):
    _table, card = real_table(*friends[:3], game="mia", lives=2)
    assert summary(card.get()) == ([2, 2, 2], 0, None)
    assert summary(card.enter(seat=1, lives=-2)) == ([2, 0, 2], 0, None)
    assert "out already" in card.post(seat=1, lives=-1).json()["detail"]
    card.enter(seat=0, lives=-1)
    assert summary(card.enter(seat=0, lives=-2)) == ([0, 0, 2], None, [2, 3, 1])


@pytest.mark.parametrize("places", [[1, 1, 4, 1], [1, 1, 2, 1]])
def test_a_result_may_say_only_who_lost(friends, places):
    table, card = real_table(*friends, game="shithead")
    assert card.enter(places=places)["places"] == [1, 1, 4, 1]
    assert (table.get()["last_loser"], table.tally()["cat"], table.tally()["ann"]) == (
        "cat",
        (0, 1, 0),
        (0, 0, 8),
    )


def test_the_table_chooses_its_starter_and_plays_on_without_someone_who_leaves(friends):
    _table, card = real_table(*friends[:3])
    assert card.enter(starts=2)["to_act"] == 2
    card.turns(5000)
    assert card.post(starts=1).status_code == 422
    assert card.enter(leaves=0)["to_act"] == 1
    assert card.turns(50, 0)["to_act"] == 1
    assert card.enter(leaves=2)["places"] == [3, 1, 2]


def test_a_stale_entry_is_refused_and_a_repeated_one_is_entered_once(friends, time_machine):
    ann, ben = friends[:2]
    _table, card = real_table(ann, ben)
    card.enter(points=350, key="first")
    assert refusal(card.post(ben, seq=0, points=400)) == (409, "stale_seq")
    card.enter(ben, points=400)
    time_machine.shift(3600)
    again = card.enter(seq=0, points=350, key="first")
    assert (again["seq"], again["scores"]) == (2, [350, 400])
    assert [line["seq"] for line in card.get(query="?after=1")["log"]] == [2]


def test_only_those_at_the_table_may_make_entries(friends):
    ann, ben, cat, dev = friends
    table, card = real_table(ann, ben, cat)
    table.join(dev)  # too late for this game, but they can hold the pen
    card.enter(dev, points=50)
    ok(table.patch(ann, "players/cat", state="removed"))
    ben.sanctions.create(kind="ban", reason="Rudeness.")
    answers = [card.post(each, points=50) for each in (person("stranger"), cat, ben)]
    assert [answer.status_code for answer in answers] == [403] * 3
    assert api_for().post(f"{card.path}entries/", {"seq": 1, "points": 50}).status_code == 401
    assert [card.get(each)["role"] for each in (None, cat, dev, ann)] == [None, None, "player", "organiser"]


def test_a_full_scorecard_takes_only_its_result(friends, monkeypatch):
    monkeypatch.setattr(commands, "MAX_ENTRIES", 3)
    _table, card = real_table(*friends[:2])
    card.turns(0, 0, 0)
    assert refusal(card.post(points=0)) == (422, "scorecard_full")
    assert card.enter(places=[1, 2])["places"] == [1, 2]


def test_entries_are_never_changed(friends):
    real_table(*friends[:2])[1].turns(350)
    for change in (ScorecardEntry.objects.all().delete, ScorecardEntry.objects.get().save):
        with pytest.raises(AppendOnlyError):
            change()
