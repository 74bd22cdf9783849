import pytest

from tests.support.cast import browser_for, person


@pytest.fixture
def landlord(db):
    """A superuser's browser."""
    return browser_for(person("landlord", is_staff=True, is_superuser=True))
