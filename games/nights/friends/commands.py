"""What any player at a friends' table may do. Each command locks the night, so two taps cannot collide."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from config.refusal import Refusal
from games.matches.models import Status
from games.matches.setup import night_tables
from games.matches.setup.terms import read_rules
from games.nights import names
from games.nights.models import Attendee, Night, Round
from games.nights.night import attendance, commands, organisers, programme, rounds
from games.nights.night.programme import MAX_TABLE_SIZE
from games.nights.night.state import NightState, lock_night, state_of
from games.rules import find_game

MAX_GAMES = 200
# These are seconds for a move. Friends talk while they play.
USUAL_CLOCK = 60


@transaction.atomic
def open_table(host: User, name: str | None = None, **terms: Any) -> Night:
    """Open a table with its host seated. The other arguments are those of `open_night`."""
    terms = {"table_size": MAX_TABLE_SIZE, "clock": USUAL_CLOCK, **terms, "one_table": True}
    night = commands.open_night(host, name or _(commands.USUAL_TABLE_NAME), **terms)
    attendance.join(night.pk, host)
    return night


def ask_for_game(night_id: str, player: User, number: int, **changes: Any) -> None:
    """Start the countdown to the game with this number. Asking twice is harmless.

    `changes` may have a `game`, a `preset` and `rules`. Each of these resets those that follow it.
    It may also have `real`, which otherwise stays as it was.
    """
    with _playing(night_id, player) as state:
        seated = state.night.round
        if number <= seated:
            return
        if state.status == "finished":
            raise attendance.night_over(state.night)
        if state.in_play:
            raise Refusal("round_in_play", _("This game is still being played."), 409)
        commands.require_next_round(state, number)
        if number > MAX_GAMES:
            detail = _("A table has at most {most} games. End the evening, and open another.")
            raise Refusal("too_many_rounds", detail.format(most=MAX_GAMES), 409)
        if changes:
            _replace_upcoming(state, _changed(state.upcoming, changes))
            state = state_of(state.night)
        rounds.seat_next_round(state)


def choose_game(night_id: str, player: User, chosen: Round) -> None:
    """Choose the next game. This also reopens a table that has only just finished."""
    with _playing(night_id, player) as state:
        night = state.night
        if not commands.may_add_round(state):
            raise attendance.night_over(night)
        _require_room_for_everyone(state, chosen)
        _stop_countdown(state)
        _replace_upcoming(state, chosen)
        night.finished_at = None
        commands.note_change(night)


def change_terms(night_id: str, player: User, name: str | None = None, **terms: Any) -> None:
    """Change the clock or the bots, from the next game on. Only a host can change anything else."""
    with _playing(night_id, player) as state:
        night = state.night
        if name is not None or terms.keys() - {"clock", "always_timed", "bots"}:
            organisers.require_organiser(night, player)
        if name is not None:
            names.rename(night, name, player)
        if any(getattr(night, field) != value for field, value in terms.items()):
            _stop_countdown(state)
        for field, value in terms.items():
            setattr(night, field, value)
        commands.note_change(night)


def finish(night_id: str, player: User) -> None:
    """End the evening. Only the host can do so during a game, which then ends on its standings."""
    with _playing(night_id, player) as state:
        _stop_countdown(state)
        state = state_of(state.night)
        if state.in_play:
            organisers.require_organiser(state.night, player)
        if not state.night.finished_at:
            rounds.finish(state)


@contextmanager
def _playing(night_id: str, user: User) -> Iterator[NightState]:
    with transaction.atomic():
        state = state_of(night := lock_night(night_id))
        require_player(state, user)
        if night.closed:
            raise Refusal("night_over", _("A moderator has closed this table."), 409)
        yield state


def require_player(state: NightState, user: User) -> None:
    """Raise Refusal unless the user is at the table, or owns its club."""
    standing, club = state.states.get(user.pk), state.night.club
    if standing == Attendee.State.REMOVED:
        raise attendance.removed_from(state.night)
    if standing not in organisers.PLAYING and not (club and club.owner_id == user.pk):
        raise attendance.not_attending(state.night)


def _stop_countdown(state: NightState) -> None:
    """Call off a game that is about to be dealt, since those who are ready agreed to other terms."""
    for table in state.current_tables:
        if table.status == Status.OPEN:
            night_tables.call_off(table.match_id)


def _changed(planned: Round, changes: dict[str, Any]) -> Round:
    kept: dict[str, Any] = {"real": planned.real}
    if "game" not in changes:
        kept |= {"game": planned.game, "preset": planned.preset}
    if changes.keys() == {"real"}:
        kept |= {"rules": planned.rules, "name": planned.name}
    return programme.new_round(**(kept | changes))


def _replace_upcoming(state: NightState, chosen: Round) -> None:
    chosen.pk, chosen.night = state.upcoming.pk, state.night
    chosen.save()


def _require_room_for_everyone(state: NightState, chosen: Round) -> None:
    game, night = find_game(chosen.game), state.night
    players = min(
        len(state.ready) + (0 if chosen.real else len(night.bots)), night.table_size, game.max_seats
    )
    read_rules(rounds.terms_of(night, chosen), max(players, game.min_seats))
