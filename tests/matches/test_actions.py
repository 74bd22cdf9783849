import pytest

from games.engine.chance import commitment
from games.matches import play
from games.matches.log import reader
from games.matches.models import Match, Seat, Step
from tests.support.cast import api_for, play_on, start_match, user_to_act


class Table:
    """A two-player match, seen through the API by the player to act and the one who waits."""

    def __init__(self, first, second, **terms):
        self.snapshot = start_match(first, second, **terms)
        self.url = f"/api/v1/matches/{self.snapshot.header.id}/"
        mover = user_to_act(self.snapshot)
        self.mover, self.waiter = api_for(mover), api_for(second if mover == first else first)
        self.frame = self.mover.get(self.url).json()

    def act(self, client, action=None, prompt=1):
        return client.post(
            f"{self.url}actions/", {"prompt": prompt, "action": action or self.frame["legal"][0]}
        )


@pytest.fixture
def table(host, visitor):
    return Table(host, visitor)


def test_an_action_is_answered_with_the_next_frame(table):
    frame = table.act(table.mover).json()
    assert (frame["type"], frame["seq"]) == ("frame", 2)
    assert frame["events"]
    assert frame == table.mover.get(table.url).json()
    assert Step.objects.get(seq=2).source == "player"


def test_a_prompt_is_spent_once_even_when_the_turn_stays(host, visitor):
    table = Table(host, visitor, game="mia")
    assert table.act(table.mover, {"type": "roll"}).json()["prompt"] == 2
    again = table.act(table.mover, {"type": "announce", "value": 31})
    assert (again.status_code, again.json()["code"]) == (409, "stale_prompt")
    assert Step.objects.count() == 2


def test_a_prompt_outlives_other_players_simultaneous_actions(host, visitor):
    table = Table(host, visitor, preset="hostel")
    theirs = table.waiter.get(table.url).json()
    table.act(table.mover)
    assert table.act(table.waiter, theirs["legal"][0], theirs["prompt"]).json()["seq"] == 3


@pytest.mark.parametrize(
    "action",
    [
        {"type": "flip", "slot": 0},
        {"type": "play", "cards": []},
        {"type": "play", "cards": ["ZZ"]},
        {"type": "play", "cards": "3C"},
        {"type": "teleport"},
        {"type": ["play"]},
        {"cards": ["3C"]},
    ],
)
def test_an_illegal_or_malformed_action_stores_nothing(table, action):
    response = table.act(table.mover, action)
    assert (response.status_code, response.json()["code"]) == (422, "illegal_action")
    assert response.json()["detail"].endswith(".")
    assert Step.objects.count() == 1


def test_only_the_seat_to_act_may_act(table, stranger):
    assert table.act(table.waiter).status_code == 409
    assert table.act(api_for(stranger)).json()["code"] == "not_seated"
    assert table.act(api_for()).status_code == 401
    assert api_for(stranger).post(f"{table.url}resign/").status_code == 403
    assert Step.objects.count() == 1


def test_resigning_out_of_turn_loses_the_match(table):
    frame = table.waiter.post(f"{table.url}resign/").json()
    assert (frame["status"], frame["reason"], frame["places"][frame["seat"]]) == ("finished", "forfeit", 2)
    assert Seat.objects.get(number=frame["seat"]).forfeit == "resigned"
    assert table.mover.post(f"{table.url}resign/").json()["code"] == "match_over"
    assert table.act(table.mover).status_code == 409


def test_the_end_is_projected_onto_the_match_and_its_seats(table):
    end = play_on(table.snapshot).position.match_state.end
    match = Match.objects.get()
    assert (match.status, match.reason, match.wake_at) == ("finished", end.reason, None)
    assert match.ended_at > match.started_at
    assert tuple(match.seats.order_by("number").values_list("place", flat=True)) == end.places


def test_the_commitment_shows_from_the_start_and_the_seed_at_the_end(table):
    assert table.frame["seed"] is None
    play_on(table.snapshot)
    seed = bytes.fromhex(api_for().get(table.url).json()["seed"])
    assert commitment(seed) == table.frame["commitment"]


def test_an_aborted_match_has_no_places(table):
    play.abort(table.snapshot.header.id, "moderator")
    frame = table.mover.get(table.url).json()
    assert (frame["status"], frame["places"], frame["legal"], frame["seq"]) == ("aborted", None, [], 2)
    assert Match.objects.get().status == "aborted"


def test_a_deleted_account_leaves_the_match_whole(table, host):
    play_on(table.snapshot)
    host.delete()
    assert {player.name for player in reader.load(table.snapshot.header.id).header.players} == {
        "Former player",
        "visitor",
    }
    assert api_for().get(f"{table.url}check/").json()["ok"]


@pytest.mark.parametrize("match_id", ["a" * 16, "short", "A" * 500])
def test_an_unknown_match_is_a_404_with_a_sentence(host, match_id):
    for response in (
        api_for(host).get(f"/api/v1/matches/{match_id}/"),
        api_for(host).post(f"/api/v1/matches/{match_id}/join/"),
    ):
        assert (response.status_code, response.json()["code"]) == (404, "no_such_match")


def test_a_session_needs_its_csrf_token(table, host):
    client = api_for()
    client.handler.enforce_csrf_checks = True
    client.force_login(host)
    assert "CSRF" in client.post(f"{table.url}resign/").json()["detail"]
    client.cookies["csrftoken"] = token = "a" * 32
    assert client.post(f"{table.url}resign/", HTTP_X_CSRFTOKEN=token).status_code == 200


def test_a_summary_of_rules_needs_no_csrf_token_and_follows_the_accounts_language(host):
    host.language = "de"
    host.save()
    client = api_for()
    client.handler.enforce_csrf_checks = True
    client.force_login(host)
    answer = client.post("/api/v1/games/mia/summary/", {})
    assert (answer.status_code, answer["Content-Language"]) == (200, "de")
