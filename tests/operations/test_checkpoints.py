"""No checkpoint meets a commit, which could corrupt the database, and the write-ahead log stays small."""

import os
import sqlite3
from contextlib import closing

import pytest
from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created

from games.operations.checkpoints import checkpoint
from tests.support.processes import wait_until
from tests.support.sites import EmbeddedSite, Site

WRITE_A_LOT = """
import os, time
from django.db import connection
with connection.cursor() as cursor:
    result = {"automatic": cursor.execute("PRAGMA wal_autocheckpoint").fetchone()[0]}
    cursor.execute("CREATE TABLE ballast (bytes)")
    cursor.execute("INSERT INTO ballast VALUES (randomblob(40000000))")
    log = f"{connection.settings_dict['NAME']}-wal"
    result["grew_to"] = os.path.getsize(log)
    while os.path.getsize(log) >= result["grew_to"]:
        cursor.execute("INSERT INTO ballast VALUES (1)")
        time.sleep(0.05)
"""


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite.")
def test_nobody_can_commit_during_a_checkpoint(django_db_setup, django_db_blocker):
    refusals = []

    def try_to_write(execute, sql, *details):
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as rival:
            try:
                rival.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append((sql, str(error)))
        return execute(sql, *details)

    def watch(connection, **signal):
        connection.execute_wrappers.append(try_to_write)

    with django_db_blocker.unblock():
        connection.ensure_connection()
        connection_created.connect(watch)
        try:
            checkpoint()
        finally:
            connection_created.disconnect(watch)
    assert ("PRAGMA wal_checkpoint(PASSIVE)", "database is locked") in refusals


@pytest.mark.long
def test_a_command_with_no_server_beside_it_cuts_its_own_log_back_and_leaves_none():
    with Site() as site:
        seen = site.migrated().python(WRITE_A_LOT)
        assert seen["automatic"] == 0
        assert seen["grew_to"] > 2 * settings.TAPROOM_WAL_BYTES
        assert not (site.folder / "data/taproom.sqlite3-wal").exists()


@pytest.mark.long
def test_the_log_shrinks_after_a_slow_reader_has_let_it_grow(start):
    site = start(EmbeddedSite())
    log = site.folder / "data/taproom.sqlite3-wal"
    with closing(sqlite3.connect(site.folder / "data/taproom.sqlite3")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM matches_match").fetchall()
        site.python("""
            from django.db import connection
            connection.cursor().execute("CREATE TABLE ballast AS SELECT randomblob(40000000)")
        """)
        assert site.guest().open_table()
        assert log.stat().st_size > 2 * settings.TAPROOM_WAL_BYTES
    wait_until(lambda: log.stat().st_size <= settings.TAPROOM_WAL_BYTES, "the log to shrink")


@pytest.mark.long
def test_sqlites_own_shell_is_told_not_to_checkpoint(tmp_path):
    shell = tmp_path / "sqlite3"
    shell.write_text('#!/bin/sh\necho "$@"')
    shell.chmod(0o755)
    with Site(PATH=f"{tmp_path}:{os.environ['PATH']}") as site:
        said = site.taproom("dbshell", "--", "SELECT 1").stdout
    assert said.endswith("taproom.sqlite3 -cmd PRAGMA wal_autocheckpoint=0 SELECT 1\n")
