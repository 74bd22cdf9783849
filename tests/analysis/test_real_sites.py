"""Analysis, hints and the example bot, against real processes."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from games.engine.verify import verify_any
from games.rules import all_games, find_game
from tests.support.players import play_to_the_end
from tests.support.processes import PATIENCE, ROOT, wait_until

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    "mode", ["embedded_site", pytest.param("production_site", marks=pytest.mark.xdist_group("production"))]
)
def test_a_hint_is_given_and_the_finished_match_is_analysed(mode, request):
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


def test_two_copies_of_the_example_bot_play_each_game(embedded_site):
    site = embedded_site
    tokens = site.python(f"""
        from accounts.models import User
        from accounts.tokens import issue_token
        result = [
            [issue_token(User.objects.create_user(f"{{game}}_{{copy}}", is_bot=True)) for copy in "ab"]
            for game in {list(all_games())}
        ]
    """)
    with ExitStack() as stack:

        def launch(game, token):
            command = [sys.executable, ROOT / "examples" / "bot.py", site.url, game]
            env = site.env | {"TAPROOM_TOKEN": token, "no_proxy": "127.0.0.1"}
            bot = stack.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE))
            stack.callback(bot.kill)
            return bot

        pairs = {
            game: [launch(game, t) for t in pair] for game, pair in zip(all_games(), tokens, strict=True)
        }
        for game, pair in pairs.items():
            one, other = (json.loads(bot.communicate(timeout=5 * PATIENCE)[0]) for bot in pair)
            assert (one["id"], one["game"], one["status"]) == (other["id"], game, "finished")
            record = site.player().get(f"matches/{one['id']}/record/").json()
            assert {action["source"] for action in record["actions"]} == {"player"}
            assert verify_any(record, find_game).ok
