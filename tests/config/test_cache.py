import pytest

from config.http.rate_limits import RateLimit
from config.refusal import Refusal
from tests.accounts.test_signing_in import PASSWORD, sign_in, who
from tests.support.cast import browser_for, person
from tests.support.processes import free_port


def test_while_redis_is_away_passwords_and_rates_are_still_limited(db, settings):
    nowhere = {"BACKEND": "config.cache.FallbackRedisCache", "LOCATION": f"redis://127.0.0.1:{free_port()}"}
    settings.CACHES = settings.CACHES | {"default": nowhere}
    person("regular", password=PASSWORD)
    browser = browser_for()
    for guess in range(5):
        sign_in(browser, "regular", f"guess {guess}")
    assert "Too many wrong tries" in sign_in(browser, "regular").text
    assert who(browser) is None

    limit = RateLimit("rounds", 1, 3600)
    limit.spend("regular")
    with pytest.raises(Refusal):
        limit.spend("regular")
