"""Real games count in tallies, standings and leagues, and can be corrected and voided."""

import pytest
from django.core.management import CommandError, call_command

from games.moderation.models import AuditEntry
from games.nights import staff
from games.nights.models import Scorecard, ScorecardSeat
from games.ratings.models import Result
from tests.nights.evenings import Place, found_club, ok, open_night, people
from tests.real_games.cards import Card, add, real_table
from tests.support.cast import api_for, browser_for, refusal
from tests.support.moderation import page_of

REAL = {"game": "shithead", "real": True}
DICE = {"game": "tenthousand", "real": True}


def texts_for(user):
    return [call["text"] for call in ok(api_for(user).get("/api/v1/calls/"))["results"]]


def test_a_night_of_eight_with_two_real_tables_adds_up(friends):
    organiser, phones = friends[0], people(3)
    club = found_club(organiser)
    night = open_night(organiser, *phones, rounds=[REAL, REAL], club=club.id)
    everyone = [each.username for each in [*phones, *add(night, organiser, *"VWXYZ")]]
    expected = dict.fromkeys(everyone, 0)
    for number in (1, 2):
        cards = [Card(each, organiser) for each in night.seat(number)]
        seated = [card.get()["players"] for card in cards]
        assert sorted(seated[0] + seated[1]) == sorted(everyone)
        assert night.get(phones[0])["my_match"] == cards[everyone[0] in seated[1]].id
        assert refusal(night.post(organiser, "next", round=number + 1))[0] == 409
        for card, players in zip(cards, seated, strict=True):
            card.enter(places=[1, 2, 3, 4])
            for player, points in zip(players, (12, 8, 4, 0), strict=True):
                expected[player] += points
    shown = night.run_timers()
    assert (shown["status"], shown["typed_in"], [each["real"] for each in shown["seats"]]) == (
        "finished",
        4,
        [True] * 2,
    )
    assert night.points() == expected
    assert club.points() == expected | {organiser.username: 0}
    assert (club.get()["typed_in"], club.get()["loser"]["username"]) == (4, shown["loser"]["username"])
    assert not Result.objects.exists()
    ok(club.post(organiser, "seasons", season=2))


def test_a_player_enters_the_result_at_their_own_table_and_an_organiser_corrects_it_later(friends):
    organiser, players = friends[0], people(4)
    night = open_night(organiser, *players, rounds=[REAL, REAL], table_size=2)
    card = Card(night.seat(1)[0], organiser)
    other = Card(night.get()["tables"][1], organiser)
    winner, loser = (
        next(each for each in players if each.username == name) for name in card.get()["players"]
    )
    assert texts_for(winner) == ["You play at table 1 of “Thursday”."]
    assert refusal(other.post(winner, places=[1, 2])) == (403, "not_seated")
    card.enter(loser, places=[2, 1])
    assert refusal(card.post(winner, places=[1, 2])) == (422, "illegal_entry")
    other.enter(places=[1, 2])
    night.seat(2)
    assert night.points()[loser.username] == 12  # and the first round is now cached

    assert refusal(card.post(winner, undo=True)) == (403, "not_organiser")
    card.enter(places=[1, 2])
    assert (night.points()[winner.username], night.points()[loser.username]) == (12, 0)
    assert "The result of your game of Shithead at “Thursday” was changed." in texts_for(loser)
    assert [line["by"] for line in card.get()["log"]] == [None, loser.username, "ann"]


def test_a_player_cannot_undo_a_correction(friends):
    _table, card = real_table(*friends[:2], game="shithead")
    card.enter(friends[1], places=[2, 1])
    card.enter(friends[1], undo=True)
    card.enter(friends[1], places=[2, 1])
    card.enter(places=[1, 2])
    assert refusal(card.post(friends[1], undo=True)) == (403, "not_organiser")


def test_undoing_the_nights_last_result_opens_the_night_again(friends):
    ann, ben = friends[:2]
    night = open_night(ann, ann, ben, rounds=[REAL])
    card = Card(night.seat(1)[0], ben)
    card.rank("ann", "ben")
    assert night.run_timers()["status"] == "finished"
    card.enter(undo=True)
    assert night.run_timers()["status"] == "playing"
    card.rank("ben", "ann")
    assert (night.run_timers()["status"], night.points()) == ("finished", {"ben": 12, "ann": 0})


