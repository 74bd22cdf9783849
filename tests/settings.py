"""The product's settings, with a throwaway data folder and none of the developer's environment."""

import atexit
import gc
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("TAPROOM_") and "_TEST_" not in name]:
    del os.environ[_name]
os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)

gc.set_threshold(20_000)  # as the `taproom` command does

_folder = tempfile.mkdtemp(prefix="taproom-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TAPROOM_DATA"] = _folder

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if os.environ.get("TAPROOM_TEST_DATABASE") == "postgresql":
    # The first process starts the server, and xdist's workers inherit its port.
    if "TAPROOM_TEST_POSTGRES_PORT" not in os.environ:
        from tests.support.services import Postgres

        _server = Postgres(durable=False).__enter__()
        atexit.register(_server.__exit__)
        os.environ["TAPROOM_TEST_POSTGRES_PORT"] = str(_server.port)
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.postgresql",
        "HOST": "127.0.0.1",
        "PORT": os.environ["TAPROOM_TEST_POSTGRES_PORT"],
        "USER": "taproom",
        "NAME": "postgres",
    }
else:
    # A file, because threads cannot share an in-memory database's locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/tests.sqlite3"}
    # SQLite's own checkpoints keep the log small, or our thread for them would wait on tests' transactions.
    DATABASES["default"]["OPTIONS"]["init_command"] += (
        "; PRAGMA synchronous=OFF; PRAGMA wal_autocheckpoint=1000"
    )

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TAPROOM_BOT_DELAY = 0
# Otherwise every test client starts by scanning all the static files. Real sites serve them.
WHITENOISE_USE_FINDERS = False
