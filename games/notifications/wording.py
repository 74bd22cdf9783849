"""The texts of notifications about a match. They never read its log, so they cannot reveal a card or die."""

from django.utils.translation import gettext as _, gettext_noop as N_

from accounts.names.labels import FORMER_PLAYER, shown_name
from config.i18n.times import exact_span_in_words
from games.engine.language import say_all_of
from games.engine.referee import TIMEOUTS_TO_FORFEIT
from games.matches.log.players import players_at
from games.matches.models import Match
from games.matches.presenters.wording import ABORT_REASONS, title_of
from games.notifications.models import Notification

Kind = Notification.Kind

_PLAIN: dict[str, str] = {
    Kind.CHALLENGE: N_("{player} challenges you to {game}, with {clock} a move."),
    Kind.REMATCH: N_("{player} offers you a rematch of {game}."),
    Kind.DECLINED: N_("{decliner} has declined your invitation to {game}."),
    Kind.CALLED_OFF: N_("Your match of {game} is off. {reason}"),
    Kind.TABLE_READY: N_("Your table of {game} is ready, and waits for you."),
    Kind.PAIRING: N_("You are paired for a ranked match of {game}. Take your seat now."),
    Kind.STARTED: N_("Your match of {game} with {others} has started."),
    Kind.YOUR_TURN: N_("It is your turn in {game} with {others}."),
    Kind.CLOCK: N_("Your time is running out in {game} with {others}."),
    Kind.TIMED_OUT: N_(
        "Your time ran out in {game} with {others}: "
        "{missed} of the {most} turns in a row that forfeit the match."
    ),
    Kind.PAUSE: N_("You are asked to agree to a pause in {game} with {others}."),
    Kind.RESUMING: N_("Your paused match of {game} with {others} is about to go on."),
}
_RATED: dict[str, str] = {
    Kind.CHALLENGE: N_("{player} challenges you to a rated match of {game}, with {clock} a move."),
    Kind.REMATCH: N_("{player} offers you a rated rematch of {game}."),
}


def text_of(row: Notification, match: Match) -> str:
    if row.kind in (Kind.CHALLENGE, Kind.REMATCH):
        return invitation_text(row.kind, match)
    seats = list(match.seats.all())
    names = {seat: shown_name(player.name) for seat, player in zip(seats, players_at(seats), strict=True)}
    decliners = {decline.pk: decline.user.shown_name for decline in match.declines.all()}
    place = next((seat.place for seat in seats if seat.user_id == row.user_id), None)
    wording = _result(match, place) if row.kind == Kind.RESULT else _(_PLAIN[row.kind])
    return wording.format(
        game=title_of(match.game),
        decliner=decliners.get(row.about or 0, _(FORMER_PLAYER)),
        others=say_all_of([name for seat, name in names.items() if seat.user_id != row.user_id]),
        reason=_(ABORT_REASONS[match.reason]) if match.reason in ABORT_REASONS else "",
        missed=row.about,
        most=TIMEOUTS_TO_FORFEIT,
        place=place,
        players=len(seats),
    ).strip()


def invitation_text(kind: str, match: Match) -> str:
    return _((_RATED if match.ranked else _PLAIN)[kind]).format(
        player=match.host.shown_name if match.host else _("Someone"),
        game=title_of(match.game),
        clock=exact_span_in_words(match.clock),
    )


def table_ready_text(game: str) -> str:
    return _(_PLAIN[Kind.TABLE_READY]).format(game=title_of(game))


def _result(match: Match, place: int | None) -> str:
    places = [seat.place for seat in match.seats.all()]
    if place is None:
        return _("Your match of {game} with {others} has no result. {reason}")
    if place == 1 and places.count(1) == 1:
        return _("You won your match of {game} with {others}.")
    if len(places) == 2 and place == 2:
        return _("You lost your match of {game} with {others}.")
    return _("Your match of {game} with {others} is over. You took place {place} of {players}.")
