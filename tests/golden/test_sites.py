"""Whole sites as earlier releases stored them. If one fails, fix the code or add a migration."""

import json
from pathlib import Path

import pytest

from tests.support.players import play_to_the_end
from tests.support.sites import EmbeddedSite, Site


class _WithFreshAnalyses(Site):
    def _start(self):
        """A site forgets old analyses as it starts, and these files only get older."""
        super()._start()
        self.python("""
            from config import clock
            from games.analysis.models import Analysis
            Analysis.objects.update(worked_at=clock.now())
        """)


class OldSite(EmbeddedSite, _WithFreshAnalyses):
    pass


@pytest.mark.long
@pytest.mark.parametrize(
    "facts", sorted(Path(__file__).parent.glob("site-*.json")), ids=lambda path: path.stem
)
def test_an_old_site_migrates_agrees_with_its_log_and_plays_on(start, facts):
    expected = json.loads(facts.read_text())
    site = start(OldSite(restore=facts.with_suffix(".jsonl.gz")))
    assert f"Matches replayed: {expected['matches']}." in site.taproom("rebuild", "--check").stdout

    player = site.player(expected["token"])
    ratings = player.get("players/demo-stout/").json()["ratings"]
    assert {game: ratings[game]["rating"] for game in expected["ratings"]} == expected["ratings"]
    assert player.get(f"matches/{expected['analysed']}/analysis/").json()["status"] == "done"
    for match_id in expected["live"]:
        assert play_to_the_end(player.socket(match_id))["status"] == "finished"
        assert player.get(f"matches/{match_id}/check/").json()["ok"]
        assert player.get(f"matches/{match_id}/record/").json().get("entropy") == expected.get("entropy")
    assert player.get("mixes/").json()["results"] == expected.get("mixes", [])
