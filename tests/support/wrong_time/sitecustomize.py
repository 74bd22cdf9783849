"""Lets a test set this process's time of day wrong. Monotonic time is untouched, as on a real machine."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

import time_machine

FOLDER = Path(os.environ["WRONG_TIME_FOLDER"])
_traveller = time_machine.travel(time.time()).start()
_offset = 0.0


def _catch_up():
    """A file named for the process group, or else `all`, holds the error in seconds."""
    global _offset
    for name in (str(os.getpgrp()), "all"):
        with suppress(OSError, ValueError):
            wanted = float((FOLDER / name).read_text())
            _traveller.shift(wanted - _offset)
            _offset = wanted
            return


def _follow():
    while True:
        time.sleep(0.05)
        _catch_up()


def _start():
    _catch_up()
    threading.Thread(target=_follow, daemon=True).start()


time.time()  # the traveller's time starts to run when it is first read
_start()
os.register_at_fork(after_in_child=_start)
