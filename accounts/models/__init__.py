from accounts.models.block import Block
from accounts.models.dismissal import Dismissal
from accounts.models.sanction import Sanction
from accounts.models.submission import Submission
from accounts.models.token import Token
from accounts.models.user import User

__all__ = ["Block", "Dismissal", "Sanction", "Submission", "Token", "User"]
