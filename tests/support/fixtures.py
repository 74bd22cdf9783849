"""Fixtures for real parts. Without the program that one needs, its tests are skipped."""

from contextlib import ExitStack

import pytest

from tests.support.services import Missing, Postgres, find_chromium, find_postgres, find_redis
from tests.support.sites import EmbeddedSite, ProductionSite
from tests.support.stand_ins import MailServer, PushService


def need(find):
    try:
        return find()
    except Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def chromium_path():
    return need(find_chromium)


@pytest.fixture(scope="session")
def postgres():
    need(find_postgres)
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def embedded_site():
    """One site for the whole run, because starting one takes seconds. Do not stop it."""
    with EmbeddedSite() as site:
        yield site


@pytest.fixture(scope="session")
def production_site(postgres):
    """One site, with two web processes, for the whole run. Do not stop any part of it."""
    need(find_redis)
    with ProductionSite(postgres=postgres) as site:
        yield site


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture
def start():
    """`start(EmbeddedSite(...))` gives a test a site of its own, whose logs are shown if the test fails."""
    with ExitStack() as stack:

        def enter(site):
            try:
                stack.enter_context(site)
            except Missing as missing:
                pytest.skip(str(missing))
            stack.callback(lambda: print(site.output))
            return site

        yield enter


@pytest.fixture
def thinking_here(monkeypatch):
    """The coach thinks in this process, which saves starting another."""
    monkeypatch.setattr("games.analysis.hints.in_another_process", lambda question, *args: question(*args))
