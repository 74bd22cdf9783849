from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import DatabaseError, connection, models, transaction

from config.db.append_only import AppendOnlyError
from config.refusal import Refusal
from games.matches import moves, play
from games.matches.clocks import outages
from games.matches.log import reader
from games.matches.log.append import append, pending_step
from games.matches.models import Match, Step
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from tests.support.cast import person, play_on, start_match, user_to_act

ROLL = {"type": "roll"}


def a_roll(snapshot):
    return moves.by_player(user_to_act(snapshot).pk, 1, ROLL)


@pytest.fixture
def mia(host, visitor):
    return start_match(host, visitor, game="mia")


def test_of_two_appends_at_one_seq_only_the_first_is_stored(mia):
    entry = pending_step(a_roll(mia)(mia))
    assert append([entry]) == {mia.header.id}
    assert append([entry]) == set()
    assert (Step.objects.count(), Match.objects.get().seq) == (2, 2)


def test_an_empty_batch_stores_nothing(db):
    assert append([]) == set()


def test_a_loser_in_a_batch_does_not_hold_up_the_rest(host, visitor):
    snapshots = [start_match(host, visitor, game="mia") for _ in range(3)]
    entries = [pending_step(a_roll(snapshot)(snapshot)) for snapshot in snapshots]
    append([entries[1]])
    assert append(entries) == {entries[0].match_id, entries[2].match_id}


def test_a_timeout_decided_before_the_clocks_restarted_is_not_stored(mia):
    timeout = moves.timed_out(mia, 0)
    outages.restart_clocks("a test", Match.objects.all())
    assert not play.store(timeout)


def test_the_stored_log_replays_to_the_live_table(host, visitor):
    live = play_on(start_match(host, visitor, "easy", preset="school", rules={}))
    *_, replayed = reader.history(live)
    assert replayed == live.position


def test_steps_refuse_every_change(mia):
    step = Step.objects.get()
    for change in (step.save, step.delete, Step.objects.all().delete, lambda: Step.objects.update(seat=1)):
        with pytest.raises(AppendOnlyError):
            change()
    with pytest.raises(models.ProtectedError):
        Match.objects.all().delete()


@pytest.mark.parametrize("statement", ["UPDATE matches_step SET seat = 1", "DELETE FROM matches_step"])
def test_postgresql_itself_refuses_to_change_a_step_and_sqlite_leaves_it_to_the_model(mia, statement):
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
        refused = False
    except DatabaseError:
        refused = True
    assert refused == (connection.vendor == "postgresql")


def test_a_step_that_is_rolled_back_is_not_remembered(transactional_db):
    snapshot = start_match(person("host"), person("visitor"), game="mia")
    with transaction.atomic():
        play.play(snapshot.header.id, a_roll(snapshot))
        reader.load(snapshot.header.id)
        transaction.set_rollback(True)
    resigned = play.play(snapshot.header.id, moves.resignation(snapshot.header.user_ids[0]))
    assert reader.load(snapshot.header.id).position.step == resigned.position.step


def race(*calls):
    def run(call):
        try:
            return call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_racing_threads_spend_a_prompt_once(transactional_db):
    snapshot = start_match(person("host"), person("visitor"), game="mia")
    roll = a_roll(snapshot)
    outcomes = race(*[lambda: play.play(snapshot.header.id, roll)] * 6)
    assert outcomes.count("stale_prompt") == 5
    assert Step.objects.count() == 2


def test_racing_joins_fill_the_last_seat_once(transactional_db):
    host, *others = (person(f"player{index}") for index in range(6))
    match_id = seating.open_table(Terms("mia"), [host, None], host=host).header.id
    outcomes = race(*[lambda user=user: seating.join(match_id, user) for user in others])
    assert outcomes.count("table_full") == 4
    assert Step.objects.count() == 1
