"""The tick and its wake-ups, run by hand."""

from types import SimpleNamespace

from config import clock
from games.jobs.tick import CLAIMS_PER_TICK, tick
from games.jobs.wake_ups import Claim, wake
from games.matches.models import Match, WakeFor


def claim_due(heard_until, purposes=WakeFor):
    """What one tick claims. Nothing is woken."""
    claims = []
    workers = SimpleNamespace(
        capacity=lambda each: CLAIMS_PER_TICK * (each in purposes), submit=claims.append
    )
    tick(workers, heard_until)
    return claims


def wake_now(match_id, purpose=WakeFor.CLOCK, due_by=None, **options):
    wake(Claim(match_id, Match.objects.get(pk=match_id).seq, purpose, due_by or clock.now()), **options)
