from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from accounts.auth.tokens import issue_token
from accounts.models import User
from accounts.models.user import NAME_SHAPE
from config.db.connections import migrate


class Command(BaseCommand):
    help = "Print a new API token for an account, and nothing else."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create", action="store_true", help="make the account, if there is none")
        parser.add_argument("--bot", action="store_true", help="a program plays the account")

    def handle(self, *, name: str, create: bool, bot: bool, **options: Any) -> None:
        migrate()
        user = User.objects.named(name).first()
        if user is None and not create:
            raise CommandError(f"There is no account called {name!r}. Add --create to make it.")
        user = user or _create(name, bot)
        if not user.can_sign_in:
            raise CommandError(f"{user} is a demo account or a closed one, so nobody may act as it.")
        if bot and not user.is_bot:
            raise CommandError(f"{user} is a person's account. Make a new one for the bot.")
        self.stdout.write(issue_token(user, "From the command line"))


def _create(name: str, bot: bool) -> User:
    """Create the account. The host may use names that the sign-up form reserves for staff and bots."""
    try:
        NAME_SHAPE(name)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None
    return User.objects.create_user(name, is_bot=bot)
