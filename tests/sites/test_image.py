"""The Docker image, built from the Dockerfile and run as the manual's one-container recipe runs it."""

import shutil
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from config import __version__
from tests.sites.test_installed import play_and_look_around
from tests.support.fixtures import need
from tests.support.images import Buildah, find_buildah
from tests.support.players import play_to_the_end
from tests.support.processes import wait_until
from tests.support.sites import Site, Web

pytestmark = pytest.mark.image


@pytest.fixture
def buildah():
    need(find_buildah)
    folder = Path(tempfile.mkdtemp(prefix="taproom-image-"))
    yield Buildah(folder)
    shutil.rmtree(folder)


def test_the_image_plays_as_its_own_user_and_its_volume_outlives_the_container(buildah):
    config, first = buildah.build(), buildah.new_container()
    [data] = config["Volumes"]
    volume = buildah.new_volume(first, data)
    run = ["run", "--isolation=chroot", f"--volume={volume}:{data}", "--env=TAPROOM_BOT_DELAY=0"]

    @contextmanager
    def serving(container):
        """The image's own command, though only on loopback. The container is removed afterwards."""
        with Site() as site:
            web = site._add(Web, [*buildah.command, *run, container, *config["Cmd"]], "container")
            site.webs = [web.start()]
            server = next(each for each in psutil.Process(web.pid).children(True) if each.name() == "taproom")
            assert server.uids().effective == volume.stat().st_uid != 0
            assert (volume / "taproom.sqlite3").exists()
            try:
                yield site
            finally:
                server.send_signal(signal.SIGTERM)
                wait_until(lambda: not web.running, "the server to stop")
            assert "Traceback" not in site.output
            assert "Compiling the bots" not in site.output
        buildah("rm", container)

    with serving(first) as site:
        play_and_look_around(site)
        player = site.guest()
        finished = play_to_the_end(player.socket(player.open_table("mia")["id"]))["id"]
        record = player.get(f"matches/{finished}/record/").json()
        unfinished = player.open_table("shithead", clock=3600)["id"]
        assert buildah(*run, first, "taproom", "--version") == f"Taproom {__version__}"

    with serving(buildah.new_container()) as site:
        returned = site.player(player.token)
        assert returned.get(f"matches/{finished}/record/").json() == record
        assert play_to_the_end(returned.socket(unfinished))["status"] == "finished"
