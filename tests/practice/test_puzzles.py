import json
from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.utils import timezone

from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from games.engine import codec, puzzles
from games.engine.contract import Reveal
from games.engine.match_state import replay
from games.engine.puzzles import CLEAR_LEAD, find_puzzle
from games.practice import supply
from games.practice.models import Puzzle
from games.practice.progress import at_a_glance
from games.rules import all_games
from tests.support.cast import api_for, refusal
from tests.support.openapi import check_against

pytestmark = pytest.mark.usefixtures("db", "thinking_here", "easy_dailies")


def in_zone(zone):
    return {"cookie": f"zone={zone}"}


def daily(user=None, game="mia", **headers):
    return api_for(user).get(f"/api/v1/puzzles/daily/{game}/", headers=headers).json()


def next_one(user=None, **query):
    return api_for(user).get("/api/v1/puzzles/next/mia/", {"difficulty": "easy", **query}).json()


def answer(user, puzzle, action, **headers):
    return api_for(user).post(f"/api/v1/puzzles/{puzzle['id']}/answer/", {"action": action}, headers=headers)


def solve(user, puzzle, rightly=True, **headers):
    choices = Puzzle.objects.get(pk=puzzle["id"]).choices
    return answer(user, puzzle, choices[0 if rightly else -1][0], **headers).json()


def record(user, **headers):
    results = api_for(user).get("/api/v1/practice/", headers=headers).json()["results"]
    return next(each["puzzles"] for each in results if each["game"] == "mia")


@pytest.mark.parametrize("game", all_games())
def test_a_new_site_has_a_daily_puzzle_with_one_right_answer(host, game):
    puzzle = daily(game=game)
    check_against("Puzzle", puzzle)
    verdicts = [answer(None, puzzle, action).json() for action in puzzle["legal"]]
    check_against("PuzzleVerdict", verdicts[0])
    [best] = {json.dumps(verdict["best"]) for verdict in verdicts}
    assert [action for action, each in zip(puzzle["legal"], verdicts, strict=True) if each["correct"]] == [
        json.loads(best)
    ]
    assert all(verdict["explanation"] and "{" not in verdict["explanation"] for verdict in verdicts)
    solve(host, puzzle)
    assert daily(host, game) == daily(game=game.upper()) == puzzle


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
@pytest.mark.long
def test_a_puzzles_answer_is_clear_to_a_second_opinion(game):
    found = find_puzzle(game, b"seed", "easy")
    *_, table = replay(game, codec.decode_log(game, codec.encode_log(found.log)))
    best, second, *_ = game.coach().advise(game.view(table.state, found.seat), Random(99))
    assert best.action == found.choices[0][0]
    assert best.win - second.win > CLEAR_LEAD[True]


def test_a_puzzle_shows_only_what_its_player_could_see():
    shown, game = daily(game="shithead"), all_games()["shithead"]
    *_, table = replay(game, codec.decode_log(game, Puzzle.objects.get().log))
    everything = game.view(table.state, Reveal.ALL)
    hidden = [
        card for cards in (everything.secrets.stock, *everything.secrets.blind) for card in cards if card
    ]
    assert [card for card in hidden if f'"{card}"' in json.dumps(shown)] == []
    assert shown["view"]["players"][1 - shown["seat"]]["hand"] is None
    assert set(shown) == {
        "id",
        "game",
        "view",
        "legal",
        "seat",
        "seats",
        "lead_up",
        "difficulty",
        "day",
        "ends_at",
    }


def test_only_the_first_answer_counts_and_only_its_author_hears_it_again(host, stranger):
    puzzle = daily()
    path = f"/api/v1/puzzles/{puzzle['id']}/answer/"
    first = solve(host, puzzle, rightly=False)
    second = solve(host, puzzle)
    assert (second["correct"], second["solved"], second["streak"]) == (True, False, 0)
    assert api_for(host).get(path).json() == {"verdict": first}
    assert api_for(stranger).get(path).json() == api_for().get(path).json() == {"verdict": None}
    assert record(host) == {"today": False, "streak": 0, "solved": 0, "tried": 1}


