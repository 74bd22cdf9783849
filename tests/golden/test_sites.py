"""Whole sites as earlier releases stored them. If one fails, fix the code or add a migration."""

import gzip
import json
import time
from datetime import datetime
from pathlib import Path

import pytest

from tests.operations.contents import contents
from tests.support.players import play_to_the_end
from tests.support.processes import wait_until
from tests.support.sites import EmbeddedSite

FOLDER = Path(__file__).parent
# A migration drops these sites' analyses, which are then worked out again on request.
OLDER_ANALYSES = ("site-1", "site-2", "site-3", "site-4")

pytestmark = pytest.mark.long


def restored(start, name):
    """The site and its facts, on the day of its backup, since sessions, nights and analyses expire."""
    backup = FOLDER / f"{name}.jsonl.gz"
    with gzip.open(backup) as lines:
        made_at = datetime.fromisoformat(json.loads(next(lines))["made_at"])
    site = EmbeddedSite(restore=backup, wrong_time=True)
    site.set_time(made_at.timestamp() + 60 - time.time())
    return start(site), json.loads((FOLDER / f"{name}.json").read_text())


def standings(answer):
    return [[row["username"], row["points"], row["played"]] for row in answer.json()["standings"]]


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("site-*.json")))
def test_an_old_site_migrates_agrees_with_its_log_and_plays_on(start, name):
    site, expected = restored(start, name)
    assert f"Matches replayed: {expected['matches']}." in site.taproom("rebuild", "--check").stdout

    player = site.player(expected["token"])
    ratings = player.get("players/demo-stout/").json()["ratings"]
    assert {game: ratings[game]["rating"] for game in expected["ratings"]} == expected["ratings"]
    analysis = f"matches/{expected['analysed']}/analysis/"
    if name in OLDER_ANALYSES:
        assert player.get(analysis).json()["status"] == "none"
        player.post(analysis)
        wait_until(lambda: player.get(analysis).json()["status"] != "working")
    assert player.get(analysis).json()["status"] == "done"
    for match_id in expected["live"]:
        assert play_to_the_end(player.socket(match_id))["status"] == "finished"
        assert player.get(f"matches/{match_id}/check/").json()["ok"]
        entropy = player.get(f"matches/{match_id}/record/").json().get("entropy") or []
        assert any(entropy) == ("entropy" in expected)
        assert entropy == expected.get("entropy", entropy)
    assert player.get("mixes/").json()["results"] == expected.get("mixes", [])


def test_an_old_sites_club_night_slow_match_inbox_and_puzzles_carry_on(start):
    site, expected = restored(start, "site-3")
    player = site.player(expected["token"])
    browser = site.player().get("me/", {"Cookie": f"sessionid={expected['session']}"})
    assert browser.json()["username"] == "golden-stout"

    club = player.get(f"clubs/{expected['club']['id']}/")
    assert (club.json()["name"], standings(club)) == (expected["club"]["name"], expected["club"]["standings"])
    inbox = player.get("notifications/").json()["results"]
    assert sorted([each["kind"], each["match"]] for each in inbox) == expected["notifications"]
    for puzzle, correct in expected["puzzles"].items():
        assert player.get(f"puzzles/{puzzle}/answer/").json()["verdict"]["correct"] == correct

    night = f"nights/{expected['night']['id']}/"
    assert standings(player.get(night)) == expected["night"]["standings"]
    assert player.post(f"{night}next/", round=2).json()["round"] == 2

    slow, opponent = expected["slow"]["id"], site.player(expected["slow"]["opponent"])
    assert play_to_the_end(player.socket(slow), opponent.socket(slow))["status"] == "finished"
    wait_until(lambda: player.get(f"matches/{slow}/check/").json()["ok"])


def test_an_old_sites_scorecards_and_shared_phone_carry_on(start):
    site, expected = restored(start, "site-4")
    player = site.player(expected["token"])
    for card, facts in expected["scorecards"].items():
        assert player.get(f"scorecards/{card}/").json().items() >= facts.items()
    assert standings(player.get(f"clubs/{expected['club']['id']}/")) == expected["club"]["standings"]

    entered = player.post(f"scorecards/{expected['unfinished']}/entries/", seq=2, keep=[1, 1])
    assert entered.json()["scores"] == [350, 200, 0]
    match = f"matches/{expected['shared_phone']}/"
    [seat] = player.get(match).json()["to_act"]
    own = player.get(f"{match}?seat={seat}").json()
    assert (own["deadline"], bool(own["legal"])) == (None, True)


def test_a_club_whose_owner_was_erased_gets_a_new_one(start, tmp_path):
    """Two deletions at once could leave a club like this."""
    header, *lines = map(json.loads, gzip.decompress((FOLDER / "site-3.jsonl.gz").read_bytes()).splitlines())
    club = json.loads((FOLDER / "site-3.json").read_text())["club"]["id"]
    tables = contents((FOLDER / "site-3.jsonl.gz").read_bytes())
    [owner] = (row["owner_id"] for row in tables["nights.club"] if row["key"] == club)
    for line in list(lines):
        if isinstance(line, dict):
            model, columns = line["model"], line["columns"]
        elif model == "accounts.user" and line[columns.index("id")] == owner:
            line[columns.index("deleted_at")] = header["made_at"]
        elif model == "nights.member" and line[columns.index("user_id")] == owner:
            lines.remove(line)
    (tmp_path / "broken").write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *lines])).encode()))
    shown = start(EmbeddedSite(restore=tmp_path / "broken")).player().get(f"clubs/{club}/").json()
    assert shown["owner"] == shown["members"][0]
