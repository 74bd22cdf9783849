import pytest

from tests.moderation.conftest import landlord, moderator
from tests.support.cast import person

__all__ = ["landlord", "moderator"]


@pytest.fixture
def friends(db):
    return [person(name) for name in ("ann", "ben", "cat", "dev")]
