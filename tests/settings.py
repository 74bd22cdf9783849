"""The product's settings, with a throwaway data folder and none of the developer's environment."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("TAPROOM_") and "_TEST_" not in name]:
    del os.environ[_name]
os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)

_folder = tempfile.mkdtemp(prefix="taproom-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TAPROOM_DATA"] = _folder

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# A file, because threads cannot share an in-memory database's locks.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/tests.sqlite3"}
DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TAPROOM_BOT_DELAY = 0
