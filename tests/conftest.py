from random import Random
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.utils import timezone, translation

from tests.support.cast import person

pytest_plugins = ["tests.support.fixtures", "tests.support.selection", "tests.support.sockets"]


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_deals_each_run(request, monkeypatch):
    """Otherwise six alike would now and then end a test's match early, or a night's draw make a rare tie."""
    rng = Random(request.node.nodeid)
    seeds = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    for module in ("seating", "night_tables"):
        monkeypatch.setattr(f"games.matches.setup.{module}.secrets", seeds)
    draws = SimpleNamespace(randbits=Random(request.node.nodeid).getrandbits)
    monkeypatch.setattr("games.nights.night.rounds.secrets", draws)


@pytest.fixture(autouse=True)
def _user_handlers_need_no_commit(monkeypatch):
    """Most tests run in a transaction that is never committed, and the handlers would wait for ever."""

    def on_commit(run):
        in_a_test = any(getattr(block, "_from_testcase", False) for block in connection.atomic_blocks)
        return run() if in_a_test else transaction.on_commit(run)

    monkeypatch.setattr("accounts.user_events.transaction", SimpleNamespace(on_commit=on_commit))


@pytest.fixture
def host(db):
    return person("host")


@pytest.fixture
def visitor(db):
    return person("visitor")


@pytest.fixture
def stranger(db):
    return person("stranger")


@pytest.fixture
def time_machine(time_machine):
    """Already travelling, so that a test can simply `shift`."""
    time_machine.move_to(timezone.now())
    return time_machine
