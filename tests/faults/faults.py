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


@contextmanager
def frozen(process):
    process.freeze()
    try:
        yield
    finally:
        process.thaw()


@contextmanager
def _limited(process, what, limit):
    limits = resource.prlimit(process.pid, what)
    resource.prlimit(process.pid, what, (limit, limits[1]))
    yield
    resource.prlimit(process.pid, what, limits)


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


def freeze_redis(site, rng):
    return frozen(site.redis)


def freeze_a_web_process(site, rng):
    return frozen(rng.choice(site.webs))


def freeze_postgresql(site, rng):
    return frozen(site.postgres)


@contextmanager
def skew_a_clock(site, rng):
    process = rng.choice(site.processes)
    site.set_time(rng.choice([-3600, -8, 8, 3600]), process)
    yield
    site.set_time(0, process)


@contextmanager
def exhaust_open_files(site, rng):
    """The process keeps those that it has, and can open no more."""
    with _limited(rng.choice(site.webs), resource.RLIMIT_NOFILE, 3):
        yield


@contextmanager
def restart_the_web_processes_in_turn(site, rng):
    *others, last = site.webs
    for web in others:
        web.restart()
    with _down(last, last.stop):
        yield


@contextmanager
def empty_redis(site, rng):
    site.redis.empty()
    yield


def restart_postgresql(site, rng):
    return _down(site.postgres, rng.choice([site.postgres.stop, site.postgres.crash]))


@contextmanager
def refuse_every_write(site, rng):
    """A full disk without the privileges to mount one: the server may not write a byte to any file."""
    with _limited(site.web, resource.RLIMIT_FSIZE, 0):
        yield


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
    freeze_a_web_process,
    skew_a_clock,
    freeze_postgresql,
    exhaust_open_files,
    restart_the_web_processes_in_turn,
)
_OF_ONE_PROCESS = (kill_a_web_process, freeze_a_web_process, skew_a_clock, exhaust_open_files)
EMBEDDED = (*_OF_ONE_PROCESS, refuse_every_write)
EMBEDDED_ON_A_SMALL_DISK = (*_OF_ONE_PROCESS, fill_the_disk)
