"""Each fault once. `python -m tests.faults` is the long run."""

import pytest

from tests.faults import faults, harness
from tests.faults.audit import audit
from tests.faults.ledger import Move, Witness, digest
from tests.support.cast import play_on, start_match
from tests.support.sites import EmbeddedSite, ProductionSite

# The clock and the wait for the home page are long, since other tests may starve these of the processor.
SHORT = {"lengths": (0.5,), "clock": 60, "tables": 3, "pause": 0.05, "home_page_within": 20}


@pytest.mark.long
@pytest.mark.parametrize(
    ("site", "chosen"),
    [(ProductionSite, faults.PRODUCTION), (EmbeddedSite, faults.EMBEDDED)],
    ids=["production", "embedded"],
)
def test_nothing_is_lost_under_faults(start, site, chosen):
    running = start(site(wrong_time=True, **faults.mail_variables()))
    report = harness.run(running, harness.Plan(chosen, len(chosen), **SHORT))
    assert report.problems == []
    assert len(report.recoveries) == len(chosen)
    assert "silence the mail server" in report.silences
    assert report.counts["acknowledged moves"] > 10
    assert report.counts["ranked matches"] > 0


def test_the_audit_notices_a_lost_move_a_false_frame_and_an_unfinished_match(host, visitor):
    finished = play_on(start_match(host, visitor, game="mia"))
    lost = Witness(finished.header.id, 0, {10_000: Move({"type": "roll"}, True)}, {1: digest({})})
    problems = "\n".join(audit([lost, Witness(start_match(host, visitor).header.id)])["problems"])
    for complaint in ("the log has []", "not in the log", "left behind", "did not finish"):
        assert complaint in problems
