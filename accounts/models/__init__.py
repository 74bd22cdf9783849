from accounts.models.block import Block
from accounts.models.sanction import Sanction
from accounts.models.token import Token
from accounts.models.user import User

__all__ = ["Block", "Sanction", "Token", "User"]
