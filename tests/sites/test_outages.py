"""Frozen, restarted and wrongly timed processes, on real sites."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from tests.faults.faults import frozen
from tests.support.players import choose, play_to_the_end
from tests.support.processes import wait_until
from tests.support.sites import TAPROOM, EmbeddedSite, ProductionSite

pytestmark = pytest.mark.long


def sql(site, statement, *values):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as connection:
        return connection.execute(statement, values).fetchall()


def at_my_turn(player, **terms):
    socket = player.socket(player.open_table("mia", rules={"lives": 6}, **terms)["id"])
    socket.my_turn()
    return socket


def times_out(socket):
    return socket.until(lambda frame: any(event["type"] == "timed_out" for event in frame["events"]))


def seconds_left(frame):
    return (datetime.fromisoformat(frame["deadline"]) - datetime.now(UTC)).total_seconds()


def test_a_process_frozen_with_a_lock_holds_up_only_that_table_and_not_for_good(start):
    site = start(ProductionSite())
    player = site.guest(web=0)
    held, other = at_my_turn(player, clock=600), at_my_turn(player, clock=600)
    locking = "SELECT 1 FROM matches_match WHERE id = %s FOR NO KEY UPDATE"
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    with ThreadPoolExecutor(1) as pool, psycopg.connect(site.env["DATABASE_URL"]) as ours:
        # Our lock stops the join at a known point, and then passes to the frozen process.
        ours.execute(locking, [held.frame["id"]])
        joining = pool.submit(site.player(player.token, web=1).post, f"matches/{held.frame['id']}/join/")
        wait_until(lambda: sql(site, waiting), "the join to wait")
        with frozen(site.webs[1]):
            ours.commit()
            prompt = held.frame["prompt"]
            held.send(type="act", prompt=prompt, action=choose(held.frame))
            other.act()
            held.until(lambda frame: frame["prompt"] != prompt)
            times_out(at_my_turn(player, clock=5))
        assert joining.result().status_code == 503


def test_a_locked_match_does_not_hold_up_the_others_in_its_batch(production_site):
    player = production_site.guest()
    held, other = at_my_turn(player, clock=600), at_my_turn(player, clock=600)
    with psycopg.connect(production_site.env["DATABASE_URL"]) as ours:
        ours.execute("SELECT 1 FROM matches_match WHERE id = %s FOR NO KEY UPDATE", [held.frame["id"]])
        held.send(type="act", prompt=held.frame["prompt"], action=choose(held.frame))
        other.act()
        assert held.message("error")["code"] == "busy"
    held.act()


def test_only_processes_that_serve_have_limits_on_their_waits(production_site):
    show = """
        from django.db import connection
        names = ["lock_timeout", "idle_in_transaction_session_timeout", "tcp_keepalives_idle"]
        with connection.cursor() as cursor:
            result = [cursor.execute(f"SHOW {name}").fetchone()[0] for name in names]
    """
    assert production_site.python(show) == ["0", "0", "10"]
    for module in ("config.asgi", "config.celery"):
        assert production_site.python(f"\n        import {module}{show}") == ["5s", "4s", "10"]


def test_cheap_bots_play_on_while_hard_thinking_is_stuck(start):
    site = start(ProductionSite(webs=1))
    player = site.guest()
    with frozen(site.thinking):
        easy, medium, hard = (
            player.socket(player.open_table("mia", ["me", f"bot:{level}"], clock=600)["id"])
            for level in ("easy", "medium", "hard")
        )
        assert [play_to_the_end(each)["status"] for each in (easy, medium)] == ["finished"] * 2
    assert play_to_the_end(hard)["status"] == "finished"


def test_a_rolling_restart_disturbs_no_clock(start):
    site = start(ProductionSite())
    player = site.guest()
    before = at_my_turn(player, clock=600).frame
    for web in site.webs:
        web.restart()
    wait_until(lambda: not sql(site, "SELECT 1 FROM matches_heartbeat WHERE stopped"), "the handover")
    # A starved machine may really stall, and that is rightly an outage.
    causes = {cause for [cause] in sql(site, "SELECT cause FROM matches_outage WHERE began_at IS NOT NULL")}
    assert causes <= {"a server stalled"}
    assert causes or player.frame(before["id"])["deadline"] == before["deadline"]


def test_with_every_process_at_a_different_time_clocks_are_true_and_run_out(start):
    site = start(ProductionSite(wrong_time=True))
    for process, seconds in zip(site.processes, (-8, 3600, 60, -60, -3600), strict=True):
        site.set_time(seconds, process)
    time.sleep(0.5)
    for web in (0, 1):
        asked = time.monotonic()
        frame = at_my_turn(site.guest(web), clock=600).frame
        assert frame["clock_reset"] or 599 - (time.monotonic() - asked) < seconds_left(frame) < 601
    times_out(at_my_turn(site.guest(), clock=5))
    assert site.player().get("/healthz").is_success
    assert len(sql(site, "SELECT 1 FROM matches_outage")) < 10


def test_health_names_a_frozen_database(start):
    site = start(ProductionSite(webs=1))
    with frozen(site.postgres):
        answer = site.player().get("/healthz")
        assert (answer.status_code, answer.json()["database"]) == (503, False)
        assert "Not working: database" in site.taproom("health", check=False).stderr
    wait_until(lambda: site.player().get("/healthz").is_success, "health", every=0.5)


@pytest.mark.parametrize("restarted", [False, True])
def test_play_goes_on_after_the_time_goes_back_an_hour(start, restarted):
    site = start(EmbeddedSite(wrong_time=True, TAPROOM_BOT_DELAY=0.5))
    player = site.guest()
    socket = at_my_turn(player, clock=5)
    if restarted:
        site.web.stop()
    site.set_time(-3600)
    if restarted:
        site.web.start()
        socket = player.socket(socket.frame["id"])
    socket.until(lambda frame: seconds_left(frame) < -3000)
    times_out(socket)
    socket.until(lambda frame: frame["to_act"] != [frame["seat"]])
    assert socket.my_turn()["prompt"]


@pytest.mark.parametrize(
    "kind", [EmbeddedSite, lambda: ProductionSite(webs=1)], ids=["embedded", "production"]
)
def test_moves_sent_in_time_to_a_frozen_process_all_count(start, kind):
    site = start(kind())
    player = site.guest()
    frames = [at_my_turn(player, clock=12).frame for _ in range(5)]
    time.sleep(max(0, min(map(seconds_left, frames)) - 2))
    with ThreadPoolExecutor(5) as pool, frozen(site.webs[0]):
        answers = pool.map(player.act, frames)
        time.sleep(max(3.5, max(map(seconds_left, frames)) + 1))
    assert [answer["timeouts"] for answer in answers] == [0] * 5


def test_near_the_limit_of_open_files_spectators_give_way_and_nobody_loses_time(start):
    site = start(EmbeddedSite(taproom=["prlimit", "--nofile=128:256", *TAPROOM]))
    assert resource.prlimit(site.web.pid, resource.RLIMIT_NOFILE) == (256, 256)
    player = site.guest()
    before = at_my_turn(player, clock=600).frame
    crowd = site.player()
    early = crowd.socket(before["id"])
    firsts = (crowd.socket(before["id"]).first for _ in range(256))
    assert next(first for first in firsts if first["type"] == "error")["code"] == "server_full"
    assert "Near the limit of 256 open files" in site.web.output
    socket = player.socket(before["id"])
    assert socket.frame["prompt"] == before["prompt"]

    resource.prlimit(site.web.pid, resource.RLIMIT_NOFILE, (3, 256))
    assert early.message("error")["code"] == "server_full"
    time.sleep(2)
    resource.prlimit(site.web.pid, resource.RLIMIT_NOFILE, (256, 256))
    later = datetime.fromisoformat(before["deadline"]) + timedelta(seconds=1.5)
    socket.until(lambda frame: datetime.fromisoformat(frame["deadline"]) > later)
    assert "open files of process" in site.web.output
