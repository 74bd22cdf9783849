"""Notices, which tell people of something that happened to them and that no stored row would show later.

Most alerts are worked out from the site's current state. A notice is stored when it happens, and
`games.notifications` shows it as a banner and in the inbox, and sends it by push and mail.
"""

from collections.abc import Iterable
from typing import Protocol

from django.db.models import TextChoices
from django.dispatch import Signal
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Notice(TextChoices):
    """Each kind of notice, with its text. Notifications store the values, so they must not change."""

    BOT_MATCH_PAUSED = (
        "bot_match_paused",
        _("Your match of {game} against bots was paused for another match."),
    )
    PAUSE_AGREED = "pause_agreed", _("Everyone agreed to pause your match of {game}.")
    PAUSE_REFUSED = "pause_refused", _("Your request to pause your match of {game} was turned down.")
    CHALLENGER_LEFT = "challenger_left", _("Your invitation to {game} is off, because its sender has left.")
    INVITEE_GONE = "invitee_gone", _("A player whom you invited to {game} has deleted their account.")
    TICKET_DROPPED = "ticket_dropped", _("You left the ranked queue, because no page of the site was open.")

    MISSED_TABLE = "missed_table", _("You missed your table at “{name}”, so you sit out until you are back.")
    BUSY = "busy", _("Round {number} of “{name}” started without you, because you were in another match.")
    NEEDS_ACCOUNT = (
        "needs_account",
        _("You have no seat at “{name}”, because it now takes an account to play."),
    )
    SAT_OUT = "sat_out", _("An organiser sat you out of “{name}”. You can come back whenever you like.")
    REMOVED_FROM_NIGHT = "removed_from_night", _("An organiser has removed you from “{name}”.")
    APPOINTED = "appointed", _("You were made an organiser of “{name}”.")
    DISMISSED = "dismissed", _("An organiser took away your job of running “{name}”.")
    TAKEN_OVER = "taken_over", _("You were away, so a player became an organiser of “{name}” too.")
    MOVED = "moved", _("The tournament “{name}” was moved to {time}.")
    TERMS_CHANGED = "terms_changed", _("The terms of the tournament “{name}” have changed.")

    MISSED_GAME = "missed_game", _("You missed a game at “{name}”, so you sit out until you are back.")
    BUSY_AT_TABLE = (
        "busy_at_table",
        _("A game at “{name}” started without you, because you were in another match."),
    )
    SAT_OUT_BY_HOST = (
        "sat_out_by_host",
        _("The host sat you out of “{name}”. You can come back whenever you like."),
    )
    REMOVED_BY_HOST = "removed_by_host", _("The host has removed you from “{name}”.")
    MADE_HOST = "made_host", _("You are now a host of “{name}”.")
    NO_LONGER_HOST = "no_longer_host", _("You are no longer a host of “{name}”.")
    TABLE_RENAMED = "table_renamed", _("A moderator gave your table the name “{name}”.")

    RESULT_CORRECTED = "result_corrected", _("The result of your game of {game} at “{name}” was changed.")
    RESULT_VOIDED = "result_voided", _("A moderator voided your game of {game} at “{name}”.")

    CLUB_FOUNDED = (
        "club_founded",
        _("Your evening’s games have become the club “{name}”, and you are a member."),
    )
    REMOVED_FROM_CLUB = "removed_from_club", _("The owner has removed you from the club “{name}”.")
    CLUB_PASSED_ON = "club_passed_on", _("Your club “{name}” was passed on to another member.")
    CLUB_DELETED = "club_deleted", _("The club “{name}” was deleted.")

    LET_BACK = "let_back", _("You were let back into “{name}”, and can join it again.")
    RENAMED = "renamed", _("A moderator gave your club or night the name “{name}”.")
    CLOSED = "closed", _("A moderator closed “{name}”.")
    REOPENED = "reopened", _("A moderator opened “{name}” again.")


# Nobody gets one of these twice with the same `url` and `number`, so it is safe to give them again.
TOLD_ONCE = (Notice.MISSED_TABLE, Notice.MISSED_GAME, Notice.NEEDS_ACCOUNT)

# A friends' table speaks of games and its host, where a night speaks of rounds and organisers.
_AT_ONE_TABLE = {
    Notice.MISSED_TABLE: Notice.MISSED_GAME,
    Notice.BUSY: Notice.BUSY_AT_TABLE,
    Notice.SAT_OUT: Notice.SAT_OUT_BY_HOST,
    Notice.REMOVED_FROM_NIGHT: Notice.REMOVED_BY_HOST,
    Notice.APPOINTED: Notice.MADE_HOST,
    Notice.DISMISSED: Notice.NO_LONGER_HOST,
    Notice.RENAMED: Notice.TABLE_RENAMED,
}


class Named(Protocol):
    name: str

    def get_absolute_url(self) -> str: ...


# This is sent with the arguments of `tell`.
notice_given = Signal()
# This is sent with the arguments of `mark_as_read`.
notices_read = Signal()


def tell(
    user_ids: Iterable[int | None],
    notice: Notice,
    *,
    url: str,
    name: str = "",
    game: str = "",
    number: int | None = None,
    delivered: bool = True,
) -> None:
    """Give these users a notice. Call this in the transaction that makes the change.

    `name`, `game` and `number` fill the notice's text, and its `{time}` is `number` as a Unix time. With
    `delivered`, it also goes out by push and mail.
    """
    if people := set(filter(None, user_ids)):
        notice_given.send(
            None,
            user_ids=people,
            notice=notice,
            url=url,
            name=name,
            game=game,
            number=number,
            delivered=delivered,
        )


def tell_about(
    place: Named, user_ids: Iterable[int | None], notice: Notice, number: int | None = None
) -> None:
    """Give these users a notice about a night or a club."""
    if getattr(place, "one_table", False):
        notice = _AT_ONE_TABLE.get(notice, notice)
    tell(user_ids, notice, url=place.get_absolute_url(), name=place.name, number=number)


def tell_about_match(
    match_id: str, game: str, user_ids: Iterable[int | None], notice: Notice, *, delivered: bool = True
) -> None:
    tell(user_ids, notice, url=reverse("match", args=[match_id]), game=game, delivered=delivered)


def mark_as_read(user_id: int, url: str) -> None:
    """Put away the user's notices that lead to this page, because they have acted on them."""
    notices_read.send(None, user_id=user_id, url=url)
