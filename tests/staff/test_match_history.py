import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests.users import create_guest
from games.matches.endings import settle
from games.matches.log import reader
from games.matches.models import Match, Seed
from games.moderation.models import Appeal, AuditEntry
from games.ratings.models import PlayerRating
from games.rules import find_game
from tests.support.cast import browser_for, forfeited_match, person, play_on, start_match
from tests.support.moderation import MATCHES, do, filed, page_of, sanction, speak


def found(actor, query):
    return {match.pk for match in browser_for(actor).get(f"{MATCHES}?{query}").context["cl"].result_list}


def test_matches_are_found_by_player_game_date_outcome_and_ending(
    host, visitor, stranger, moderator, match_id
):
    won = forfeited_match(host, stranger)
    lost = forfeited_match(visitor, host, game="tenthousand", ranked=False)
    today = f"{timezone.now():%Y-%m-%d}"
    assert found(moderator, "q=HOST") == found(moderator, f"from={today}&game=&q=") == {match_id, won, lost}
    assert found(moderator, "q=host,visitor") == {match_id, lost}
    assert found(moderator, "game=mia") == found(moderator, "q=host&outcome=won") == {won}
    assert found(moderator, f"q={lost}") == found(moderator, "q=host&outcome=forfeited") == {lost}
    assert found(moderator, f"ended={Match.objects.get(pk=won).reason}") == {won, lost}
    assert found(moderator, "status=playing") == {match_id}
    assert found(moderator, "to=2001-01-01") == set()


@pytest.mark.parametrize("query", ["from=soon", "game=chess", "q=" + "x" * 201, "q=%00", "to=9999-99-99"])
def test_a_bad_search_is_explained(moderator, query):
    assert "notice error" in browser_for(moderator).get(f"{MATCHES}?{query}", follow=True).text


def test_a_finished_match_has_its_steps_in_words_and_its_replay(host, visitor, moderator):
    snapshot = play_on(start_match(host, visitor, game="mia"))
    page = browser_for(moderator).get(page_of(Match.objects.get())).text
    assert page.count("<li value=") == snapshot.seq
    assert re.search(r"(host|visitor) rolled \w+", page)
    assert f"/m/{snapshot.header.id}/embed/" in page


def test_a_live_match_keeps_its_secrets_from_a_superuser(landlord, visitor):
    snapshot = start_match(landlord, visitor, game="mia")
    snapshot = play_on(snapshot, steps=1)
    match, browser = Match.objects.get(), browser_for(landlord)
    spectators = browser_for().get(f"/api/v1/matches/{match.pk}/log/").json()["results"]
    names = [player.name for player in snapshot.header.players]
    page = browser.get(page_of(match))
    assert [words for _, words in page.context["description"].steps] == [
        " ".join(entry["log"]).format(*names) for entry in spectators
    ]
    assert Seed.objects.get().hex not in page.text + browser.post(f"{MATCHES}export/").text
    assert browser.get(f"/m/{match.pk}/embed/").context["frame"].seat is None
    assert browser.get(f"/api/v1/matches/{match.pk}/replay/?as=all").status_code == 409


@pytest.mark.parametrize(
    "path",
    [
        f"{MATCHES}?step__events__icontains=a",
        f"{MATCHES}?seed__hex__startswith=a",
        f"{MATCHES}?wake_at__isnull=1",
        "/admin/accounts/user/?password__startswith=m",
        "/admin/matches/step/",
        "/admin/matches/seed/",
        "/admin/autocomplete/?app_label=matches&model_name=step&field_name=match",
    ],
)
def test_no_filter_or_route_reaches_a_column_that_is_not_shown(landlord, match_id, path):
    assert browser_for(landlord).get(path).status_code in (400, 404)


def test_a_match_whose_rules_raise_can_be_found_opened_and_aborted(moderator, match_id, monkeypatch):
    Match.objects.update(failures=5)
    reader._positions.clear()
    monkeypatch.setattr(type(find_game("shithead")), "evolve", None)
    assert found(moderator, "status=stuck") == {match_id}
    assert "cannot be replayed" in do(moderator, Match.objects.get(), "abort").text
    assert (Match.objects.get().status, AuditEntry.objects.get().verb) == ("aborted", "abort")


def test_voiding_shows_its_effect_and_waits_for_a_yes(host, visitor, moderator, match_id):
    ticked = {
        "action": "void",
        "_selected_action": [match_id, *(forfeited_match(host, visitor) for _ in "ab")],
    }
    browser = browser_for(moderator)
    asked = browser.post(MATCHES, ticked | {"index": 0})
    assert {(effect.user, effect.after) for effect, *_ in asked.context["effects"]} == {
        (host, 1500),
        (visitor, 1500),
    }
    assert PlayerRating.objects.get(user=host).rating > 1500
    assert "Voided 2 matches" in browser.post(MATCHES, ticked | {"confirmed": ""}, follow=True).text
    assert PlayerRating.objects.get(user=host).rating == 1500


def test_nobody_voids_or_aborts_their_own_match(visitor, moderator):
    ticked = {"action": "void", "_selected_action": forfeited_match(visitor, moderator), "confirmed": ""}
    assert "Nobody aborts or voids" in browser_for(moderator).post(MATCHES, ticked, follow=True).text
    live = Match.objects.get(pk=start_match(visitor, moderator).header.id)
    assert do(moderator, live, "abort").status_code == 403


def test_in_an_export_users_text_stays_text(host, moderator):
    forfeited_match(create_guest('=1+1,"x";ü'), host, ranked=False)
    forfeited_match(host, person("other"), game="shithead")
    export = browser_for(moderator).post(f"{MATCHES}export/?game=mia")
    [row] = csv.DictReader(io.StringIO(export.content.decode("utf-8-sig")))
    assert row["players"] == '\'=1+1,"x";ü (1), host (2)'


@pytest.mark.long
def test_longer_lists_take_no_more_queries(host, moderator):
    lists = ["", "matches/match/", "accounts/user/", "accounts/sanction/"]
    lists += [f"moderation/{name}/" for name in ("case", "appeal", "deed")]
    browser, counts = browser_for(moderator), []
    for number in range(3):
        rival = person(f"rival{number}")
        filed(host, rival, message=speak(rival, forfeited_match(host, rival), "Pah").pk)
        Appeal.objects.create(sanction=sanction(moderator, rival, "mute"), text="Sorry.")
        settle()
        with CaptureQueriesContext(connection) as queries:
            assert {browser.get(f"/admin/{path}").status_code for path in lists} == {200}
        counts.append(len(queries))
    assert len(set(counts)) == 1
