import importlib
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware
from django.test import override_settings

import config
from tests.support.processes import ROOT, free_port
from tests.support.sites import Site, compose_command

# Nothing listens there, and reading the settings connects to nothing.
NOWHERE = f"127.0.0.1:{free_port()}"
SERVICES = {
    "DATABASE_URL": f"postgres://taproom:hunter2@{NOWHERE}/taproom",
    "REDIS_URL": f"redis://{NOWHERE}",
}
BEHIND_TLS = {"TAPROOM_URL": "https://games.example.org", "TAPROOM_PROXIES": "127.0.0.1"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Reads the settings afresh, and leaves this process's own as they were."""
    monkeypatch.setattr(config, "settings", config.settings)
    loaded = [name for name in sys.modules if name.startswith("config.settings")]
    for name in loaded:
        monkeypatch.delitem(sys.modules, name)

    def load(**variables):
        for name, value in {"TAPROOM_DATA": tmp_path, **variables}.items():
            monkeypatch.setenv(name, str(value))
        for name in loaded:
            sys.modules.pop(name, None)
        return importlib.import_module("config.settings")

    return load


def test_with_nothing_set_it_is_sqlite_with_debug_off_and_a_private_key_that_lasts(load, tmp_path):
    settings = load()
    assert (settings.DEBUG, settings.TAPROOM_EMBEDDED) == (False, True)
    assert settings.DATABASES["default"]["NAME"].parent == tmp_path
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0
    assert load().SECRET_KEY == settings.SECRET_KEY != load(TAPROOM_DATA=tmp_path / "other").SECRET_KEY


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"DATABASE_URL": SERVICES["DATABASE_URL"]}, "DATABASE_URL is set but REDIS_URL is not"),
        ({"REDIS_URL": SERVICES["REDIS_URL"]}, "REDIS_URL is set but DATABASE_URL is not"),
        (SERVICES | {"DATABASE_URL": "mysql://taproom:hunter2@localhost/taproom"}, "starts with postgres://"),
        (SERVICES | {"DATABASE_URL": "postgres://taproom:hunter2/x@localhost/taproom"}, "write / as %2F"),
        (SERVICES | {"DATABASE_URL": "postgres://taproom:hunter2@localhost"}, "a database's name"),
        (SERVICES | {"REDIS_URL": "localhost:6379"}, "starts with redis://"),
        (SERVICES | {"REDIS_URL": "redis://:hunter2@localhost/first"}, "REDIS_URL must be a host"),
        ({"TAPROOM_SECRET_KEY": "hunter2"}, "TAPROOM_SECRET_KEY must hold a key of 32 characters"),
        ({"TAPROOM_URL": "games.example.org"}, "TAPROOM_URL must be a valid address"),
        ({"TAPROOM_URL": "http://example.org/games"}, "no path"),
        ({"TAPROOM_URL": "https://games.example.org"}, "set TAPROOM_PROXIES"),
        (
            {"TAPROOM_URL": "http://example.org:8080", "TAPROOM_PUBLISHED_PORT": "443"},
            "Set TAPROOM_PUBLISHED_PORT=8080",
        ),
        ({"TAPROOM_HSTS_PRELOAD": "on", "TAPROOM_HSTS_SUBDOMAINS": "off"}, "needs TAPROOM_HSTS_SUBDOMAINS"),
        ({"TAPROOM_OIDC_URL": "https://id.example.org"}, "needs TAPROOM_OIDC_URL and TAPROOM_OIDC_CLIENT_ID"),
        ({"TAPROOM_OIDC_CLIENT_SECRET": "hunter2"}, "needs TAPROOM_OIDC_URL and TAPROOM_OIDC_CLIENT_ID"),
        (
            {"TAPROOM_OIDC_URL": "http://id.example.org", "TAPROOM_OIDC_CLIENT_ID": "pub"},
            "must start with https",
        ),
        ({"TAPROOM_PASSWORDS": "off"}, "nobody could sign in"),
        ({"TAPROOM_PROXIES": "nginx"}, "addresses or networks, like .* not 'nginx'"),
        ({"TAPROOM_BOT_DELAY": "nan"}, "TAPROOM_BOT_DELAY must be a number"),
        ({"TAPROOM_DB_POOL": "2"}, "TAPROOM_DB_POOL must be a number, 10 or more"),
        ({"TAPROOM_RATE_LIMITS": "never"}, "must be on or off, not 'never'"),
        ({"TAPROOM_DATA": ROOT / "README.md"}, "TAPROOM_DATA: cannot use"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_quoted(load, variables, message):
    with pytest.raises(ImproperlyConfigured, match=message) as raised:
        load(**variables)
    assert "hunter2" not in str(raised.value)


def test_values_are_read_as_people_write_them(load, tmp_path):
    (tmp_path / "secret_key").write_bytes(b"\xef\xbb\xbf" + b"k" * 40 + b"\r\n")
    settings = load(
        TAPROOM_URL='"HTTPS://Games.Example.org:443/"\r',
        TAPROOM_PROXIES="10.0.0.0/8, ::1",
        TAPROOM_RATE_LIMITS=" OFF ",
        DATABASE_URL="",
    )
    assert settings.CSRF_TRUSTED_ORIGINS == ["https://games.example.org"]
    assert settings.TAPROOM_PROXIES == ["10.0.0.0/8", "::1"]
    assert (settings.TAPROOM_RATE_LIMITS, settings.SECRET_KEY) == (False, "k" * 40)


@pytest.mark.long
def test_a_key_file_saved_as_utf_16_is_named_and_goes_on_working(tmp_path):
    key_file = tmp_path / "secret_key"
    key_file.write_text("k" * 40, encoding="utf-16")
    with Site(TAPROOM_DATA=tmp_path) as site:
        assert f"{key_file} is not UTF-8" in site.taproom("check").stderr
        key = site.python("from django.conf import settings; result = settings.SECRET_KEY")
    assert key == "\ufffd\ufffd" + "k\0" * 40


def test_a_database_may_be_reached_by_its_socket(load):
    settings = load(**SERVICES | {"DATABASE_URL": "postgres://taproom@%2Fvar%2Frun%2FPostgres:5433/taproom"})
    assert [settings.DATABASES["default"][name] for name in ("HOST", "PORT")] == ["/var/run/Postgres", 5433]


def test_sqlite_is_told_to_flush_the_drive_itself(load):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(load().DATABASES["default"]["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_sqlite_that_is_too_old_is_named(load, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(ImproperlyConfigured, match=r"SQLite 3\.33 or later"):
        load()


@pytest.mark.long
def test_a_postgresql_that_is_too_old_stops_the_start_with_one_sentence(postgres, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import psycopg; psycopg.ConnectionInfo.server_version = 130_020"
    )
    with Site(**SERVICES | {"DATABASE_URL": postgres.create_database()}, PYTHONPATH=tmp_path) as site:
        said = site.taproom("serve", "--no-migrate", "--port", 0, check=False).stderr
    assert said.startswith("Cannot use the database: PostgreSQL 14 or later is required (found 13.20)")


@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({}, "max-age=31536000"),
        ({"TAPROOM_HSTS_SUBDOMAINS": "on"}, "max-age=31536000; includeSubDomains"),
        ({"TAPROOM_HSTS_PRELOAD": "on"}, "max-age=31536000; includeSubDomains; preload"),
    ],
)
def test_hsts_binds_the_hosts_other_sites_only_when_asked(load, variables, header, rf):
    loaded = vars(load(**BEHIND_TLS, **variables))
    with override_settings(**{name: value for name, value in loaded.items() if "HSTS" in name}):
        response = SecurityMiddleware(lambda request: HttpResponse())(rf.get("/", secure=True))
    assert response["Strict-Transport-Security"] == header


def test_an_emptied_key_file_is_named(load, tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(ImproperlyConfigured, match="secret_key must hold a key"):
        load()


def test_the_manual_lists_every_setting_and_no_other(load):
    listed = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert set(listed) == load().environment.KNOWN


@pytest.mark.parametrize("service", ["web", "clock"])
def test_a_half_set_process_stops_with_one_sentence(service):
    with Site(REDIS_URL=SERVICES["REDIS_URL"]) as site:
        done = subprocess.run(
            compose_command(service), env=site.env, cwd=ROOT, capture_output=True, text=True
        )
    assert done.returncode == 1
    assert done.stderr.startswith("Taproom cannot start: REDIS_URL is set but DATABASE_URL is not.")


@pytest.mark.long
def test_a_database_that_refuses_us_is_reported_without_its_password(postgres):
    address = postgres.url("no_such_database").replace("@", ":hunter2@")
    with Site(DATABASE_URL=address, REDIS_URL=SERVICES["REDIS_URL"]) as site:
        said = site.taproom("migrate", check=False).stderr
    assert "Cannot use the database" in said
    assert '"no_such_database" does not exist' in said
    assert "Traceback" not in said
    assert "hunter2" not in said


@pytest.mark.long
def test_production_settings_pass_the_deployment_check_and_a_misspelt_one_is_pointed_out():
    with Site(**SERVICES, **BEHIND_TLS, TAPROOM_BOTS_DELAY=1) as site:
        done = site.taproom("check", "--deploy", "--fail-level", "DEBUG")
    assert "no issues (2 silenced)" in done.stdout
    assert (
        "TAPROOM_BOTS_DELAY is not a setting, and is ignored. Did you mean TAPROOM_BOT_DELAY?" in done.stderr
    )
