"""The `taproom` command, which `manage.py` also runs."""

import gc
import os
import sys
from contextlib import nullcontext
from io import TextIOWrapper

from config import __version__
from config.process.interruptions import exit_on_interrupt

# These commands load no settings, so they need no data folder and no database.
OFFLINE_COMMANDS = {"referee": "games.matches", "verify": "games.matches", "bot_benchmark": "games.matches"}
# In these commands, Ctrl-C only clears the line.
INTERACTIVE_COMMANDS = (["shell"], ["dbshell"])


def main() -> None:
    gc.set_threshold(20_000)  # at the default, garbage collection takes a fifth of the time to start
    argv = ["taproom", *sys.argv[1:]]
    if argv[1:] in (["--version"], ["version"]):  # Django would print its own version
        print(f"Taproom {__version__}")
        return
    if isinstance(sys.stdout, TextIOWrapper):  # a message may quote what the terminal cannot show
        sys.stdout.reconfigure(errors="backslashreplace")
    with nullcontext() if argv[1:2] in INTERACTIVE_COMMANDS else exit_on_interrupt():
        _run(argv)


def _run(argv: list[str]) -> None:
    # Django is imported here, after Ctrl-C is handled, because importing it takes a while.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, load_command_class
    from django.db import NotSupportedError, OperationalError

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
    except (OperationalError, NotSupportedError) as error:  # the second says that PostgreSQL is too old
        if "--traceback" in argv:
            raise
        sys.exit(f"Cannot use the database: {error}")
