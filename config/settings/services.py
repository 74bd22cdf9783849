"""Storage and messaging: SQLite in one process, or PostgreSQL, Redis and Celery."""

import sqlite3
from typing import Any
from urllib.parse import unquote

import environ
from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from config.settings.site import TAPROOM_DATA

_database = environment.url("DATABASE_URL", "postgres", "postgresql")
_redis = environment.url("REDIS_URL", "redis", "rediss")
if bool(_database) != bool(_redis):
    _given, _missing = ("DATABASE_URL", "REDIS_URL") if _database else ("REDIS_URL", "DATABASE_URL")
    raise ImproperlyConfigured(f"{_given} is set but {_missing} is not. Set both, or neither to use SQLite.")

if _database and not _database.path.strip("/"):
    raise ImproperlyConfigured("DATABASE_URL must end with a database's name, like postgres://host/taproom.")
if _redis and not (_redis.hostname and (_redis.path.strip("/") or "0").isdigit()):
    raise ImproperlyConfigured("REDIS_URL must be a host and perhaps a number, like redis://host:6379/0.")

TAPROOM_EMBEDDED = _database is None
REDIS_URL = environment.text("REDIS_URL")

if TAPROOM_EMBEDDED and sqlite3.sqlite_version_info < (3, 33):
    raise ImproperlyConfigured(f"SQLite 3.33 or later is needed. This Python has {sqlite3.sqlite_version}.")
# SQLite's write-ahead log is checkpointed once it is larger than this, and is then cut back to this size.
TAPROOM_WAL_BYTES = 16 * 2**20

_POOL_SIZE = int(environment.number("TAPROOM_DB_POOL", 20, 10))
# A frozen Redis must not freeze play.
_REDIS_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}
# redis-py 8 allows 100 connections by default, and then fails as though Redis were down.
_REDIS_POOL = {**_REDIS_TIMEOUTS, "max_connections": 10_000}

DATABASES: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]

if _database is None:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": TAPROOM_DATA / "taproom.sqlite3",
            # Connections are kept, because each new one parses the whole schema.
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "init_command": (
                    # Without `fullfsync`, macOS leaves a commit in the drive's cache.
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                    # games/operations/checkpoints.py runs the checkpoints, and says why.
                    f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={TAPROOM_WAL_BYTES}"
                ),
                # SQLite ignores select_for_update, so each transaction takes the write lock at once.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }
    CHANNEL_LAYERS = {}
else:
    _postgres = environ.Env.db_url_config(environment.text("DATABASE_URL"))
    # django-environ leaves the folder of a socket encoded, and in lower case.
    if (_host := unquote(_database.netloc.rpartition("@")[2].partition(":")[0])).startswith("/"):
        _postgres["HOST"] = _host
    _postgres["CONN_HEALTH_CHECKS"] = True
    _own_options = _postgres.get("OPTIONS", {})
    _postgres["OPTIONS"] = {
        "connect_timeout": 5,
        # Each end gives up on a machine that has vanished within half a minute, and not in two hours.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 25_000,
        # This lets the log's append use a prepared statement. Django's own cursors never prepare one.
        "prepare_threshold": 5,
        # The pool's waits between attempts double, so it gives up soon, and the next request tries at once.
        "pool": {"min_size": 2, "max_size": _POOL_SIZE, "timeout": 5, "reconnect_timeout": 1},
        **_own_options,
        # The default cost is for spinning disks, and makes each move scan a young site's table of matches.
        "options": "-c random_page_cost=1.1 -c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 "
        f"-c tcp_keepalives_count=3 {_own_options.get('options', '')}",
    }
    DATABASES = {"default": _postgres}
    CACHES = {
        "default": {
            "BACKEND": "config.cache.FallbackRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _REDIS_POOL,
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **_REDIS_POOL}]},
        }
    }

# This caches parts of pages in each process. A key names everything that its part shows.
CACHES["fragments"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "fragments"}

CELERY_BROKER_URL = REDIS_URL
# kombu would otherwise accept any certificate. `ssl_` options in the address take the place of this.
CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"} if _redis and _redis.scheme == "rediss" else False
# With acks kept in Redis, a busy worker whose acks fail in an outage never takes another task.
CELERY_BROKER_TRANSPORT_OPTIONS = {**_REDIS_TIMEOUTS, "max_retries": 0, "ack_emulation": False}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Wake-ups live in the database, so a lost task is claimed again and no result is wanted.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name} for name in ("clock", "thinking", "chores")
}
CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "config.celery:PunctualScheduler"
CELERY_DB_REUSE_MAX = 10_000
