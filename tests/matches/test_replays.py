import pytest

from games.engine.scripts import answer
from games.matches.models import Seed, Step
from games.rules import all_games, find_game
from tests.support.cast import api_for, play_on, start_match

READ_ROUTES = ["", "log/", "rules/", "replay/", "replay/?as=spectator", "record/", "check/", "replay/?as=all"]


def get(user, snapshot, route):
    return api_for(user).get(f"/api/v1/matches/{snapshot.header.id}/{route}")


def test_no_route_shows_a_hidden_card_or_the_seed_during_play(host, visitor, stranger):
    snapshot = start_match(host, visitor, rules={"opening": "any"})
    deck = next(
        deck for event in snapshot.position.step.events[1:] if (deck := find_game("shithead").deck_in(event))
    )
    face_up = {*deck[3:6], *deck[12:15]}
    hands = [set(deck[6:9]), set(deck[15:18])]
    seed = Seed.objects.get().hex
    routes = [*READ_ROUTES, "replay/?as=0", "replay/?as=1"]

    for user in (host, visitor, stranger, None):
        seat = snapshot.seat_of(user and user.pk)
        text = "".join(get(user, snapshot, route).content.decode() for route in routes)
        shown = {card for card in deck if f'"{card}"' in text}
        assert shown == face_up | (set() if seat is None else hands[seat])
        assert seed not in text


@pytest.mark.parametrize("route", ["record/", "check/", "replay/?as=all", "replay/?as=0"])
def test_secrets_wait_for_the_end(host, visitor, route):
    snapshot = start_match(host, visitor, game="mia")
    refused = get(None, snapshot, route)
    assert (refused.status_code, refused.json()["code"]) == (409, "match_not_over")
    play_on(snapshot)
    assert get(None, snapshot, route).status_code == 200


def test_a_replay_shows_each_step_as_that_seat_saw_it(host, visitor):
    snapshot = start_match(host, visitor)
    live = []
    for _ in range(12):
        live.append(get(host, snapshot, "").json())
        snapshot = play_on(snapshot, steps=1)
    snapshot = play_on(snapshot)

    steps = get(None, snapshot, f"replay/?as={live[0]['seat']}").json()["steps"]
    assert len(steps) == Step.objects.count()
    for frame, step in zip(live, steps, strict=False):
        assert {key: step[key] for key in ("seq", "view", "events", "log", "to_act")}.items() <= frame.items()


def test_an_unknown_viewer_is_refused_with_the_choices(host, visitor):
    response = get(host, start_match(host, visitor), "replay/?as=7")
    assert response.status_code == 400
    assert "spectator, all, 0, 1" in response.json()["detail"]


@pytest.mark.parametrize("game", all_games())
def test_a_downloaded_record_verifies_and_is_a_script(host, game):
    snapshot = play_on(start_match(host, "easy", "easy", game=game))
    response = get(None, snapshot, "record/")
    assert response["Content-Disposition"].startswith("attachment")
    assert get(None, snapshot, "check/").json()["ok"]
    assert list(answer(response.json(), find_game)["places"]) == list(
        snapshot.position.match_state.end.places
    )


def test_where_players_must_remember_every_route_gives_only_the_latest_step_until_the_end(host, visitor):
    snapshot = play_on(start_match(host, visitor, rules={"picked_up": "hidden", "packs": 1}), steps=12)

    def steps_shown(user):
        log, replay = (get(user, snapshot, route).json() for route in ("log/", "replay/"))
        return [[step["seq"] for step in steps] for steps in (log["results"], replay["steps"])]

    assert steps_shown(host) == steps_shown(None) == [[13], [13]]
    assert get(host, snapshot, "").json()["latest_step_only"]
    last = play_on(snapshot).seq
    assert steps_shown(host) == [list(range(1, last + 1))[-200:], list(range(1, last + 1))]
