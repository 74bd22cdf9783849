import pytest

from tests.moderation.conftest import landlord, moderator  # noqa: F401
from tests.notifications.conftest import ask_for_mail  # noqa: F401

pytest.register_assert_rewrite("tests.crossings.properties", "tests.crossings.pub")
