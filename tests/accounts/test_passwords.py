import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password

from config.settings import accounts
from tests.support.cast import person

PASSWORD = "a pint of the usual"


@pytest.fixture(autouse=True)
def _real_hasher(settings):
    settings.PASSWORD_HASHERS = accounts.PASSWORD_HASHERS


def test_an_older_hash_still_signs_in_and_is_replaced(client, db):
    user = person("regular")
    user.password = make_password(PASSWORD, hasher=Argon2PasswordHasher())
    user.save()
    assert "m=102400" in user.password
    assert client.post("/accounts/login/", {"login": "regular", "password": PASSWORD}).status_code == 302
    user.refresh_from_db()
    assert user.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert client.get("/api/v1/me/").json()["username"] == "regular"


def test_a_forged_forwarded_address_gets_no_more_tries(client, db, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/m/ip"}
    tries = [
        client.post("/accounts/login/", {"login": "a", "password": "b"}, HTTP_X_FORWARDED_FOR=f"192.0.2.{n}")
        for n in range(3)
    ]
    assert [each.status_code for each in tries] == [200, 200, 429]


def test_however_many_ask_one_thread_hashes(monkeypatch):
    threads = set()
    monkeypatch.setattr(Argon2PasswordHasher, "encode", lambda *_: threads.add(threading.get_ident()))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(make_password, [PASSWORD] * 40))
    assert len(threads) == 1
