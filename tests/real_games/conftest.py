from tests.friends.conftest import friends, landlord, moderator

__all__ = ["friends", "landlord", "moderator"]
