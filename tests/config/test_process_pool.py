import os
import signal

import pytest

from config.process.pool import Thinkers
from tests.support.processes import PATIENCE


def test_a_pool_that_stops_answering_is_replaced():
    thinkers = Thinkers(1)
    stuck = thinkers.run(PATIENCE, os.getpid)
    os.kill(stuck, signal.SIGSTOP)
    try:
        with pytest.raises(TimeoutError):
            thinkers.run(0.1, os.getpid)
        assert thinkers.run(PATIENCE, os.getpid) != stuck
    finally:
        os.kill(stuck, signal.SIGCONT)
        thinkers.stop()
