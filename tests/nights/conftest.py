from tests.moderation.conftest import landlord, moderator

__all__ = ["landlord", "moderator"]