def test_calling_time_ends_a_game_on_its_scores_or_else_with_no_result(friends):
    night = open_night(friends[0], *friends, rounds=[DICE, DICE], table_size=2)
    scored, blank = (Card(each, friends[0]) for each in night.seat(1))
    scored.turns(50, 400)
    ok(night.post(friends[0], "time", round=1, now=True))
    assert [(card.get()["status"], card.get()["places"]) for card in (scored, blank)] == [
        ("finished", [2, 1]),
        ("aborted", None),
    ]
    assert sorted(night.points().values()) == [0, 0, 0, 12]
    assert {night.state(each) for each in friends} == {"in"}
    assert len(night.seat(2)) == 2


def test_a_forgotten_pad_has_no_result_and_takes_late_entries_for_a_week(friends, time_machine):
    ann, ben = friends[:2]
    table, card = real_table(ann, ben, target=1000)
    card.turns(500)
    time_machine.shift(13 * 3600)
    shown = table.run_timers()
    assert (shown["status"], shown["in_play"], table.points()) == ("finished", False, {"ann": 0, "ben": 0})
    card.enter(ben, points=1000, seq=1)
    card.enter(ben, points=0, seq=2)
    assert (table.get()["status"], table.points()) == ("finished", {"ann": 0, "ben": 12})
    time_machine.shift(8 * 86400)
    assert refusal(card.post(ben, undo=True)) == (403, "not_organiser")


def test_a_table_goes_between_real_games_and_matches_and_becomes_a_club(friends):
    ann, ben, cat, _ = friends
    table, card = real_table(ann, ben, cat, game="mia", lives=1)
    card.rank("ann", "cat", "ben")
    again = Card(table.ask(), ann)
    assert again.get()["players"] == ["ben", "cat", "ann"]  # the loser opens
    assert again.get()["scores"] == [1, 1, 1]
    again.enter(abandon=True)
    table.play(cat, ben, ann, real=False)
    assert (table.get()["typed_in"], table.points()) == (1, {"ann": 12, "ben": 6, "cat": 18})
    club = Place("clubs", ok(table.post(ann, "club", name="The Regulars"))["id"])
    assert club.points() == table.points()
    page = browser_for(ann).get(f"/c/{club.id}/").text
    assert "1 result is from a real game, and was typed in." in page
    assert f"/n/{table.id}/card/{card.id}/" in page
    assert [each["status"] for each in ok(api_for().get(f"{table.path}scorecards/"))["results"]] == [
        "aborted",
        "finished",
    ]


def test_a_scorecards_page_needs_the_link_of_its_own_night(friends):
    (table, card), (other, _) = real_table(*friends[:2]), real_table(*friends[2:])
    assert browser_for().get(f"/n/{table.id}/card/{card.id}/").status_code == 200
    assert browser_for().get(f"/n/{other.id}/card/{card.id}/").status_code == 404
    assert table.id not in str(card.get())


def test_a_moderator_voids_a_game_once(friends, moderator):
    ann, ben = friends[:2]
    club = found_club(ann)
    table, card = real_table(ann, ben, club=club.id)
    card.turns(350)
    card.rank("ben", "ann")
    running = Card(table.ask(), ann)
    assert table.points()["ben"] == 12
    browser = browser_for(moderator)
    assert card.id in browser.get("/admin/nights/scorecard/?q=ben").text
    assert "ann banked 350, making 350." in browser.get(page_of(Scorecard.objects.get(pk=card.id))).text
    for each in (card, card, running):
        browser.post(page_of(Scorecard.objects.get(pk=each.id)))
    assert AuditEntry.objects.count() == 2
    assert table.points() == club.points() == {"ann": 0, "ben": 0}
    assert (card.get()["void"], table.get()["in_play"], table.get()["typed_in"]) == (True, False, 0)
    assert refusal(card.post(undo=True)) == (403, "voided")
    assert "A moderator voided your game of 10,000 at “Table with friends”." in texts_for(ben)


def test_a_moderator_does_not_void_their_own_game(friends, moderator):
    _table, card = real_table(friends[0], moderator)
    assert browser_for(moderator).post(page_of(Scorecard.objects.get())).status_code == 403
    assert not card.get()["void"]


def test_closing_a_night_ends_its_real_games_for_good(friends):
    table, card = real_table(*friends[:2])
    card.turns(350)
    staff.close_night(table.id)
    assert (card.get()["status"], card.post(undo=True).status_code) == ("aborted", 403)


def test_rebuild_corrects_a_scorecards_rows_from_its_entries(friends):
    table, card = real_table(*friends[:2])
    card.rank("ben", "ann")
    call_command("rebuild", check=True)
    ScorecardSeat.objects.update(place=1)
    Scorecard.objects.update(status="playing", seq=0)
    with pytest.raises(CommandError, match="Differences from the log: 3"):
        call_command("rebuild", check=True)
    call_command("rebuild")
    assert table.points() == {"ann": 0, "ben": 12}
