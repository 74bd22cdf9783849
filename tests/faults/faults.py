"""The faults. Each is a context manager: the site is broken inside it, and is left to recover after it."""

import errno
import resource
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from tests.support.processes import free_port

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


@contextmanager
def _waiting(*requests):
    """Send these requests, each on a thread of its own, and wait for their answers after the block."""
    with ThreadPoolExecutor(len(requests)) as threads:
        answers = [threads.submit(request) for request in requests]
        yield
    assert all(answer.result().status_code != 500 for answer in answers)


@contextmanager
def stop_a_worker(site, rng):
    """The worker for chores is frozen, while two people who have just sat down ask for their inboxes."""
    host, guest = site.guest(), site.guest()
    with frozen(site.clock):
        table = guest.join(host.open_table("mia", seats=["me", "open"], clock=3600)["id"])["id"]
        with _waiting(*[partial(host.get, "notifications/")] * 12):
            yield
    host.post(f"matches/{table}/resign/")


@contextmanager
def stop_the_embedded_workers(site, rng):
    """The processes that think are frozen, while people ask for puzzles that must be searched for."""
    solver = site.guest()
    solver.get("puzzles/daily/mia/")  # the first search starts them
    site.python("from games.practice.models import Puzzle; Puzzle.objects.filter(day=None).delete()")
    searches = [partial(solver.get, "puzzles/next/tenthousand/")] * 12
    workers = psutil.Process(site.web.pid).children()
    for worker in workers:
        with suppress(psutil.NoSuchProcess):  # of a pool that is being replaced
            worker.suspend()
    with _waiting(*searches):
        try:
            yield
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.resume()


@contextmanager
def silence_the_mail_server(site, rng):
    """It accepts connections and says nothing, while people ask for a new password."""
    silent = socket.create_server(("127.0.0.1", urlsplit(site.env["TAPROOM_EMAIL_URL"]).port))
    visitors = [site.player(web=number % len(site.webs)) for number in range(8)]
    resets = [
        partial(each.send_form, "/accounts/password/reset/", email="ale@example.org") for each in visitors
    ]
    with _waiting(*resets), silent:
        yield


def mail_variables():
    """For a site whose mail server is there only during `silence_the_mail_server`."""
    return {
        "TAPROOM_EMAIL_URL": f"smtp://127.0.0.1:{free_port()}",
        "TAPROOM_EMAIL_FROM": "taproom@example.org",
    }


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
    stop_a_worker,
    silence_the_mail_server,
)
_OF_ONE_PROCESS = (kill_a_web_process, freeze_a_web_process, skew_a_clock, exhaust_open_files)
_OF_ITS_HELPERS = (stop_the_embedded_workers, silence_the_mail_server)
EMBEDDED = (*_OF_ONE_PROCESS, *_OF_ITS_HELPERS, refuse_every_write)
EMBEDDED_ON_A_SMALL_DISK = (*_OF_ONE_PROCESS, *_OF_ITS_HELPERS, fill_the_disk)


def takes_the_site_down(fault, site):
    """Whether no home page can be expected meanwhile, because the database or the only server is away."""
    of_a_server = (kill_a_web_process, freeze_a_web_process, exhaust_open_files)
    return fault in (restart_postgresql, freeze_postgresql) or (fault in of_a_server and len(site.webs) == 1)
