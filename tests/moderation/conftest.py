import pytest

from tests.support.cast import person, start_match
from tests.support.moderation import appointed


@pytest.fixture
def moderator(db):
    return appointed("bouncer")


@pytest.fixture
def landlord(db):
    return person("landlord", is_staff=True, is_superuser=True)


@pytest.fixture
def match_id(host, visitor):
    return start_match(host, visitor).header.id
