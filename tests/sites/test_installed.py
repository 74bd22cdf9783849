"""Installed outside the checkout, with nothing but the package."""

import subprocess
import sys

import pytest

from tests.support.players import play_to_the_end
from tests.support.processes import ROOT
from tests.support.sites import EmbeddedSite

pytestmark = pytest.mark.install


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_taproom_serves_a_match(tmp_path, start, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, package = [tmp_path / "venv/bin/python", "-m", "pip", "--quiet"], f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, package)
        [package] = tmp_path.glob("*.whl")
    run(*pip, "install", "--no-compile", package)

    site = start(EmbeddedSite(taproom=[tmp_path / "venv/bin/taproom"]))
    player = site.guest()
    for game in ("shithead", "mia", "tenthousand"):
        match_id = player.open_table(game, ["me", "bot:medium"])["id"]
        socket = player.socket(match_id)
        if socket.my_turn()["prompt"] is not None:
            assert player.post(f"matches/{match_id}/hint/").json()["choices"]  # from the shipped tables
        assert play_to_the_end(socket)["status"] == "finished"
    pages = ["/", f"/m/{match_id}/replay/", "/rules/mia/", "/leaderboard/", "/accounts/login/", "docs/"]
    for path in [*pages, *(f"/static/bundle/{name}" for name in ("app.js", "admin.css", "art.svg"))]:
        assert player.get(path).status_code == 200, path
