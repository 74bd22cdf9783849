"""Builds the parts of a night's data that only a friends' table has."""

from accounts.names import labels
from games.matches.log.players import unique_names
from games.nights import wire
from games.nights.friends import lineup
from games.nights.models import Attendee
from games.nights.night import commands
from games.nights.night.state import NightState
from games.nights.results import scoring
from games.nights.results.fixtures import bot_player, outcomes_of


def describe(state: NightState) -> wire.FriendsTable:
    upcoming = state.upcoming
    return wire.FriendsTable(
        opened_at=state.night.created_at,
        named=not commands.has_usual_name(state.night),
        next=wire.NamedRules(
            upcoming.pk or 0, upcoming.game, upcoming.name, upcoming.preset, upcoming.rules, upcoming.real
        ),
        played=len(outcomes_of(state.tables)),
        bots=_bots(state),
        marked=lineup.chair_of(state, state.last_loser),
    )


def is_waiting(state: NightState, attendee: Attendee) -> bool:
    """Return whether they are waiting to be dealt in, and so need not say that they are ready."""
    last = state.last_dealt
    if last is None or all(seat.player != attendee.user_id for seat in last.seats):
        return True
    return last.started_at is not None and attendee.changed_at > last.started_at


def _bots(state: NightState) -> list[wire.BotRow]:
    levels = lineup.bot_chairs(state.night.bots)
    names = unique_names({chair: (labels.BOTS[level], "bot") for chair, level in levels.items()})
    chairs = {bot_player(chair): chair for chair in levels}
    rows = []
    for row in scoring.rank(outcomes_of(state.current_tables), list(chairs), state.history.totals):
        chair = chairs[row.player]
        name, points = labels.shown_name(names[chair]), float(row.points)
        rows.append(wire.BotRow(name, levels[chair], chair, points, row.played, row.wins, row.losses))
    return rows
