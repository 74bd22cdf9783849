"""Moving a night on: seating a round, calling time and finishing. The caller holds the night's lock."""

import secrets
from collections import defaultdict
from datetime import timedelta
from operator import attrgetter
from random import Random

from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.signals import announce_calls
from accounts.social import presence
from config import clock
from config.refusal import Refusal
from games import notices
from games.matches import busy
from games.matches.models import Origin
from games.matches.setup import night_tables
from games.matches.setup.night_tables import Chairs
from games.matches.setup.ranked_terms import ranked_terms
from games.matches.setup.terms import Terms
from games.nights import tournaments
from games.nights.friends import lineup
from games.nights.models import Attendee, Fixture, Night, Round
from games.nights.night import draw
from games.nights.night.state import NightState, state_of
from games.nights.scorecards import log as scorecards
from games.nights.signals import announce_nights, night_news
from games.notices import Notice

FEWEST_PLAYERS = 2
# A player has this long to take their seat, plus a second for every `PHONES_A_SECOND` players in the round.
SEAT_HELD_SECONDS = 45
PHONES_A_SECOND = 10
# At a friends' table, the game is dealt this long after the first player asked for it.
COUNTDOWN_SECONDS = 30
LAST_ORDERS = timedelta(minutes=1)


def seat_next_round(state: NightState) -> None:
    """Seat everyone who is in. Those who cannot be seated are told why."""
    night, upcoming = state.night, state.upcoming
    elsewhere = set() if upcoming.real else busy.claim(state.ready)
    players = state.able_to_play(elsewhere)
    tables: list[Chairs]
    if night.one_table:
        tables = [lineup.chairs_for(state, players)]
    else:
        _require_enough(state, players)
        tables = [dict(enumerate(group)) for group in _draw(state, players)]
    players = [holder for chairs in tables for holder in chairs.values() if isinstance(holder, int)]
    first = lineup.first_chair(state, tables[0]) if night.one_table else None
    night.round, upcoming.seated_at = night.round + 1, clock.now()
    night.save(update_fields=["round"])
    upcoming.save()
    season = night.club.seasons.last() if night.club else None
    if upcoming.real:
        scorecards.open_cards(upcoming, season, [_from_chair(first or 0, chairs) for chairs in tables])
        announce_calls(players)
    else:
        held_for = (
            COUNTDOWN_SECONDS if night.one_table else SEAT_HELD_SECONDS + len(players) // PHONES_A_SECOND
        )
        matches = night_tables.reserve(terms_of(night, upcoming), tables, held_for, first)
        Fixture.objects.bulk_create(
            Fixture(match=match, round=upcoming, number=number, season=season)
            for number, match in enumerate(matches, 1)
        )
        if state.managers and not night.always_timed:
            night_tables.stop_clocks_of_shared_phones([match.pk for match in matches])
    # Nobody has to take their seat at a real table, so nobody can miss it.
    night.attendees.filter(user__in=players).update(seated_in=night.round, expected=not upcoming.real)
    notices.tell_about(night, elsewhere, Notice.BUSY, night.round)
    _tell_those_without_accounts(state)
    tournaments.schedule_next_week(night)
    announce_nights([night.pk])


def _from_chair(first: int, chairs: Chairs) -> dict[int, int]:
    """Return the people in the order of their chairs, from that one on."""
    return {chair: int(chairs[chair]) for chair in sorted(chairs, key=lambda chair: (chair < first, chair))}


def terms_of(night: Night, played: Round) -> Terms:
    """Return the terms for a round's tables. A rated round uses the current ranked terms."""
    rated = ranked_terms()[played.game] if night.ranked else None
    return Terms(
        played.game,
        rated.preset if rated else played.preset,
        {} if rated else played.rules,
        rated.clock if rated else night.clock,
        private=not night.is_tournament,
        ranked=night.ranked,
        origin=Origin.NIGHT,
        seats_reserved=True,
        rules_name="" if rated else played.name,
    )


