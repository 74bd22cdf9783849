"""Each match counts once, and the stored numbers are always those of a rebuild."""

from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from random import Random
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from games.matches import endings
from games.matches.models import Match
from games.matches.setup import leaving
from games.ratings import recalculation, scale
from games.ratings.calculation import calculate
from games.ratings.changes import ratings_lock
from games.ratings.models import Correction, PlayerRating, Recalculation, Result
from games.ratings.voiding import mark_as_void, preview_void
from tests.lobby.queueing import run_the_clock_out
from tests.ratings.shortcuts import rebuild, void
from tests.support.cast import api_for, forfeited_match, person, play_on, start_match, user_to_act

pytestmark = pytest.mark.django_db


def rating(user, game="mia"):
    endings.settle_ended_matches()
    return api_for().get(f"/api/v1/players/{user.username}/").json()["ratings"][game]


def ratings(*users):
    return [rating(user)["rating"] for user in users]


def test_everyone_starts_at_1500_and_is_provisional_for_ten_matches(host, visitor):
    assert rating(host) == {"rating": 1500, "matches": 0, "provisional": True}
    for played in range(1, 11):
        forfeited_match(host, visitor)
        assert (rating(host)["matches"], rating(host)["provisional"]) == (played, played < 10)
    assert rating(host)["rating"] > 1500 > rating(visitor)["rating"]
    assert rating(host, "shithead")["matches"] == 0


def test_places_order_the_changes_and_a_tie_shares_them():
    first, tied, also_tied, last = scale.rate([scale.Skill()] * 4, [1, 2, 2, 4])
    assert first.mu > tied.mu == also_tied.mu > last.mu


def test_tables_with_friends_or_house_bots_are_never_rated(host, visitor):
    forfeited_match(host, visitor, ranked=False)
    play_on(start_match(host, "easy", game="mia", ranked=True))
    assert rating(host)["matches"] == 0
    assert PlayerRating.objects.get(user=host).played == 2


def test_letting_the_clock_run_out_is_last_place(host, visitor):
    snapshot = start_match(host, visitor, game="shithead", ranked=True)
    while not Match.objects.filter(status="finished").exists():
        run_the_clock_out(snapshot.header.id)
    sleeper = Match.objects.get().seats.get(forfeit="timeouts")
    assert sleeper.place == 2
    assert rating(sleeper.user, "shithead")["rating"] < 1500


def test_going_out_first_and_leaving_is_still_first(host, visitor, stranger):
    snapshot = start_match(host, visitor, stranger, ranked=True)
    while len(still_in := snapshot.header.game.in_play(snapshot.position.match_state.state)) == 3:
        if snapshot.over:  # a stalemate, with nobody out
            void([snapshot.header.id])
            snapshot = start_match(host, visitor, stranger, ranked=True)
        snapshot = play_on(snapshot, steps=1, seed=snapshot.seq)
    [winner] = [user for user in (host, visitor, stranger) if snapshot.seat_of(user.pk) not in still_in]
    api_for(winner).post(f"/api/v1/matches/{snapshot.header.id}/resign/")
    leaving.leave(snapshot.header.id, user_to_act(snapshot))
    assert rating(winner, "shithead")["rating"] > 1500
    assert Result.objects.get(user=winner, void=False).place == 1


def test_matches_that_end_in_one_instant_count_once_each_among_racing_processes(
    transactional_db, host, visitor, stranger
):
    forfeited_match(host, visitor)
    forfeited_match(host, stranger)
    Match.objects.update(ended_at=Match.objects.first().ended_at)
    together = Barrier(4)

    def race(_):
        together.wait()
        endings.settle()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(race, range(4)))
    assert rating(host)["matches"] == 2
    assert rebuild(check=True) == []


