import pytest
from django.db import OperationalError
from django.utils import timezone

from games.jobs import wake_ups
from games.matches import uptime
from games.matches.models import Outage
from tests.support.cast import start_match


@pytest.fixture
def webs(db, settings, wait):
    """Two web processes and a ticking clock, just started."""
    settings.TAPROOM_EMBEDDED = False
    pulses = [uptime.Pulse(), uptime.Pulse()]
    for pulse in pulses:
        pulse.beat(3, 2)
    uptime.vouched_until()
    Outage.objects.all().delete()
    return pulses


def live_for(seconds, wait, pulses, ticking=True):
    for _ in range(seconds):
        wait(1)
        for pulse in pulses:
            pulse.beat(0, 0)
        if ticking:
            uptime.vouched_until()


def outages():
    return list(Outage.objects.values_list("cause", flat=True))


def test_a_healthy_site_has_no_outages(webs, wait):
    assert (uptime.health().web_processes, uptime.health().sockets) == (2, 6)
    live_for(20, wait, webs)
    assert (outages(), uptime.vouched_until(), uptime.health().clock_ok) == ([], timezone.now(), True)


def test_no_clock_runs_out_once_a_web_process_has_gone_quiet(webs, wait, host, visitor):
    start_match(host, visitor, clock=5)
    live_for(4, wait, webs)
    live_for(3, wait, webs[:1])
    assert wake_ups.claim_due(uptime.vouched_until()) == []
    live_for(10, wait, webs[:1])
    assert outages() == ["a server stopped"]
    assert uptime.vouched_until() == timezone.now()


def test_nothing_is_vouched_for_while_no_web_process_runs(webs, wait):
    live_for(10, wait, [])
    assert uptime.vouched_until() is None


def test_a_gap_in_the_ticks_is_an_outage(webs, wait):
    live_for(10, wait, webs, ticking=False)
    assert not uptime.health().clock_ok
    live_for(3, wait, webs)
    assert outages() == ["the clock stopped"]


def test_a_missed_heartbeat_is_an_outage_however_short(webs, monkeypatch):
    def fail(*beats):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(uptime, "_record", fail)
        with pytest.raises(OperationalError):
            webs[0].beat(0, 0)
    assert webs[0].vouches_until() is None
    webs[0].beat(0, 0)
    assert outages() == ["the database was away"]


def test_a_machine_that_slept_restarts_its_clocks(webs, wait):
    wait(3600)
    assert webs[0].vouches_until() is None
    webs[0].beat(0, 0)
    assert outages() == ["a server stalled"]
