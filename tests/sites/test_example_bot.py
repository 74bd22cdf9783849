"""The example bot, and the one that the first release shipped, against a real site."""

import json
import subprocess
import sys
from contextlib import ExitStack
from uuid import uuid4

import pytest

from games.engine.verify import verify_any
from games.rules import all_games, find_game
from tests.support.players import SHORT_RULES, is_over, play_to_the_end
from tests.support.processes import PATIENCE, ROOT, wait_until
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.long

EXAMPLE = ROOT / "examples/bot.py"
RELEASED = ROOT / "tests/promises/releases/a1e7f34-bot.py.txt"


def bot_accounts(site, count):
    """Each one's name and token."""
    names = [f"engine_{uuid4().hex[:8]}" for _ in range(count)]
    return site.python(f"""
        from accounts.models import User
        from accounts.auth.tokens import issue_token
        result = [(name, issue_token(User.objects.create_user(name, is_bot=True))) for name in {names}]
    """)


@pytest.fixture
def launch():
    with ExitStack() as stack:

        def launch(site, token, *arguments, script=EXAMPLE):
            env = site.env | {"TAPROOM_TOKEN": token, "no_proxy": "127.0.0.1"}
            command = [sys.executable, script, site.url, *arguments]
            bot = stack.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE))
            stack.callback(bot.kill)
            return bot

        yield launch


def outcome(bot):
    return json.loads(bot.communicate(timeout=5 * PATIENCE)[0])


def test_the_example_and_the_released_one_play_each_game_from_the_queue(embedded_site, launch):
    site = embedded_site
    tokens = (token for _, token in bot_accounts(site, 2 * len(all_games())))
    pairs = {
        game: [launch(site, next(tokens), game, script=script) for script in (EXAMPLE, RELEASED)]
        for game in all_games()
    }
    for game, pair in pairs.items():
        one, other = map(outcome, pair)
        assert (one["id"], one["game"], one["status"]) == (other["id"], game, "finished")
        record = site.player().get(f"matches/{one['id']}/record/").json()
        assert {action["source"] for action in record["actions"]} == {"player"}
        assert verify_any(record, find_game).ok


def test_it_plays_a_house_bot_and_the_match_is_in_its_stream_of_records(embedded_site, launch):
    [(name, token)] = bot_accounts(embedded_site, 1)
    end = outcome(launch(embedded_site, token, "--house", "easy", "mia"))
    assert (end["game"], end["status"]) == ("mia", "finished")
    [record] = map(json.loads, embedded_site.player().get(f"players/{name}/records/").text.splitlines())
    assert record["match"] == end["id"]
    assert verify_any(record, find_game).ok


def test_it_takes_live_and_slow_challenges_across_a_restart_and_declines_other_games(start, launch):
    site = start(EmbeddedSite())
    [(name, token)], person = bot_accounts(site, 1), site.guest()

    def challenge(game, clock):
        return person.open_table(game, ["me", f"user:{name}"], clock=clock, rules=SHORT_RULES[game])["id"]

    early = challenge("mia", 60)
    launch(site, token, "mia", "tenthousand", "--challenges")
    assert play_to_the_end(person.socket(early))["forfeits"] == []
    site.web.restart()
    assert play_to_the_end(person.socket(challenge("tenthousand", 86_400)))["forfeits"] == []
    unwanted = challenge("shithead", 60)
    wait_until(lambda: is_over(person.frame(unwanted)), "the bot's answer")
    assert person.frame(unwanted)["reason"] == "declined"


def test_it_stops_when_its_token_is_refused(embedded_site, launch):
    assert launch(embedded_site, "tap_nonsense", "--challenges").wait(PATIENCE) == 1
