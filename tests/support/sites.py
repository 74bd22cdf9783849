"""Whole sites in real processes, for tests and scripts. Both are context managers.

Keyword arguments in capitals are environment variables: `EmbeddedSite(TAPROOM_BOT_DELAY="1")`.
Unless they say otherwise, bots answer at once and rate limits are off.
With `restore=PATH`, a site begins as that backup. With `wrong_time=True`, it has `set_time`.
"""

import fcntl
import hashlib
import json
import os
import secrets
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import yaml

from tests.support.players import Player
from tests.support.processes import PATIENCE, ROOT, Process, free_port, listening, wait_until
from tests.support.services import Postgres, Redis

TAPROOM = (sys.executable, ROOT / "manage.py")
APPS = ("accounts", "config", "games")


def clean_environment():
    """This process's environment, less whatever would configure a site."""
    ours = ("TAPROOM_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "CELERY_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def taproom_of(checkout):
    """The command of another checkout, in which `./run --help` has been run."""
    return Path(checkout, ".venv/bin/python").absolute(), Path(checkout, "manage.py").absolute()


def compose_command(service, taproom=TAPROOM):
    """What docker-compose.yml runs for that service, with that Python's programs."""
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    program, *arguments = shlex.split(services[service]["command"])
    return [*{"taproom": taproom, "celery": (taproom[0], "-m", "celery")}[program], *arguments]


@cache
def _migrated_database():
    """An empty site's SQLite file, kept in the virtual environment until a migration or a library changes."""
    sources = [
        ROOT / "requirements/run.txt",
        *sorted(path for app in APPS for path in (ROOT / app).glob("**/migrations/*.py")),
    ]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    kept = Path(sys.prefix) / f"migrated-{digest}.sqlite3"
    with kept.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            with Site() as site:
                site.taproom("migrate")
                shutil.copy(site.folder / "data/taproom.sqlite3", kept.with_suffix(".part"))
            kept.with_suffix(".part").rename(kept)
    return kept


class Web(Process):
    """A web process, which keeps its port when it is restarted."""

    def __init__(self, command, log, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        address = ["--host", "127.0.0.1", "--port", self.port]
        super().__init__([*command, *address], log, lambda: listening(self.port), **popen)


class Site:
    """A data folder and an environment. By itself it starts nothing, and runs commands."""

    def __init__(self, taproom=TAPROOM, restore=None, wrong_time=False, **variables):
        self._taproom, self._backup = taproom, restore
        self._cleanup = ExitStack()
        self.folder = Path(tempfile.mkdtemp(prefix="taproom-site-"))
        self._cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)
        self.webs, self.processes = [], []
        self.env = clean_environment() | {
            "TAPROOM_DATA": str(self.folder / "data"),
            "TAPROOM_BOT_DELAY": "0",
            "TAPROOM_RATE_LIMITS": "off",
            **{name: str(value) for name, value in variables.items()},
        }
        if wrong_time:
            hook = ROOT / "tests/support/wrong_time"
            self.env |= {"PYTHONPATH": str(hook), "WRONG_TIME_FOLDER": str(self.folder)}

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
        self._cleanup.close()

    def _start(self):
        if self._backup:
            self.taproom("restore", self._backup)

    def migrated(self):
        """Much quicker than `taproom("migrate")`, on SQLite: it copies a database."""
        if "DATABASE_URL" in self.env:
            self.taproom("migrate")
        else:
            (self.folder / "data").mkdir(mode=0o700, exist_ok=True)
            shutil.copy(_migrated_database(), self.folder / "data/taproom.sqlite3")
        return self

    @property
    def url(self):
        return self.webs[0].url

    @property
    def output(self):
        """Every process's log."""
        return "\n".join(f"--- {process.log.stem}\n{process.output}" for process in self.processes)

    def taproom(self, *arguments, check=True, input=None, **variables):
        """Run a command against this site, and return the finished process."""
        done = subprocess.run(
            [*self._taproom, *map(str, arguments)],
            env=self.env | variables,
            cwd=self.folder,
            input=input or "",
            capture_output=True,
            text=True,
            timeout=5 * PATIENCE,
        )
        assert not (check and done.returncode), f"taproom {arguments[0]} failed:\n{done.stdout}{done.stderr}"
        return done

    def python(self, code):
        """Run code with Django set up for this site. Returns its variable `result`, by way of JSON."""
        report = "import json; print('\\n' + json.dumps(globals().get('result'), default=str))"
        script = f"exec({textwrap.dedent(code) + chr(10) + report!r}, {{}})"
        return json.loads(self.taproom("shell", "--no-imports", "-c", script).stdout.splitlines()[-1])

    def set_time(self, seconds, process=None):
        """Put that process's time of day, or everyone's, this far ahead."""
        assert "WRONG_TIME_FOLDER" in self.env
        (self.folder / str(process.pid if process else "all")).write_text(str(seconds))

    def guest(self, web=0):
        """A new guest, who talks to that web process."""
        return self.player(web=web).become_guest()

    def accounts(self, *names):
        """New full accounts, spread over the web processes. Ask for all at once: each call starts Django."""
        tokens = self.python(f"""
            from accounts.models import User
            from accounts.auth.tokens import issue_token
            result = [issue_token(User.objects.create_user(name)) for name in {names}]
        """)
        return [self.player(token, n % len(self.webs), names[n]) for n, token in enumerate(tokens)]

    def player(self, token=None, web=0, username=None):
        """With no token, a spectator."""
        return self._cleanup.enter_context(Player(self.webs[web].url, token, username))

    def _add(self, kind, command, name):
        process = kind(command, self.folder / f"{name}.log", env=self.env, cwd=self.folder)
        self.processes.append(process)
        return process


class EmbeddedSite(Site):
    """`taproom serve` on SQLite. `site.web` is its process."""

    def _start(self):
        super()._start()
        if not self._backup and self._taproom is TAPROOM:
            self.migrated()
        self.web = self._add(Web, [*self._taproom, "serve"], "web")
        self.webs = [self.web]
        self.web.start()


class ProductionSite(Site):
    """The services of docker-compose.yml: `webs`, the workers `clock` and `thinking`, and `beat`.

    It has its own `redis`, and its own database in `postgres`, which it starts unless it is given one.
    """

    def __init__(self, webs=2, postgres=None, **variables):
        super().__init__(**{"TAPROOM_SECRET_KEY": secrets.token_urlsafe(50), **variables})
        self._web_count, self.postgres = webs, postgres

    def _start(self):
        self.redis = self._cleanup.enter_context(Redis())
        self.postgres = self.postgres or self._cleanup.enter_context(Postgres())
        self.env.setdefault("DATABASE_URL", self.postgres.create_database())
        self.env["REDIS_URL"] = self.redis.url
        self.taproom(*compose_command("migrate")[len(TAPROOM) :])
        super()._start()
        command = partial(compose_command, taproom=self._taproom)
        self.webs = [self._add(Web, command("web"), f"web{n}") for n in range(self._web_count)]
        self.clock, self.thinking, self.beat = (
            self._add(Process, command(name), name) for name in ("clock", "thinking", "beat")
        )
        for process in self.processes:
            process.start(wait=False)
        for process in self.processes:
            process.wait_ready()
        spectator = self.player()
        try:
            wait_until(lambda: spectator.get("/healthz").is_success, "the site to be healthy", every=0.2)
        except TimeoutError as error:
            raise RuntimeError(f"{error}\n{self.output}") from None
