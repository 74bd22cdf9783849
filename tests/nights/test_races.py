import pytest

from tests.nights.races import OPERATIONS
from tests.support.fixtures import need
from tests.support.services import Redis, find_redis
from tests.support.sites import Site


@pytest.fixture(scope="module")
def site(postgres):
    need(find_redis)
    with Redis() as redis, Site(DATABASE_URL=postgres.create_database(), REDIS_URL=redis.url) as site:
        yield site.migrated()


@pytest.mark.long
@pytest.mark.parametrize("share", range(4))
def test_no_two_operations_on_a_club_and_its_night_deadlock_or_break_it(site, share):
    firsts = list(OPERATIONS)[share::4]
    assert site.python(f"from tests.nights import races; result = races.failures({firsts})") == []


@pytest.mark.long
def test_no_two_ways_of_seating_or_removing_someone_deadlock_or_seat_them_twice(site):
    code = "from tests.nights.races import *; result = failures(SEATINGS, SEATINGS, scene_with_offers)"
    assert site.python(code) == []


@pytest.mark.long
def test_no_two_taps_at_a_friends_table_deadlock_or_break_it(site):
    race = "failures(AT_A_FRIENDS_TABLE, AT_A_FRIENDS_TABLE, scene_at_a_friends_table)"
    assert site.python(f"from tests.nights.races import *; result = {race}") == []


@pytest.mark.long
def test_whoever_waits_for_a_night_while_it_gets_a_club_locks_and_sees_that_club(site):
    race = "failures_behind_a_new_club(AT_A_FRIENDS_TABLE)"
    assert site.python(f"from tests.nights.races import *; result = {race}") == []


@pytest.mark.long
def test_no_two_taps_at_a_real_table_deadlock_or_break_it(site):
    race = "failures(AT_A_REAL_TABLE, AT_A_REAL_TABLE, scene_at_a_real_table)"
    assert site.python(f"from tests.nights.races import *; result = {race}") == []
    site.taproom("rebuild", "--check")
