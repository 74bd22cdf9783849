import pytest

from config.process.pool import shared_pool
from games.analysis import hints
from games.rules import all_games
from tests.support.cast import api_for, person, play_on, start_match
from tests.support.openapi import check_against


@pytest.fixture(autouse=True, scope="module")
def stop_thinkers():
    yield
    shared_pool.stop()


def ask(user, snapshot):
    return api_for(user).post(f"/api/v1/matches/{snapshot.header.id}/hint/")


def refusal(response):
    return response.status_code, response.json()["code"]


def with_turn(user, *others, game="mia", to_act=True):
    """A live match at a point where it is, or is not, that user's turn."""
    snapshot = start_match(user, *others, game=game, rules={})
    while (snapshot.seat_of(user.pk) in snapshot.position.match_state.to_act) != to_act:
        snapshot = play_on(snapshot, steps=1)
    return snapshot


@pytest.mark.parametrize("game", [key for key, game in all_games().items() if game.coach()])
def test_against_house_bots_the_hint_is_a_move_that_can_be_played(host, game):
    snapshot = with_turn(host, "easy", game=game)
    hint = ask(host, snapshot).json()
    check_against("Hint", hint)
    move = {"prompt": hint["prompt"], "action": hint["choices"][0]["action"]}
    assert api_for(host).post(f"/api/v1/matches/{snapshot.header.id}/actions/", move).status_code == 200


@pytest.mark.parametrize("is_bot", [False, True])
def test_there_is_no_hint_against_any_account(host, is_bot):
    snapshot = with_turn(host, "easy", person("rival", is_bot=is_bot))
    assert refusal(ask(host, snapshot)) == (403, "no_hints")


def test_there_is_no_hint_for_a_spectator(host, stranger):
    snapshot = with_turn(host, "easy")
    assert refusal(ask(stranger, snapshot)) == (403, "not_seated")
    assert ask(None, snapshot).status_code == 401


def test_there_is_no_hint_out_of_turn_or_after_the_end(host):
    snapshot = with_turn(host, "easy", to_act=False)
    assert refusal(ask(host, snapshot)) == (409, "stale_prompt")
    assert refusal(ask(host, play_on(snapshot))) == (409, "stale_prompt")


@pytest.mark.parametrize("limit", ["HINTS", "HINTS_FROM_AN_ADDRESS"])
def test_hints_are_rate_limited(host, monkeypatch, limit):
    monkeypatch.setattr(hints, limit, hints.RateLimit("hints", 1, 10**9))
    snapshot = with_turn(host, "easy")
    assert ask(host, snapshot).status_code == 200
    assert refusal(ask(host, snapshot)) == (429, "rate_limited")


def test_a_hint_is_refused_while_others_hold_the_coach(host, monkeypatch):
    def too_slow(*_):
        raise TimeoutError

    monkeypatch.setattr(hints, "in_another_process", too_slow)
    assert refusal(ask(host, with_turn(host, "easy"))) == (429, "busy")
