import os
import signal

import pytest

from config.process.pool import ProcessPool
from tests.support.processes import PATIENCE


def test_a_pool_that_stops_answering_is_replaced():
    pool = ProcessPool(1)
    stuck = pool.run(PATIENCE, os.getpid)
    os.kill(stuck, signal.SIGSTOP)
    try:
        with pytest.raises(TimeoutError):
            pool.run(0.1, os.getpid)
        assert pool.run(PATIENCE, os.getpid) != stuck
    finally:
        os.kill(stuck, signal.SIGCONT)
        pool.stop()
