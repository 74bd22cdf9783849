"""Creates a demo club with a finished night and table, and a weekly tournament that has been played once."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import transaction

from accounts.models import User
from config import clock
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.nights import staff
from games.nights.clubs import membership, ownership
from games.nights.models import Round
from games.nights.night import attendance, commands, programme, rounds
from games.nights.night.state import lock_night, state_of
from games.operations.demo.matches import play_on
from games.rules import all_games


@transaction.atomic
def create_nights(users: Sequence[User], rng: Random) -> None:
    owner, game = users[0], next(iter(all_games().values()))
    club = ownership.create(owner, "The Thursday Regulars")
    ownership.change(club, owner, listed=True)
    ownership.save_rules(club, owner, game, "The usual", game.presets[-1].key, {})
    _play_through(commands.open_night(owner, "Thursday at the bar", _each_game(), club).pk, users, rng)

    table = seating.open_table(Terms(game.key, private=True), users[:4]).header.id
    membership.count_table(club, table)
    play_on([seating.join(table, user) for user in users[:4]][-1], rng)

    this_hour = clock.now().replace(minute=0, second=0, microsecond=0)
    terms = {"weekly": True, "seating": "standings", "round_minutes": 20}
    cup = staff.schedule(
        _each_game(), name="The Weekly Cup", starts_at=this_hour - timedelta(days=1), **terms
    )
    _play_through(cup.pk, users, rng)


def _each_game() -> list[Round]:
    return [programme.new_round(key) for key in all_games()]


def _play_through(night_id: str, users: Sequence[User], rng: Random) -> None:
    by_id = {user.pk: user for user in users}
    for user in users:
        attendance.join(night_id, user)
    while (state := state_of(lock_night(night_id))).status != "finished":
        rounds.seat_next_round(state)
        for table in state_of(state.night).current_tables:
            play_on([seating.join(table.match_id, by_id[each.user_id]) for each in table.seats][-1], rng)
    rounds.finish(state)
