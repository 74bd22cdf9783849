import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.analysis.models import Accuracy, Analysis
from tests.analysis.test_jobs import ask, look, work_through
from tests.support.cast import let_the_clock_play, play_on, start_match

BEFORE = ("analysis", "0003_accuracies")


def graded(grade, cost, **more):
    assessment = {"grade": grade, "cost": cost, "win": 0.4, "rival": {"type": "call"}, "rival_win": 0.5}
    return {"seq": 2, "chances": [0.5, 0.5], "assessment": assessment | more}


def stored_after(migration):
    return MigrationExecutor(connection).migrate([migration]).apps.get_model("analysis", "Analysis").objects


@pytest.mark.long
def test_older_analyses_are_dropped_and_can_be_asked_for_again(transactional_db, host):
    current = [
        {"seq": 1, "chances": [0.5, 0.5]},
        graded("best", 0),
        graded("good", 0.005),
        graded("good", 0, too_close=True),
        graded("blunder", 0.1, figures={}),
    ]
    rows = [
        {"moments": current},
        {"moments": [{"seq": 1, "log": "{0} rolled."}], "in_english": True},
        {"moments": [*current, graded("blunder", 0.1)]},
        {"moments": [*current, graded("good", 0)]},
    ]
    kept, *dropped = match_ids = [
        play_on(start_match(host, "easy", game="mia", rules={"lives": 1})).header.id for _ in rows
    ]
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    stored = stored_after(BEFORE)
    for match_id, row in zip(match_ids, rows, strict=True):
        stored.create(match_id=match_id, status="done", **row)
    assert list(stored_after(("analysis", "0004_drop_older_analyses")).values_list("pk", "moments")) == [
        (kept, current)
    ]
    MigrationExecutor(connection).migrate(latest)

    assert not Analysis.objects.exists()
    assert look(dropped[0])["status"] == "none"
    ask(dropped[0])
    work_through()
    assert look(dropped[0])["status"] == "done"


@pytest.mark.long
def test_an_accuracy_that_counted_the_clocks_moves_is_dropped_and_others_are_kept(transactional_db, host):
    played, idle = (start_match(host, "easy", game="mia", rules={"lives": 2}) for _ in range(2))
    play_on(played)
    let_the_clock_play(idle, host)
    for each in (played, idle):
        Accuracy.objects.create(match_id=each.header.id, seat=0, value=0.31)
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    stored_after(("analysis", "0004_drop_older_analyses"))
    MigrationExecutor(connection).migrate(latest)
    assert list(Accuracy.objects.values_list("match", "value", "faults")) == [(played.header.id, 0.31, None)]
