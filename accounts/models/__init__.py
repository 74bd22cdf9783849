"""The models for users and for what belongs to an account."""

from accounts.models.block import Block
from accounts.models.dismissal import Dismissal
from accounts.models.follow import Follow
from accounts.models.guest_link import GuestLink
from accounts.models.sanction import Sanction
from accounts.models.submission import Submission
from accounts.models.token import Token
from accounts.models.user import User
from accounts.models.user_event import UserEvent

__all__ = [
    "Block",
    "Dismissal",
    "Follow",
    "GuestLink",
    "Sanction",
    "Submission",
    "Token",
    "User",
    "UserEvent",
]
