"""People use every feature at once, at random. TAPROOM_TEST_STORIES=FIRST-LAST runs longer stories."""

import logging
import os
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from tests.crossings.properties import Watcher
from tests.crossings.pub import UNANNOUNCED, Pub

ASKED = os.environ.get("TAPROOM_TEST_STORIES")
FIRST, LAST = map(int, (ASKED or "1-2").split("-"))
STEPS = 600 if ASKED else 120


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_nobody_is_left_out_banned_or_misled(seed, settings, time_machine, monkeypatch, caplog):
    settings.TAPROOM_RATE_LIMITS = False
    time_machine.move_to("2030-01-01T20:00:00Z", tick=False)
    # The site's own chances are seeded too, so that a story can be told again.
    chance = Random(seed)
    ids = SimpleNamespace(choice=chance.choice, token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("games.matches.models.secrets", ids)
    for module in ("games.nights.night.rounds", "games.jobs.wake_ups"):
        monkeypatch.setattr(f"{module}.secrets", SimpleNamespace(randbits=chance.getrandbits))

    pub, done = Pub(seed, time_machine), Counter()
    watcher = Watcher(pub)
    try:
        while done.total() < STEPS:
            if name := pub.step():
                done[name] += 1
                watcher.check(name)
                if name in UNANNOUNCED or pub.rng.random() < 0.3:
                    pub.background()
                    watcher.check("background")
                time_machine.shift(0.01)
                # Handlers and timers log what they catch.
                assert not [each for each in caplog.records if each.levelno >= logging.ERROR]
    finally:
        print(*pub.diary[-60:], sep="\n")
