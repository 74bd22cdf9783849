from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests.users import create_guest
from games.matches import endings
from games.ratings import history
from games.ratings.models import PlayerRating
from tests.ratings.shortcuts import void
from tests.support.cast import api_for, browser_for, forfeited_match, person

pytestmark = pytest.mark.django_db


def listed(user, query="", viewer=None):
    endings.settle()
    page = api_for(viewer).get(f"/api/v1/players/{user.username}/matches/?{query}").json()
    return [match["id"] for match in page["results"]]


def established(name, rating, matches=10, days_ago=1, **fields):
    user, rated_at = person(name, **fields), timezone.now() - timedelta(days=days_ago)
    PlayerRating.objects.create(
        user=user, game="mia", rating=rating, rated_matches=matches, rated_at=rated_at
    )
    return user


def test_the_leaderboard_lists_the_active_and_established_with_bots_apart():
    second = established("second", 1550)
    established("first", 1600)
    established("level", 1550)
    established("newcomer", 1700, matches=9)
    established("retired", 1700, days_ago=31)
    established("engine", 1800, is_bot=True)
    established("cheat", 1900).sanctions.create(kind="ban", reason="Cheating.")

    def ladder(query=""):
        leaders = api_for().get(f"/api/v1/leaderboards/mia/{query}").json()["results"]
        return [(leader["rank"], leader["username"]) for leader in leaders]

    assert ladder() == [(1, "first"), (2, "second"), (2, "level")]
    assert ladder("?bots") == [(1, "engine")]
    assert "You are <b>2nd</b>" in browser_for(second).get("/leaderboard/mia/").text
    assert browser_for().get("/leaderboard/chess/").status_code == 404


def test_the_history_filters_and_pages(host, visitor, stranger, monkeypatch):
    won = forfeited_match(host, visitor)
    lost = forfeited_match(stranger, host, game="shithead")
    casual = forfeited_match(host, stranger, ranked=False)
    assert listed(host) == [casual, lost, won]
    assert listed(host, "game=shithead") == listed(host, "outcome=lost") == [lost]
    assert listed(host, "table=ranked&outcome=won") == listed(host, "opponent=VISITOR") == [won]
    monkeypatch.setattr(history, "PER_PAGE", 2)
    assert [listed(host, f"page={number}") for number in (1, 2, 3)] == [[casual, lost], [won], []]


def test_each_correction_is_on_exactly_one_page(host, visitor, monkeypatch):
    monkeypatch.setattr(history, "PER_PAGE", 2)
    for _ in range(5):
        void([forfeited_match(host, visitor)])
    pages = [history.page_of(host, None, history.Search(page=number)) for number in (1, 2, 3, 4)]
    assert [len(page.corrections) for page in pages] == [2, 2, 1, 0]


@pytest.mark.parametrize("query", ["game=chess", "page=0", "page=" + "9" * 30, "opponent=%00"])
def test_a_bad_filter_is_named(host, query):
    field = query.split("=")[0]
    assert api_for().get(f"/api/v1/players/host/matches/?{query}").json()["detail"].startswith(field)
    assert f"{field.capitalize()}: " in browser_for().get(f"/players/host/?{query}").text


def test_a_private_table_shows_only_to_those_who_sat_at_it(host, visitor, stranger):
    match_id = forfeited_match(host, visitor, ranked=False, private=True)
    endings.settle()
    for viewer, shown in ((host, True), (visitor, True), (stranger, False), (None, False)):
        page = browser_for(viewer).get("/players/host/")
        assert (match_id in page.text) == bool(page.context["rivals"]) == shown
        assert listed(host, "opponent=visitor", viewer) == [match_id] * shown


def test_a_guests_profile_is_their_own_affair():
    guest = create_guest()
    assert browser_for(guest).get(f"/players/{guest.username}/").status_code == 200
    assert browser_for().get(f"/players/{guest.username}/").status_code == 404


def test_a_profile_has_head_to_head_records_and_each_games_statistics(host, visitor):
    forfeited_match(visitor, host, game="shithead")
    forfeited_match(host, visitor)
    forfeited_match(host, visitor, ranked=False)
    endings.settle()
    page = browser_for().get("/players/HOST/").context
    [rival] = page["rivals"]
    assert (rival.opponent, rival.above, rival.below) == (visitor, 2, 1)
    assert dict(page["summaries"][0].figures)["Times the shithead"] == "1"
    assert page["summaries"][1].chart == [1500, page["summaries"][1].player_rating.rating]


@pytest.mark.parametrize("path", ["/players/host/", "/leaderboard/mia/", "/ranked/"])
@pytest.mark.long
def test_more_matches_take_no_more_queries(host, path):
    browser, counts = browser_for(host), []
    for number in range(12):
        forfeited_match(host, established(f"rival{number}", 1500))
        endings.settle()
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[-1] <= counts[0] + 1  # their own rank, once they have one
