"""Analysis, hints and puzzles, against real processes."""

import pytest

from tests.support.players import play_to_the_end
from tests.support.processes import wait_until

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    "mode", ["embedded_site", pytest.param("production_site", marks=pytest.mark.xdist_group("production"))]
)
def test_a_hint_an_analysis_and_a_puzzle_are_worked_out(mode, request):
    player = request.getfixturevalue(mode).guest()
    match_id = player.open_table("mia", ("me", "bot:easy"))["id"]
    socket = player.socket(match_id)
    prompt = socket.my_turn()["prompt"]
    assert player.post(f"matches/{match_id}/hint/").json()["prompt"] == prompt
    end = play_to_the_end(socket)

    path = f"matches/{match_id}/analysis/"
    assert player.post(path).is_success
    wait_until(lambda: player.get(path).json()["status"] != "working", "the analysis", every=0.2)
    report = player.get(path).json()["report"]
    assert len(report["moments"]) == end["seq"]
    assert [performance["result"] for performance in report["players"]] == [p == 1 for p in end["places"]]

    puzzle = player.get("puzzles/daily/shithead/").json()
    assert player.post(f"puzzles/{puzzle['id']}/answer/", action=puzzle["legal"][0]).json()["explanation"]
