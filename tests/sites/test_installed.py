"""Installed afresh from the registries: as a package, on the oldest versions allowed, and from the lock."""

import os
import subprocess
import sys

import pytest

from tests.sites.back_pressure import check_back_pressure
from tests.support.players import play_to_the_end
from tests.support.processes import ROOT
from tests.support.sites import TAPROOM, EmbeddedSite, ProductionSite

pytestmark = pytest.mark.install


UV = (sys.executable, "-m", "uv", "--quiet")


def run(*command, **variables):
    subprocess.run(list(map(str, command)), check=True, env=os.environ | variables)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_taproom_serves_a_match(tmp_path, start, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, package = [tmp_path / "venv/bin/python", "-m", "pip", "--quiet"], f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, package)
        [package] = tmp_path.glob("*.whl")
    run(*pip, "install", "--no-compile", package)

    site = start(EmbeddedSite(taproom=[tmp_path / "venv/bin/taproom"]))
    assert list(tmp_path.glob("venv/**/playouts/__pycache__/*.nbc")), "the first hint would wait for Numba"
    play_and_look_around(site)

    site.web.restart()
    assert site.output.count("Compiling the bots") == 1


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    """The `taproom` command, on the lowest version of each dependency."""
    python = tmp_path_factory.mktemp("oldest") / "bin/python"
    run(*UV, "venv", "--python", sys.executable, python.parents[1])
    run(
        *UV,
        "pip",
        "install",
        "--python",
        python,
        "--resolution",
        "lowest-direct",
        "-r",
        ROOT / "pyproject.toml",
    )
    run(python, "-m", "games.rules.bots", PYTHONPATH=str(ROOT), NUMBA_CACHE_DIR=str(compiled_by(python)))
    return [python, *TAPROOM[1:]]


def compiled_by(python):
    """Two versions of Numba that shared the checkout's folder would keep replacing each other's code."""
    return python.parents[1] / "compiled"


@pytest.mark.xdist_group("oldest")
@pytest.mark.parametrize("kind", [EmbeddedSite, ProductionSite])
def test_the_oldest_versions_allowed_serve_a_match(start, oldest, kind):
    checkout = {"PYTHONPATH": ROOT, "NUMBA_CACHE_DIR": compiled_by(oldest[0])}  # Celery has no manage.py
    site = start(kind(taproom=oldest, TAPROOM_METRICS_TOKEN="figures", **checkout))
    site.taproom("check", "--fail-level", "WARNING")
    play_and_look_around(site)
    check_back_pressure(site)
    assert "taproom_working" in site.player("figures").get("/metrics").text

    browser, password = site.player(), "a pint of the usual"
    browser.send_form("/accounts/signup/", username="regular", password1=password, password2=password)
    assert browser.get("/accounts/2fa/totp/activate/").status_code == 200
    assert "Traceback" not in site.output


@pytest.mark.parametrize("platform", ["apple-darwin", "manylinux_2_28"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_the_lock_needs_no_compiler(tmp_path, processor, platform):
    for minor in range(11, 16):
        target = ["--python-platform", f"{processor}-{platform}", "--python-version", f"3.{minor}"]
        wheels = ["--dry-run", "--no-deps", "--only-binary", ":all:", "--target", tmp_path]
        wheels += ["--no-binary", "http-ece"]  # it has no wheel, and is pure Python
        run(
            *UV,
            "pip",
            "install",
            *target,
            *wheels,
            "-r",
            ROOT / "requirements/run.txt",
            MACOSX_DEPLOYMENT_TARGET="14.0",
        )


def play_and_look_around(site):
    player = site.guest()
    for game in ("shithead", "mia", "tenthousand"):
        match_id = player.open_table(game, ["me", "bot:medium"])["id"]
        socket = player.socket(match_id)
        if socket.my_turn()["prompt"] is not None:
            hint = player.post(f"matches/{match_id}/hint/")
            assert hint.json().get("choices"), hint.text  # from the shipped tables
        assert play_to_the_end(socket)["status"] == "finished"
    pages = ["/", f"/m/{match_id}/replay/", "/rules/mia/", "/leaderboard/", "/accounts/login/", "docs/"]
    pages += ["/pages/privacy/", "/robots.txt", "/static/previews/site.jpg"]
    for path in [*pages, *(f"/static/bundle/{name}" for name in ("admin.js", "admin.css", "art.svg"))]:
        assert player.get(path).status_code == 200, path
