"""Typing an entry into a scorecard, and who may do that."""

from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config import clock
from config.refusal import Refusal
from games import notices
from games.engine import scorecards
from games.engine.scorekeeper import Entry
from games.nights.models import Attendee, Night, Scorecard
from games.nights.night import attendance, codes, commands
from games.nights.night.state import state_of
from games.nights.scorecards.log import Log, announce_card, append, call_off, illegal, lock_card, read_log
from games.nights.signals import announce_nights
from games.notices import Notice

Role = Literal["player", "organiser"]

MAX_ENTRIES = 1000
# A phone that had no signal can send its entries for this long after the night has ended.
LATE_ENTRIES = timedelta(days=7)


@transaction.atomic
def enter(card_id: str, user: User, seq: int, entry: Entry, key: str = "") -> Log:
    """Append the entry, if `seq` is the scorecard's latest. A `key` that is there is not entered again."""
    night, card = lock_card(card_id)
    log = read_log(card)
    if key and any(each.key == key for each in log.signatures.values()):
        return log
    role = role_of(user.pk, night, log)
    if seq != log.seq:
        raise Refusal("stale_seq", _("Somebody else has made an entry meanwhile."), 409)
    if log.seq >= MAX_ENTRIES and (entry.places is None or log.seq >= 2 * MAX_ENTRIES):
        detail = _("A scorecard takes {most} entries. Enter the finishing order to end this game.")
        raise Refusal("scorecard_full", detail.format(most=MAX_ENTRIES), 422)
    before, latest = log.replayed.sheet.end, log.signatures.get(log.replayed.standing[-1].seq)
    if role == "player" and entry.undo and latest and latest.final:
        raise Refusal(
            "not_organiser",
            _("That result was settled by whoever runs the evening, so only they can undo it."),
            403,
        )
    if role == "player" and before and not entry.undo:
        raise illegal(scorecards.game_is_over())
    had_result = any(line.sheet.places for line in log.replayed.lines)
    correcting = role == "organiser" and had_result and entry.places is not None
    append(log, entry, user.pk, key, final=correcting)
    if log.replayed.sheet.end != before:
        _result_changed(night, log, reopened=log.replayed.sheet.end is None)
        if correcting or (before and not _is_current(night, log.card)):
            _tell(night, log, Notice.RESULT_CORRECTED, besides=user.pk)
    elif codes.is_running_out(night):
        codes.renew(night)
    return log


def role_of(user_id: int | None, night: Night, log: Log) -> Role:
    """Return in which capacity the user may make entries, or raise Refusal."""
    if night.closed or (night.club and night.club.closed):
        raise Refusal("night_over", _("A moderator has closed this, so its results cannot change."), 403)
    if log.card.voided_at:
        raise Refusal("voided", _("A moderator has voided this game."), 403)
    if night.has_organiser(user_id):
        return "organiser"
    state = night.attendees.filter(user=user_id or 0).values_list("state", flat=True).first()
    if state == Attendee.State.REMOVED:
        raise attendance.removed_from(night)
    seated = any(
        user_id in (each.user_id, each.user.merged_into_id, each.user.managed_by_id) for each in log.seats
    )
    if state is None or not (seated or (night.one_table and state in Attendee.STAYING)):
        raise Refusal("not_seated", _("Only those at this table can keep its score."), 403)
    long_over = night.finished_at and clock.now() > night.finished_at + LATE_ENTRIES
    if long_over or not _is_current(night, log.card):
        detail = (
            _("The table has moved on, so only the host can correct this game.")
            if night.one_table
            else _("The night has moved on, so only an organiser can correct this game.")
        )
        raise Refusal("not_organiser", detail, 403)
    return "player"


@transaction.atomic
def void(card_id: str) -> bool:
    """Take the game out of every tally and league, for a moderator. Return False if that was done already."""
    night, card = lock_card(card_id)
    if card.voided_at:
        return False
    log = read_log(card)
    if log.replayed.sheet.end is None:  # or its round could never end
        call_off(log)
    card.voided_at = clock.now()
    card.save(update_fields=["voided_at"])
    announce_card(card)
    _result_changed(night, log, reopened=False)
    _tell(night, log, Notice.RESULT_VOIDED)
    return True


def _is_current(night: Night, card: Scorecard) -> bool:
    return not night.rounds.filter(pk__gt=card.round_id, seated_at__isnull=False).exists()


def _result_changed(night: Night, log: Log, *, reopened: bool) -> None:
    # A slip in the very last entry must not leave the night finished without this table.
    if (
        reopened
        and night.finished_at
        and _is_current(night, log.card)
        and commands.may_add_round(state_of(night))
    ):
        night.finished_at = None
        commands.note_change(night)
    announce_nights([night.pk])


def _tell(night: Night, log: Log, notice: Notice, besides: int | None = None) -> None:
    people = {each.user.managed_by_id or each.user.successor.pk for each in log.seats} - {besides}
    notices.tell(people, notice, url=log.card.get_absolute_url(), name=night.name, game=log.card.round.game)
