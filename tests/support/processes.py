"""Child processes that can be killed, frozen and restarted, and that never outlive their starter."""

import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Generous, because it is only ever spent in full on a failure.
PATIENCE = float(os.environ.get("TAPROOM_TEST_PATIENCE", "120"))


def wait_until(condition, what="the condition", seconds=PATIENCE, every=0.05):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(every)
    return value


def free_port():
    """Below the range that the system hands to clients, so that it stays free during a restart."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@cache
def _reaper():
    script = Path(__file__).with_name("reaper.py")
    return subprocess.Popen(
        [sys.executable, "-IS", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
    )


class Process:
    """A command and all its children. `ready` says when it has started; `popen` goes to Popen."""

    def __init__(self, command, log, ready=lambda: True, stop_signal=signal.SIGTERM, **popen):
        self.command, self.log, self.ready = [str(part) for part in command], Path(log), ready
        self.popen = {"cwd": ROOT, **popen}
        self._stop_signal = stop_signal
        self._child = None

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.poll() is None

    @property
    def output(self):
        """All that it has written, over every start."""
        return self.log.read_text(errors="replace")

    def start(self, wait=True):
        assert not self.running
        self.kill()  # the children of one that died by itself
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.popen,
            )
        _reaper().stdin.write(b"+%d\n" % self.pid)
        if wait:
            self.wait_ready()
        return self

    def wait_ready(self):
        with suppress(TimeoutError):
            wait_until(lambda: not self.running or self.ready())
        if not (self.running and self.ready()):
            raise RuntimeError(f"{' '.join(self.command)} did not start:\n{self.output[-4000:]}")

    def kill(self):
        """SIGKILL, with no chance to tidy up."""
        if self._child:
            self._signal_all(signal.SIGKILL)
            self._child.wait()
            _reaper().stdin.write(b"-%d\n" % self.pid)
            self._child = None

    def stop(self, seconds=30):
        """Ask it to stop. Returns its exit status, or None if it had to be killed."""
        status = None
        if self._child:
            self.thaw()
            self._child.send_signal(self._stop_signal)
            with suppress(subprocess.TimeoutExpired):
                status = self._child.wait(seconds)
            self.kill()
        return status

    def restart(self):
        self.stop()
        self.start()

    def freeze(self):
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, signum):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signum)