def call_last_orders(state: NightState) -> None:
    """Warn the tables that the round ends in a minute. A second call does not delay the end."""
    current = state.current_round
    if current and current.last_orders_at is None:
        current.last_orders_at = clock.now()
        current.save(update_fields=["last_orders_at"])
        announce_calls(each.user_id for table in state.current_tables if table.active for each in table.seats)
        announce_nights([state.night.pk])


def end_tables(state: NightState) -> None:
    # A batch of moves locks matches in this order too, which avoids deadlocks.
    for table in sorted(state.current_tables, key=attrgetter("match_id")):
        if table.active:
            (scorecards.call_time if table.real else night_tables.call_time)(table.match_id)
    announce_nights([state.night.pk])


def finish(state: NightState) -> None:
    """End the night and its tables now."""
    end_tables(state)
    _close(state)


def run_out(state: NightState) -> None:
    """End a night that was forgotten during a round. Its scorecards stay open, as entries may yet come."""
    (_close if state.current_round and state.current_round.real else finish)(state)
    announce_nights([state.night.pk])


def _close(state: NightState) -> None:
    """Mark the night as finished. Unseated rounds are deleted, unless no round was played."""
    night = state.night
    if night.round:
        night.rounds.filter(seated_at=None).delete()
    elif night.is_tournament:
        night_news.send(None, kind="tournament_off", user_ids=state.ready, night=night)
    night.finished_at, night.wake_at = clock.now(), None
    night.save(update_fields=["finished_at", "wake_at"])
    tournaments.schedule_next_week(night)
    if night.is_tournament:
        tournaments.award_trophies(state_of(night))
    invited = night.club.members.values_list("user", flat=True) if night.club else ()
    announce_calls({*state.attendees, *invited})


def _require_enough(state: NightState, players: list[int]) -> None:
    if len(state.ready) < FEWEST_PLAYERS:
        raise Refusal("too_few_players", _("A round needs at least two players who are in."), 409)
    if len(players) < FEWEST_PLAYERS:
        detail = (
            _("A round needs two players who are not playing another match. Wait for theirs to end.")
            if all(map(state.has_phone, state.ready))
            else lineup.nobody_has_their_phone()
        )
        raise Refusal("too_few_players", detail, 409)


def _tell_those_without_accounts(state: NightState) -> None:
    """Tell guests that they now need an account. A banned guest has already been told of the ban."""
    barred = [user_id for user_id in state.barred if state.attendees[user_id].state == Attendee.State.IN]
    guests = set(User.objects.filter(pk__in=barred, is_guest=True).values_list("pk", flat=True))
    notices.tell_about(state.night, guests - sanctions.bans(guests).keys(), Notice.NEEDS_ACCOUNT)


def _draw(state: NightState, players: list[int]) -> list[list[int]]:
    night, rng, blocks = state.night, Random(secrets.randbits(64)), sanctions.blocked_pairs(players)
    order = rng.sample(players, len(players))
    parties = [] if state.upcoming.real else _sharing_a_phone(state, order)
    if night.is_tournament and not night.round:
        # Seat those who are online together. Others entered days ago, and would leave gaps at every table.
        here = presence.here_among(players)
        return draw.in_order(sorted(order, key=lambda each: each not in here), night.table_size, blocks, rng)
    if night.seating == Night.Seating.STANDINGS:
        places = {row.player: row.place for row in state.standings}
        return draw.in_order(sorted(order, key=places.__getitem__), night.table_size, blocks, rng, parties)
    met = ([each.player for each in table.seats if each.present] for table in state.tables)
    return draw.mixed(order, night.table_size, draw.count_meetings(met), blocks, rng, parties)


def _sharing_a_phone(state: NightState, players: list[int]) -> list[list[int]]:
    """Return those who play on one phone, for each such phone. Whoever has played least comes first."""
    played = {row.player: row.played for row in state.standings}
    by_phone = defaultdict(list)
    for player in sorted(players, key=played.__getitem__):
        by_phone[state.managers.get(player, player)].append(player)
    return [party for party in by_phone.values() if len(party) > 1]