def test_a_streak_grows_by_the_day_and_ends_with_a_miss_or_a_gap(host):
    with time_machine.travel(timezone.now().replace(hour=12)) as clock:

        def next_day():
            clock.shift(timedelta(days=1))
            return daily()

        assert [solve(host, next_day())["streak"] for _ in range(3)] == [1, 2, 3]
        late = next_day()
        assert record(host) | {"solved": 0} == {"today": None, "streak": 3, "solved": 0, "tried": 3}
        assert at_a_glance(host.pk) == {"streak": 3, "streak_game": late["game"], "ratings": {}}
        today = next_day()
        assert at_a_glance(host.pk) is None
        assert (solve(host, late)["streak"], record(host)["streak"]) == (None, 0)
        assert solve(host, today)["streak"] == 1
        assert solve(host, next_day(), rightly=False)["streak"] == 0


def test_the_supply_never_repeats_an_answered_puzzle_or_gives_todays_away(host, stranger):
    todays, seen = daily(), []
    for _ in range(3):
        seen.append(next_one(host))
        assert next_one(host) == seen[-1]
        solve(host, seen[-1])
    assert len({each["id"] for each in seen}) == 3
    assert {each["difficulty"] for each in seen} == {"easy"}
    assert (next_one(stranger), next_one(after=seen[0]["id"])) == (seen[0], seen[1])
    assert next_one(difficulty=todays["difficulty"])["id"] != todays["id"]
    assert api_for().get(f"/api/v1/puzzles/{seen[2]['id']}/").json() == seen[2]


def test_of_two_processes_that_make_the_days_puzzle_the_first_decides(monkeypatch):
    search, theirs = supply._search, []

    def overtaken(*arguments):
        monkeypatch.setattr(supply, "_search", search)
        theirs.append(daily())
        return search(*arguments)

    monkeypatch.setattr(supply, "_search", overtaken)
    assert [daily()] == theirs
    assert Puzzle.objects.count() == 1


def test_bad_input_is_refused_and_uses_up_no_answer(host):
    puzzle = daily()
    for action in ({"type": "concede"}, {"type": "resign"}, {"type": "announce", "value": 7}, {}):
        assert refusal(answer(host, puzzle, action)) == (422, "illegal_action")
    assert answer(host, puzzle, "call").status_code == 400
    assert refusal(answer(host, {"id": "nothing"}, {"type": "call"})) == (404, "not_found")
    assert (daily(game="darts")["code"], next_one(difficulty="fiendish")["code"]) == ("not_found", "invalid")
    assert record(host)["tried"] == 0


def test_the_explanation_is_in_the_readers_language():
    puzzle = daily()
    english, german = (
        answer(None, puzzle, puzzle["legal"][0], accept_language=each).json() for each in ("en", "de")
    )
    assert ("wins" in english["explanation"], "Siegchance" in german["explanation"]) == (True, True)


def test_making_puzzles_is_limited_and_handing_them_out_is_not(monkeypatch):
    monkeypatch.setattr(supply, "SEARCHES", supply.RateLimit("new puzzles", 1, 10**9))
    first = next_one()
    assert (next_one(after=first["id"])["code"], next_one()) == ("rate_limited", first)


def test_a_guest_who_signs_in_keeps_their_streak(host):
    guest, both = create_guest(), next_one()
    solve(guest, daily()), solve(guest, both), solve(host, both, rightly=False)
    hand_over(guest, host)
    assert record(host) == {"today": True, "streak": 1, "solved": 1, "tried": 2}


def test_a_verdict_says_how_many_others_solved_the_puzzle(host, stranger):
    puzzle = daily()
    solve(stranger, puzzle), solve(create_guest(), puzzle, rightly=False)
    counts = [
        (each["others_solved"], each["others_tried"]) for each in (solve(host, puzzle), solve(None, puzzle))
    ]
    assert counts == [(1, 2), (2, 3)]


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
@pytest.mark.long
def test_a_daily_puzzle_matters_and_the_rules_of_thumb_miss_it(game):
    found = next(filter(None, (find_puzzle(game, bytes([seed]), "daily") for seed in range(30))))
    (best, own), *others = found.choices
    *_, table = replay(game, found.log)
    guesses = [game.bot(game.view(table.state, found.seat), "medium", Random(seed)) for seed in range(9)]
    assert min(own.win - each.win for _, each in others) > 0.04
    assert guesses.count(best) < 5


def test_a_search_that_finds_no_hard_puzzle_never_hands_out_an_easier_one(monkeypatch):
    monkeypatch.setattr(puzzles, "_difficulty", lambda *position: "easy")
    monkeypatch.setattr(puzzles, "MOST_MATCHES", 1)
    assert (next_one(difficulty="hard")["code"], Puzzle.objects.count()) == ("busy", 0)
