"""Challenging particular people to play. A challenge is a table with seats reserved for them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.models import User
from accounts.social import following
from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from games.matches import moves, play
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import Match, Origin, Status
from games.matches.setup import leaving, rated_pairs, seating, waiting_room
from games.matches.setup.ranked_terms import ranked_terms
from games.matches.setup.terms import Terms, read_rules

CHALLENGES = RateLimit("people challenged", 100, 3600, N_("Too many people challenged."))
TO_ONE_PERSON = RateLimit("challenges to one person", 20, 3600, N_("Too many challenges to one person."))
# This limit adds to each account's own, because anyone can become a new guest with one click.
FROM_ONE_ADDRESS = RateLimit(
    "challenges from this address", 600, 3600, N_("Too many challenges from this address.")
)


@transaction.atomic
def challenge(
    host: User,
    terms: Terms,
    chairs: Sequence[seating.Chair],
    *,
    grows: bool = False,
    hold: bool = False,
) -> Snapshot:
    invited = [chair for chair in chairs if isinstance(chair, User)]
    if len(set(invited)) < len(invited):
        raise Refusal("invalid", _("Nobody can have two seats, and you cannot challenge yourself."))
    invited.remove(host)
    for other in invited:
        if not following.may_challenge(host, other):
            # The message is the same for a block, a ban and a preference, so that it reveals none of them.
            detail = _("{name} is not taking challenges from you.").format(name=other.shown_name)
            raise Refusal("not_challengeable", detail, 403)
    if terms.ranked:
        rated_pairs.require_may_meet(host, chairs)
    table = seating.open_table(
        replace(terms, origin=Origin.CHALLENGE), chairs, host=host, grows=grows, hold=hold
    )
    for other in invited:  # this comes last, so that a refused challenge counts against no limit
        TO_ONE_PERSON.spend(f"{host.pk}:{other.pk}")
        CHALLENGES.spend(host.pk)
    return table


def rated_terms(game: str, asked: Mapping[str, Any] | None = None) -> Terms:
    """Return the game's ranked terms for a challenge. Raises Refusal if `asked` differs from them."""
    found, _rules = read_rules(Terms(game), 2)
    terms = replace(ranked_terms()[found.key], origin=Origin.CHALLENGE)
    wanted = replace(terms, **(asked or {}))
    same_rules = read_rules(wanted, 2)[1] == read_rules(terms, 2)[1]
    if not same_rules or wanted.clock != terms.clock or wanted.private:
        detail = _(
            "A rated match is public and on the ranked terms: the preset {preset}, no house rules, "
            "and {seconds} seconds a move."
        )
        raise Refusal("not_ranked_terms", detail.format(preset=terms.preset, seconds=terms.clock), 422)
    return terms


@transaction.atomic
def decline(match_id: str, user: User) -> Snapshot:
    """Decline a challenge or a rematch. It is harmless to decline twice, or after the table has closed."""
    match = play.lock(match_id)
    seated = match.seats.filter(user=user).exists()
    if not seated and not match.declines.filter(user=user).exists():
        raise moves.not_seated()
    if not seated or (match.status == Status.ABORTED and not match.started_at):
        return reader.load(match_id)
    waiting_room.require_undealt(match)
    if match.host_id in (None, user.pk):
        raise Refusal(
            "not_invited", _("Nobody has invited you to this table, so there is nothing to decline."), 409
        )
    return leaving.turn_down(match, user.pk)


def withdraw_between(blocker: User, blocked: User) -> None:
    """End every unanswered invitation between these two users, in a way that does not reveal the block."""
    for match_id in _open(Match.objects.filter(host=blocked, seats__user=blocker, seats__present=False)):
        with suppress(Refusal):  # the table has just been dealt
            decline(match_id, blocker)
    for match_id in _open(Match.objects.filter(host=blocker, seats__user=blocked, seats__present=False)):
        with suppress(Refusal), transaction.atomic():
            seats = play.lock(match_id).seats.filter(bot="")
            if seats.count() == 2:
                waiting_room.close(match_id, blocker)
            elif seat := seats.filter(user=blocked, present=False).first():
                waiting_room.remove_player(match_id, blocker, seat.chair, None)


def withdraw_rated(user: User) -> None:
    """Close the open rated challenges of a user who has been barred from rated play."""
    for match_id in _open(Match.objects.filter(seats__user=user, ranked=True, origin=Origin.CHALLENGE)):
        with transaction.atomic():
            if play.lock(match_id).status == Status.OPEN:
                play.abort(match_id, "withdrawn")


def _open(matches: QuerySet[Match]) -> list[str]:
    return list(matches.filter(status=Status.OPEN).values_list("pk", flat=True))
