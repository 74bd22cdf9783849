import pytest
from django.core.cache import cache
from django.utils import translation

from tests.support.cast import person

pytest_plugins = ["tests.support.fixtures", "tests.support.selection", "tests.support.sockets"]


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def host(db):
    return person("host")


@pytest.fixture
def visitor(db):
    return person("visitor")


@pytest.fixture
def stranger(db):
    return person("stranger")
