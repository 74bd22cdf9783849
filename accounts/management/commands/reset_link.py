from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.auth import recovery
from accounts.models import User
from config.refusal import Refusal


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password. It works once, for a day."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--remove-second-factor", action="store_true", help="for a lost phone")

    def handle(self, *, name: str, remove_second_factor: bool, **options: Any) -> None:
        user = User.objects.named(name).first()
        if user is None:
            raise CommandError(f"There is no account called {name!r}.")
        try:
            self.stdout.write(recovery.reset_link(None, user))
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        if remove_second_factor:
            recovery.remove_second_factor(user)
