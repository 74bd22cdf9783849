"""The faults. Each is a context manager: the site is broken inside it, and is left to recover after it."""

import errno
import resource
import shutil
from contextlib import contextmanager
from pathlib import Path

SMALL_DISK_BYTES = 256 * 2**20


@contextmanager
def _down(process, end):
    end()
    yield
    process.start()


def kill_a_web_process(site, rng):
    web = rng.choice(site.webs)
    return _down(web, web.kill)


def kill_the_clock_worker(site, rng):
    return _down(site.clock, site.clock.kill)


def kill_the_thinking_worker(site, rng):
    return _down(site.thinking, site.thinking.kill)


def kill_beat(site, rng):
    return _down(site.beat, site.beat.kill)


def restart_redis(site, rng):
    return _down(site.redis, site.redis.kill)


@contextmanager
def freeze_redis(site, rng):
    site.redis.freeze()
    yield
    site.redis.thaw()


@contextmanager
def empty_redis(site, rng):
    site.redis.empty()
    yield


def restart_postgresql(site, rng):
    return _down(site.postgres, rng.choice([site.postgres.stop, site.postgres.crash]))


@contextmanager
def refuse_every_write(site, rng):
    """A full disk without the privileges to mount one: the server may not write a byte to any file."""
    limits = resource.prlimit(site.web.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.web.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(site.web.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def fill_the_disk(site, rng):
    ballast = Path(site.env["TAPROOM_DATA"]) / "ballast"
    if shutil.disk_usage(ballast.parent).total > SMALL_DISK_BYTES:
        raise ValueError("Only a file system of 256 MB or less, made for the purpose, will be filled.")
    try:
        with ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(2**16))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    yield
    ballast.unlink()


PRODUCTION = (
    kill_a_web_process,
    kill_the_clock_worker,
    restart_redis,
    kill_the_thinking_worker,
    restart_postgresql,
    freeze_redis,
    kill_beat,
    empty_redis,
)
EMBEDDED = (kill_a_web_process, refuse_every_write)
EMBEDDED_ON_A_SMALL_DISK = (kill_a_web_process, fill_the_disk)
