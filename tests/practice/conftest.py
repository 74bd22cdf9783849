import pytest

from games.practice import supply


@pytest.fixture
def easy_dailies(monkeypatch):
    """Let a daily puzzle be an easy one, which is much quicker to find."""
    search = supply._search
    monkeypatch.setattr(
        supply,
        "_search",
        lambda game, wanted, address: search(game, wanted.replace("daily", "easy"), address),
    )
