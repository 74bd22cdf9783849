from accounts.models.token import Token
from accounts.models.user import User

__all__ = ["Token", "User"]