def test_any_order_of_settling_and_voiding_gives_what_a_rebuild_gives():
    rng, users = Random(5), [person(f"regular{number}") for number in range(5)]
    match_ids = [forfeited_match(*rng.sample(users, rng.randint(2, 4))) for _ in range(14)]
    for match_id in rng.sample(match_ids, len(match_ids)):
        endings.settle(Match.objects.filter(pk=match_id))
    void(rng.sample(match_ids, 3))
    kept = ratings(*users)
    assert rebuild(check=True) == []

    Result.objects.all().delete()
    PlayerRating.objects.all().delete()
    assert rebuild()
    assert ratings(*users) == kept


@pytest.fixture
def long_history(monkeypatch):
    monkeypatch.setattr(recalculation, "RESULTS_PER_BATCH", 4)
    rng, users = Random(7), [person(f"regular{number}") for number in range(6)]
    match_ids = [forfeited_match(*rng.sample(users, rng.randint(2, 3))) for _ in range(24)]
    endings.settle()
    return users, match_ids


def test_a_voiding_in_batches_does_what_its_preview_promised(long_history, monkeypatch):
    _, match_ids = long_history
    promised, sizes = preview_void(match_ids[:6]), []

    def watched(*span):
        calculation = calculate(*span)
        sizes.append(len(calculation.results))
        return calculation

    monkeypatch.setattr(recalculation, "calculate", watched)
    assert void(match_ids[:6]) == promised
    assert len(sizes) > 5
    assert max(sizes) <= 4 + 2 * 3
    assert rebuild(check=True) == []


def test_a_voiding_that_was_cut_short_is_finished_by_a_task_while_people_play_on(long_history, time_machine):
    users, match_ids = long_history
    with ratings_lock():
        mark_as_void(match_ids[:6])
    endings.settle_ended_matches()
    for _ in range(12):
        assert recalculation._run_batch()
    forfeited_match(*users[:2])
    endings.settle()
    time_machine.move_to(timezone.now() + recalculation.TASK_DELAY)
    for _ in range(30):
        recalculation.advance_recalculations()
    assert not Recalculation.objects.exists()
    assert rebuild(check=True) == []
    told = list(Correction.objects.values_list("user", flat=True))
    assert len(told) == len(set(told))
    assert set(told) >= set(Result.objects.filter(void=True).values_list("user", flat=True))


def test_voiding_an_old_match_repairs_later_ones_and_shows_in_each_history(host, visitor, stranger):
    farmed = [forfeited_match(host, visitor) for _ in range(20)]
    forfeited_match(stranger, host)
    before, promised = ratings(host, visitor, stranger), preview_void(farmed)
    assert ratings(host, visitor, stranger) == before

    assert void(farmed) == promised
    won, lost = (round(skill.mu) for skill in scale.rate([scale.Skill()] * 2, [1, 2]))
    assert ratings(host, visitor, stranger) == [lost, 1500, won]
    assert {each.user: each.own_matches for each in Correction.objects.all()} == {
        host: 20,
        visitor: 20,
        stranger: 0,
    }
    for user in (host, visitor, stranger):
        assert "Correction</b>" in api_for().get(f"/players/{user.username}/").text
    assert void(farmed) == []
    assert rebuild(check=True) == []


def test_the_command_names_a_wrong_rating_and_puts_it_right(host, visitor):
    forfeited_match(host, visitor)
    right, printed = ratings(host), StringIO()
    PlayerRating.objects.filter(user=host).update(rating=2900)
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("rebuild_ratings", "--check", stdout=printed)
    assert "rating was 2900" in printed.getvalue()
    call_command("rebuild_ratings", stdout=printed)
    assert ratings(host) == right


def test_a_match_that_ends_during_a_rebuild_is_neither_lost_nor_doubled(host, visitor):
    forfeited_match(host, visitor)
    played = [1]

    def play_between_batches(batches, name):
        for batch in batches:
            played.append(forfeited_match(visitor, host))
            endings.settle()
            yield batch

    assert rebuild(progress=play_between_batches) == []
    assert rating(host)["matches"] == len(played) > 2
    assert rebuild(check=True) == []
