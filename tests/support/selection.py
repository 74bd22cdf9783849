"""Which tests run on PostgreSQL, which share a worker, and the rule that CI skips nothing."""

import os

import pytest

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


@pytest.hookimpl(tryfirst=True)  # xdist reads its groups in the same hook
def pytest_collection_modifyitems(config, items):
    # Each worker would start a site and a browser, which only the long tests repay.
    for item in items:
        if {"browse", "embedded_site"}.intersection(item.fixturenames) and not item.get_closest_marker(
            "long"
        ):
            item.add_marker(pytest.mark.xdist_group("embedded"))
    # The tests without a database would only repeat the run on SQLite.
    if os.environ.get("TAPROOM_TEST_DATABASE") == "postgresql":
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def _uses_database(item):
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skips_in_ci((yield))


def _fail_skips_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI runs every test. {report.longrepr[2]}"
    return report
