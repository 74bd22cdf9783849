"""The `taproom` command, which `manage.py` also runs."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import OperationalError

# These need no site, so they load no settings: no data folder, no database.
OFFLINE_COMMANDS = {"referee": "games.matches", "verify": "games.matches", "bot_benchmark": "games.matches"}


def main() -> None:
    argv = ["taproom", *sys.argv[1:]]
    if len(argv) > 1 and argv[1] in OFFLINE_COMMANDS:
        load_command_class(OFFLINE_COMMANDS[argv[1]], argv[1]).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Taproom cannot start: {error}")
    try:
        execute_from_command_line(argv)
    except OperationalError as error:
        if "--traceback" in argv:
            raise
        sys.exit(f"Cannot use the database: {error}")
