"""Who may agree to a rated match outside the queue, and how often."""

import math
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from config import clock
from config.db.connections import hold_lock
from config.i18n.times import span_in_words
from config.refusal import Refusal
from games.matches.models import Match, Origin, Status

MOST_A_DAY = 5
DAY = timedelta(days=1)


def require_may_meet(host: User, chairs: Sequence[object]) -> None:
    """Raise Refusal unless these chairs hold two accounts that may play a rated match now.

    Call this in the transaction that opens their table.
    """
    others = [chair for chair in chairs if isinstance(chair, User) and chair != host]
    if len(chairs) != 2 or len(others) != 1:
        raise Refusal("not_a_pair", _("A rated challenge is between two accounts, with no other seat."), 422)
    [other] = others
    if not (host.has_profile and other.has_profile):
        raise Refusal("account_required", _("A rated match is for accounts, not for guests."), 403)
    if host.is_bot != other.is_bot:
        raise Refusal(
            "not_a_pair", _("Bots have a ladder of their own, so a match with a person is not rated."), 422
        )
    sanctions.require_may_play_rated(host)
    if sanctions.barred_from_ranked([other.pk]):
        detail = _("{name} cannot play rated matches at present.").format(name=other.shown_name)
        raise Refusal("not_challengeable", detail, 403)
    _require_under_limit(host, other)


def _require_under_limit(host: User, other: User) -> None:
    """Raise Refusal if the pair has reached its daily limit of rated matches.

    Open challenges count too, so that accepting one never has to be refused.
    """
    hold_lock(f"rated pair {sorted([host.pk, other.pk])}")
    now = clock.now()
    agreed = Match.objects.filter(ranked=True, origin=Origin.CHALLENGE, seats__user=host).filter(
        seats__user=other
    )
    starts = list(
        agreed.filter(Q(status=Status.OPEN) | Q(started_at__gt=now - DAY)).values_list(
            "started_at", flat=True
        )
    )
    if len(starts) < MOST_A_DAY:
        return
    detail = _("Two players may agree on {most} rated matches a day.").format(most=MOST_A_DAY)
    if None in starts:
        raise Refusal("too_many_rated", detail + " " + _("Challenges that are still open count too."), 429)
    wait = math.ceil((min(filter(None, starts)) + DAY - now).total_seconds())
    advice = _("Play unrated, or try again in {wait}.").format(wait=span_in_words(wait))
    raise Refusal("too_many_rated", f"{detail} {advice}", 429, retry_after=wait)
