"""A PostgreSQL and a Redis of our own, on free loopback ports. Both are context managers."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.processes import Process, free_port


class Missing(Exception):
    """A program is not installed. The message says what to install."""


def find_postgres():
    """The folder of PostgreSQL's programs, which Debian keeps off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if initdb := shutil.which("initdb") or (debian and debian[-1]):
        return Path(initdb).resolve().parent
    raise Missing("PostgreSQL is not installed (apt install postgresql, or brew install postgresql).")


def find_redis():
    if server := shutil.which("redis-server") or shutil.which("valkey-server"):
        return server
    raise Missing("Redis is not installed (apt install redis-server, or brew install redis).")


def find_chromium():
    """The headless shell is the same engine, and opens no window for each visitor."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if browser := next(filter(None, map(shutil.which, names)), None):
        return browser
    raise Missing("Chromium is not on the path (apt install chromium-headless-shell).")


def find_webkit():
    """WebKitWebDriver, its browser and Xvfb, as the browser has no headless mode."""
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if all(programs := (shutil.which("WebKitWebDriver"), browser, shutil.which("Xvfb"))):
        return programs
    raise Missing("WebKit's driver or Xvfb is not installed (apt install webkit2gtk-driver xvfb).")


def find_firefox():
    """geckodriver and its browser."""
    if not (browser := shutil.which("firefox-esr") or shutil.which("firefox")):
        raise Missing("Firefox is not on the path (apt install firefox-esr).")
    if not (driver := shutil.which("geckodriver")):
        raise Missing("geckodriver is not on the path (conda install -c conda-forge geckodriver).")
    return driver, browser


def find_caddy():
    if caddy := shutil.which("caddy"):
        return caddy
    raise Missing("Caddy is not installed (apt install caddy, or brew install caddy).")


def find_compose():
    """The command, as a list. It needs no Docker engine to check a file."""
    for command in (["docker-compose"], ["docker", "compose"]):
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run([*command, "version"], check=True, capture_output=True)
            return command
    raise Missing("Docker Compose is not installed (conda install -c conda-forge docker-compose).")


class _Service(Process):
    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.log.parent, ignore_errors=True)


class Postgres(_Service):
    """With `durable=False` it never waits for the disk, which is quicker and survives all but a power cut."""

    _frozen = ()

    def __init__(self, durable=True):
        programs, self.port = find_postgres(), free_port()
        folder = Path(tempfile.mkdtemp(prefix="taproom-postgres-"))
        popen = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            popen |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        data = folder / "data"
        initdb = [programs / "initdb", data, "-U", "taproom", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **popen)
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 200,
            "fsync": "on" if durable else "off",
        }
        command = [programs / "postgres", "-D", data, *(f"--{k}={v}" for k, v in settings.items())]
        super().__init__(command, folder / "log", self._answers, signal.SIGINT, **popen)

    def url(self, database="postgres"):
        return f"postgres://taproom@127.0.0.1:{self.port}/{database}"

    def create_database(self):
        """The address of a new, empty database."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def freeze(self):
        """Each of its processes is a group of its own."""
        super().freeze()
        self._frozen = psutil.Process(self.pid).children()
        for child in self._frozen:
            with suppress(psutil.NoSuchProcess):
                child.suspend()

    def thaw(self):
        for child in self._frozen:
            with suppress(psutil.NoSuchProcess):
                child.resume()
        self._frozen = ()
        super().thaw()

    def crash(self):
        """An immediate shutdown: no checkpoint, and recovery at the next start."""
        self._child.send_signal(signal.SIGQUIT)
        self._child.wait()
        self.kill()

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True


class Redis(_Service):
    """It keeps nothing on disk, so a restart also empties it."""

    def __init__(self, *options):
        server, self.port = find_redis(), free_port()
        folder = Path(tempfile.mkdtemp(prefix="taproom-redis-"))
        self.url = f"redis://127.0.0.1:{self.port}"
        command = [server, "--bind", "127.0.0.1", "--port", self.port, "--save", "", *options]
        super().__init__(command, folder / "log", self._answers, cwd=folder)

    def client(self):
        return redis.Redis.from_url(self.url)

    def empty(self):
        with self.client() as client:
            client.flushall()

    def _answers(self):
        with suppress(redis.RedisError), self.client() as client:
            return client.ping()
