from tests.moderation.conftest import landlord, match_id, moderator

__all__ = ["landlord", "match_id", "moderator"]
