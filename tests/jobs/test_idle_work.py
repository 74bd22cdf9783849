import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.jobs.schedule import PERIODIC_TASKS

# Each has a row for every unfinished match, and slow ones are plentiful.
LARGE = ("matches_match", "matches_seat", "matches_step", "matches_notificationcheck")


@pytest.mark.django_db
def test_no_frequent_task_reads_every_unfinished_match():
    frequent = [task for task in PERIODIC_TASKS.values() if task.seconds < 10]
    for task in frequent:
        task.run()  # a process's first look for future times is a long one
    with CaptureQueriesContext(connection) as queries:
        for task in frequent:
            task.run()
    assert queries
    with connection.cursor() as cursor:
        explain, scan = "EXPLAIN QUERY PLAN", "SCAN"
        if connection.vendor == "postgresql":
            explain, scan = "EXPLAIN", "Seq Scan on"
            cursor.execute("SET LOCAL enable_seqscan = off")  # or empty tables would be scanned
        for sql in (query["sql"] for query in queries if query["sql"].startswith("SELECT")):
            cursor.execute(f"{explain} {sql}")
            plan = str(cursor.fetchall())
            assert not [table for table in LARGE if f"{scan} {table}" in plan], sql
