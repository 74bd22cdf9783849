import logging
import subprocess

import kombu
import pytest
from django.db import OperationalError

from config.process.logs import OutagesInOneLine
from tests.support.fixtures import need
from tests.support.processes import free_port
from tests.support.services import Redis, find_redis
from tests.support.sites import Site

# Nothing here connects to it.
UNUSED_DATABASE = f"postgres://127.0.0.1:{free_port()}/taproom"


def test_a_worker_with_a_full_prefetch_can_take_tasks_again_after_redis_dies(settings):
    need(find_redis)
    with Redis() as redis:
        connection = kombu.Connection(redis.url, transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS)
        queue = connection.SimpleQueue("clock")
        queue.channel.basic_qos(prefetch_count=1)
        queue.put("tick")
        task = queue.get_nowait()
        assert not queue.channel.qos.can_consume()
        redis.kill()
        task.ack()
        assert queue.channel.qos.can_consume()
        connection.collect()


def test_an_outage_is_logged_in_one_line_and_a_bug_with_its_traceback():
    def logged(error):
        record = logging.makeLogRecord(
            {"msg": "Tick %s failed", "args": (7,), "exc_info": (type(error), error, None)}
        )
        OutagesInOneLine().filter(record)
        return logging.Formatter().format(record)

    assert logged(OperationalError("refused\nIs it running?")) == "Tick 7 failed: refused"
    assert logged(KeyError("seat")) == "Tick 7 failed\nKeyError: 'seat'"


@pytest.mark.long
def test_the_broker_checks_a_certificate(tmp_path):
    need(find_redis)
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    self_signed = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*self_signed.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = [
        "--tls-port",
        port,
        "--tls-key-file",
        key,
        "--tls-cert-file",
        certificate,
        "--tls-auth-clients",
        "no",
    ]
    connect = """
        from config.celery import app
        try:
            result = app.connection().ensure_connection(max_retries=0).connected
        except Exception as error:
            result = str(error)
    """
    with Redis(*tls), Site(DATABASE_URL=UNUSED_DATABASE, REDIS_URL=f"rediss://127.0.0.1:{port}") as site:
        assert "certificate verify failed" in site.python(connect)
        site.env["REDIS_URL"] += f"?ssl_ca_certs={certificate}"
        assert site.python(connect) is True


def test_a_burst_of_messages_does_not_run_out_of_connections():
    need(find_redis)
    burst = """
        import asyncio
        from channels.layers import get_channel_layer
        from django.core.cache import cache
        from config import pubsub

        async def send():
            sends = (get_channel_layer().group_send("all", {}) for _ in range(pubsub.MAX_IN_FLIGHT))
            return [type(each).__name__ for each in await asyncio.gather(*sends, return_exceptions=True)]

        pool = cache._redis._cache.get_client().connection_pool
        result = asyncio.run(send()), len([pool.get_connection() for _ in range(150)])
    """
    with Redis() as redis, Site(DATABASE_URL=UNUSED_DATABASE, REDIS_URL=redis.url) as site:
        outcomes, held = site.python(burst)
    assert "MaxConnectionsError" not in outcomes
    assert held == 150


@pytest.mark.long
def test_a_queue_stops_growing_while_its_workers_are_away_and_others_do_not():
    need(find_redis)
    away = """
        import time, redis
        from django.conf import settings
        from config import celery
        from games.jobs import tasks
        celery.LONGEST_QUEUE, claim = 50, ("a", 1, "bot", "2027-01-01T00:00Z")
        for _ in range(50):
            tasks.wake_match.apply_async(claim, queue="thinking")
        time.sleep(1.1)
        for _ in range(50):
            tasks.wake_match.apply_async(claim, queue="thinking")
            tasks.wake_match.apply_async(claim, queue="clock")
        result = [redis.from_url(settings.REDIS_URL).llen(queue) for queue in ("thinking", "clock")]
    """
    with Redis() as redis, Site(DATABASE_URL=UNUSED_DATABASE, REDIS_URL=redis.url) as site:
        assert site.python(away) == [50, 50]
