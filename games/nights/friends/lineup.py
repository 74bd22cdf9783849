"""Decides who plays the next game at a friends' table, where they sit, and who deals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import cast

from django.utils.translation import gettext as _

from config.refusal import Refusal
from games.engine.contract import LEVELS, Level
from games.matches.setup.night_tables import Chairs
from games.nights.models import Attendee
from games.nights.night.state import NightState
from games.nights.results.fixtures import bot_player
from games.rules import find_game

MAX_BOTS = 7
# Bots sit after every person. A chair's colour is its number modulo 8, so with this step they get the colours
# that people would get last.
_FIRST_BOT_CHAIR, _BOT_CHAIR_STEP = 1007, 7


def free_chair(attendees: Iterable[Attendee]) -> int:
    taken = {each.chair for each in attendees}
    return next(chair for chair in count() if chair not in taken)


def bot_chairs(levels: Iterable[str]) -> dict[int, Level]:
    """Return the bots by chair. "The second easy bot" always has the same chair, and so keeps its tally."""
    chairs = {
        _FIRST_BOT_CHAIR + _BOT_CHAIR_STEP * (nth * len(LEVELS) + LEVELS.index(level)): cast(Level, level)
        for level, number in Counter(levels).items()
        for nth in range(number)
    }
    return dict(sorted(chairs.items()))


def chair_of(state: NightState, player: int | None) -> int | None:
    """Return the chair of a person or of a house bot, or None if they have gone for good."""
    if attendee := state.attendees.get(player or 0):
        return attendee.chair
    return next((chair for chair in bot_chairs(state.night.bots) if bot_player(chair) == player), None)


def chairs_for(state: NightState, players: Sequence[int]) -> Chairs:
    """Seat these people and the bots, or raise Refusal.

    If there are too many, the bots make way first. Then people take turns to watch. A real game has no bots.
    """
    game = find_game(state.upcoming.game)
    seats = min(state.night.table_size, game.max_seats)
    played = {row.player: row.played for row in state.standings}
    just_played = {seat.player for seat in state.last_dealt.seats} if state.last_dealt else set()
    in_turn = sorted(players, key=lambda player: (player in just_played, played[player]))
    people = [(cast(int, state.attendees[player].chair), player) for player in in_turn]
    bots = {} if state.upcoming.real else bot_chairs(state.night.bots)
    chairs: Chairs = dict([*people, *bots.items()][:seats])
    if not people or len(chairs) < game.min_seats:
        raise Refusal("too_few_players", _why_too_few(state, players), 409)
    return chairs


def nobody_has_their_phone() -> str:
    return _("Whoever looked after some of you has gone. Tap their names to let them play on your phone.")


def _why_too_few(state: NightState, players: Sequence[int]) -> str:
    if state.upcoming.real:
        return _("A game needs more players. Add them by name, or invite them.")
    if not all(map(state.has_phone, state.ready)):
        return nobody_has_their_phone()
    if len(players) < len(state.ready):
        return _("Some of you are in another match. Wait for it to end, or add a bot.")
    return _("A game needs more players. Invite a friend, or add a bot.")


def first_chair(state: NightState, chairs: Chairs) -> int:
    """Return the chair from which the seats are counted, so that the last loser deals or opens.

    Until somebody has lost, that falls to whoever came first. A real game is then in the order of the names.
    """
    loser = chair_of(state, state.last_loser)
    if loser is None and state.upcoming.real:
        return min(chairs)
    dealer = min(chairs) if loser is None else loser
    return dealer if find_game(state.upcoming.game).loser_starts else dealer + 1
