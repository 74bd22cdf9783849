"""A sentence that spells out a figure cannot follow its constant, so a change to one must fail here."""

import pytest

from accounts.models.user import MAX_NAME
from games.engine.referee import ACTION_CAP
from games.rules.shithead.model import STALEMATE_ACTIONS
from games.rules.tenthousand.options import MINIMUM_BANK
from tooling.catalogues import SOURCES


@pytest.mark.parametrize(
    "words",
    [
        f"The match reached {ACTION_CAP:,} actions",
        f"Stalemate: {STALEMATE_ACTIONS} moves",
        f"You need {MINIMUM_BANK} to get on the table.",
        f"A name is 2 to {MAX_NAME} letters",
    ],
)
def test_the_words_give_the_real_figure(words):
    assert words in (SOURCES / "de.po").read_text("utf-8")
