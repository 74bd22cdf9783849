"""A friends' table keeps the styles of every game and pad that it has shown, so they must not clash."""

import re

import pytest

from games.rules import all_games
from tests.support.processes import ROOT


def classes_styled_in(*sheets):
    """Return the classes that start a top-level selector, and so apply anywhere on the page."""
    return {name for sheet in sheets for name in re.findall(r"^\.([\w-]+)", sheet.read_text(), re.MULTILINE)}


@pytest.mark.parametrize("key", all_games())
def test_a_games_pad_and_its_table_style_different_classes(key):
    folder = ROOT / "frontend" / "src" / "games" / key
    pad = set(folder.glob("pad.css"))
    table = set(folder.glob("*.css")) - pad
    assert classes_styled_in(*pad) & classes_styled_in(*table) == set()
