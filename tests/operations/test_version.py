import re

from config import __version__
from tests.support.cast import browser_for
from tests.support.moderation import appointed
from tests.support.processes import ROOT
from tests.support.sites import Site


def test_the_command_the_admin_and_the_changelog_give_the_same_version(db):
    with Site(TAPROOM_URL="not even a setting that would start") as site:
        assert site.taproom("--version").stdout == f"Taproom {__version__}\n"
    assert f"Version {__version__}" in browser_for(appointed("bouncer")).get("/admin/").text
    assert re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == __version__
