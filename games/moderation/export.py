"""Exports everything that the site holds about one player, except what is about someone else."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.db.models import F

from accounts.auth import recovery
from accounts.models import User
from games.chat.blocking import blocked_by
from games.matches.endings import wait_for_matches_of
from games.nights import user_data
from games.practice import progress
from games.ratings.models import Correction, PlayerRating, Result

FORMAT = 1

_ACCOUNT = (
    "username", "nickname", "email", "language", "is_guest", "is_bot", "date_joined", "last_login",
    "challengers", "shows_presence",
)  # fmt: skip
_PREFERENCES = ("mail", "quiet", "quiet_from", "quiet_until", "zone", "language", "origin")
_SANCTION = ("kind", "reason", "former_name", "created_at", "expires_at", "acknowledged_at", "lifted_at")


def data_of(user: User) -> dict[str, Any]:
    """Return the player's data, for Django's JSON encoder.

    A match appears only by its id and outline, because its record is secret until it ends.
    """
    wait_for_matches_of(user.pk)
    of_match = {
        name: F(f"match__{name}")
        for name in ("game", "rules_name", "status", "ranked", "hinted", "position", "created_at", "ended_at")
    }
    of_appeal = {f"appeal_{name}": F(f"appeal__{name}") for name in ("text", "status", "answer")}
    reach = getattr(user, "reach", None)
    return {
        "format": FORMAT,
        "account": {name: getattr(user, name) for name in _ACCOUNT},
        "second_factor": recovery.has_second_factor(user),
        "linked_identities": list(
            SocialAccount.objects.filter(user=user).values("provider", "uid", "date_joined", "last_login")
        ),
        "tokens": list(user.tokens.order_by("pk").values("label", "ending", "created_at")),
        "matches": list(
            user.seats.order_by("pk").values(
                "match",
                "place",
                "forfeit",
                "banned",
                "removed",
                "entropy",
                "seen_seq",
                "asked_to_pause_at",
                seat=F("number"),
                **of_match,
            )
        ),
        "ratings": _ratings_of(user),
        "queue": {
            "tickets": list(user.tickets.values("games", "max_players", "queued_at", "match")),
            "lapses": list(user.no_shows.order_by("at").values("match", "kind", "at", "banned_until")),
        },
        **user_data.data_of(user),
        **progress.data_of(user),
        "saved_rules": list(user.saved_rules.values("game", "name", "preset", "rules", "saved_at")),
        "chat": list(
            user.chat_lines.order_by("pk").values("match", "night", "text", "forfeit", "said_at", "hidden")
        ),
        "blocked": [other.username for other in blocked_by(user)],
        "removed_from": list(user.removals.order_by("pk").values("match", "at")),
        "declined": list(user.declines.order_by("pk").values("match", "at")),
        "following": list(user.follows.order_by("pk").values_list("followed__username", flat=True)),
        "bots": list(user.bots.order_by("pk").values_list("username", flat=True)),
        "looks_after": list(user.managed_players.order_by("pk").values("username", "nickname")),
        "notifications": list(
            user.notifications.order_by("pk").values(
                "kind", "notice", "name", "match", "created_at", "read_at"
            )
        ),
        "push_subscriptions": list(
            user.subscriptions.order_by("pk").values("endpoint", "created_at", "lapsed")
        ),
        "notification_settings": reach and {name: getattr(reach, name) for name in _PREFERENCES},
        "dismissed_calls": list(user.dismissals.order_by("pk").values("call", "at")),
        "reports": list(user.reports_made.values("subject_name", "reason", "text", "match", "created_at")),
        "sanctions": list(user.sanctions.values(*_SANCTION, **of_appeal)),
    }


def _ratings_of(user: User) -> dict[str, list[Any]]:
    player_ratings = PlayerRating.objects.filter(user=user).order_by("game")
    results = Result.objects.filter(user=user).order_by("ended_at")
    corrections = Correction.objects.filter(user=user).order_by("at")
    change = ("rating_before", "rating_after")
    return {
        "standings": list(player_ratings.values("game", "rating", "rated_matches", *PlayerRating.TOTALS)),
        "results": list(results.values("match", "game", "ended_at", "place", "players", "void", *change)),
        "corrections": list(corrections.values("game", "at", *change)),
    }
