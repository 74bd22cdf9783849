"""Makes a restored site's unfinished matches safe.

Another copy of the site may have finished those matches, which made their seeds and cards public.
"""

import secrets

from django.db import transaction

from games.engine.chance import SEED_BYTES
from games.matches import play
from games.matches.models import Match, Seat, Seed, Status, new_sitting
from games.notifications.models import Delivery


@transaction.atomic
def assume_played_on(*, abort: bool = False) -> None:
    """Unrate or abort the matches that are under way, and give the open tables new seeds."""
    live = Match.objects.filter(status=Status.PLAYING)
    live.update(restored=True, ranked=False)
    Delivery.objects.all().delete()  # the other copy has sent them
    # Nothing was dealt from an open table's seed, so replacing the seed is enough.
    for match_id in list(Match.objects.filter(status=Status.OPEN).values_list("pk", flat=True)):
        Seed.objects.filter(pk=match_id).update(hex=secrets.token_hex(SEED_BYTES))
    # A browser that is still at the table sees the new commitment, and sends new entropy.
    Seat.objects.filter(match__status=Status.OPEN).update(entropy="", sitting=new_sitting())
    if abort:
        for match_id in list(live.values_list("pk", flat=True)):
            play.abort(match_id, "restored")
