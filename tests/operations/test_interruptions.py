"""Ctrl-C and SIGTERM, in the middle of commands that change things."""

import signal
import subprocess
import sys

import pytest

from tests.support.processes import PATIENCE, ROOT
from tests.support.services import Redis
from tests.support.sites import Site

GOLDEN = ROOT / "tests/golden/site-1.jsonl.gz"

# The real command, which signals itself at the nth call of some function.
SIGNALLED = """
import os, sys
from pkgutil import resolve_name
import django
from config import cli

owner, name, calls, number = sys.argv[1:5]
del sys.argv[1:5]
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
real, left = getattr(resolve_name(owner), name), [int(calls)]

def signalling(*arguments, **options):
    left[0] -= 1
    if left[0] == 0:
        os.kill(os.getpid(), int(number))
    return real(*arguments, **options)

setattr(resolve_name(owner), name, signalling)
cli.main()
"""
NOTING_A_MIGRATION = ("django.db.migrations.executor:MigrationExecutor", "record_migration")
FILLING_A_TABLE = ("games.operations.backups.restoring", "_insert")
LAST_STEP = ("games.operations.backups.live_matches", "assume_played_on")


def interrupt(site, function, call, number, *arguments):
    command = [sys.executable, "-c", SIGNALLED, *function, call, int(number), *arguments]
    done = subprocess.run(
        list(map(str, command)), env=site.env, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE
    )
    assert (done.returncode, done.stderr) == (128 + number, "Interrupted.\n")


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
def site(request, start):
    services = {}
    if request.param == "postgresql":
        database = request.getfixturevalue("postgres").create_database()
        services = {"DATABASE_URL": database, "REDIS_URL": start(Redis()).url}
    return start(Site(**services))


def tables_of(site):
    return site.python("from django.db import connection; result = connection.introspection.table_names()")


@pytest.mark.long
@pytest.mark.parametrize("command", [["migrate"], ["serve", "--port", 0]], ids=["migrate", "serve"])
def test_an_interrupted_migration_carries_on_next_time(site, command):
    interrupt(site, NOTING_A_MIGRATION, 3, signal.SIGINT, *command)
    site.taproom("migrate")


@pytest.mark.long
def test_an_interrupted_restore_leaves_no_tables_and_can_be_run_again(site):
    for function, call in ((NOTING_A_MIGRATION, 3), (FILLING_A_TABLE, 9), (LAST_STEP, 1)):
        interrupt(site, function, call, signal.SIGTERM, "restore", GOLDEN)
        assert tables_of(site) == []
    site.taproom("restore", GOLDEN)


@pytest.mark.long
def test_an_interrupted_backup_leaves_no_file(site, tmp_path):
    site.migrated()
    for number in (signal.SIGINT, signal.SIGTERM):
        listing = ("games.operations.backups.schema", "stored_fields")
        interrupt(site, listing, 5, number, "backup", tmp_path / "site.gz")
        assert list(tmp_path.iterdir()) == []
