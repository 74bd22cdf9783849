from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.clocks import heartbeats, outages


@pytest.fixture
def wait(monkeypatch):
    """Stop the time, and move it on by some seconds with each call."""
    now, steady = [timezone.now()], [0]
    monkeypatch.setattr(heartbeats, "monotonic", lambda: steady[0])
    monkeypatch.setattr(outages, "monotonic", lambda: steady[0])
    monkeypatch.setattr(outages, "_time_jumps", outages._TimeJumpDetector())
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(seconds):
        now[0] += timedelta(seconds=seconds)
        steady[0] += max(0, seconds)

    return wait
