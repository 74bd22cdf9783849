import logging

import kombu
from django.db import OperationalError

from config.logs import OutagesInOneLine
from tests.support.fixtures import need
from tests.support.services import Redis, find_redis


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
