"""No page is a dead end, nothing is made twice, and what people look for can be found."""

import pytest

from accounts.guests.users import create_guest
from config.site.markdown import to_html
from config.site.models import Invitation, Site
from games.matches.models import Match
from games.moderation.erasure import erase
from games.nights.models import Club
from tests.nights.evenings import MIA, found_club, ok, open_night
from tests.staff.test_nights import opened, page_of
from tests.support.cast import api_for, at_table, browser_for, challenge, forfeited_match, refusal

pytestmark = pytest.mark.django_db


def test_the_links_to_sign_in_and_up_lead_back_to_the_page(host):
    night = open_night(host)
    page = browser_for(create_guest()).get(f"/n/{night.id}/").text
    assert "?next=" not in browser_for().get("/accounts/login/").text  # and that masthead is now cached
    for path in ("/accounts/login/", "/accounts/signup/"):
        assert f'href="{path}?next=/n/{night.id}/"' in page
        assert f'href="{path}"' not in browser_for().get(f"/accounts/login/?next=/n/{night.id}/").text


def test_an_invitation_that_is_used_up_says_so_before_the_form_is_filled_in():
    Site.objects.update_or_create(pk=1, defaults={"sign_ups": "invitation"})
    invitation = Invitation.objects.create(label="Team", places=1)
    link = f"/accounts/signup/?invitation={invitation.code}"
    assert "is used up" not in browser_for().get(link).text
    Invitation.objects.update(used=1)
    assert "is used up" in browser_for().get(link).text


def test_a_rematch_has_no_chair_for_a_former_player(host, visitor, stranger):
    two, three = forfeited_match(host, visitor), forfeited_match(host, visitor, stranger)
    erase(visitor)
    assert refusal(at_table(host, two, "rematch")) == (409, "nobody_to_play")
    assert [each["name"] for each in ok(at_table(host, three, "rematch"))["players"]] == ["host", "stranger"]


def test_the_same_challenge_twice_is_one_challenge(host, visitor):
    first, again, other = (ok(challenge(host, visitor, clock=clock))["id"] for clock in (30, 30, 60))
    assert first == again != other
    at_table(visitor, first, "decline")
    assert ok(challenge(host, visitor, clock=30))["id"] != first


@pytest.mark.parametrize(
    ("route", "body", "change"),
    [
        ("matches", {"game": "mia", "seats": ["me", "open"]}, {"rules": {"lives": 2}}),
        ("matches", {"game": "mia", "seats": ["me", "open"]}, {"grows": True}),
        ("matches", {"game": "mia", "seats": ["me", "open"], "grows": True}, {"rules_name": "Fridays"}),
        ("nights", {"name": "Thursday", "rounds": [MIA]}, {"rounds": [MIA, MIA]}),
        ("nights", {"name": "Thursday", "rounds": [MIA]}, {"rounds": [MIA | {"name": "Fridays"}]}),
        ("clubs", {"name": "The Regulars"}, {"name": "The Others"}),
    ],
)
def test_a_browser_that_asks_for_what_is_waiting_gets_that_one_and_a_program_gets_another(
    host, route, body, change
):
    def ask(client, body):
        return ok(client.post(f"/api/v1/{route}/", body, content_type="application/json"))["id"]

    browser = browser_for(host)
    assert ask(browser, body) == ask(browser, body) != ask(browser, body | change)
    assert len({ok(api_for(host).post(f"/api/v1/{route}/", body))["id"] for _ in range(2)}) == 2


def test_a_clubs_table_is_not_mistaken_for_a_table_outside_it(host, visitor):
    club, body = found_club(host, visitor), {"game": "mia", "seats": ["me", "user:visitor"], "private": True}
    outside = ok(api_for(host).post("/api/v1/matches/", body))["id"]
    assert (
        outside
        != ok(club.post(host, "matches", **body))["id"]
        == ok(club.post(host, "matches", **body))["id"]
    )
    assert Match.objects.count() == 2


def test_a_member_finds_the_clubs_finished_tables_and_reads_its_house_rules(host, visitor):
    club = found_club(host, visitor)
    ok(club.post(host, "rules", game="mia", name="Fridays", rules={"lives": 2}))
    match_id = ok(club.post(host, "matches", game="mia", seats=["me", "bot:easy"]))["id"]
    at_table(host, match_id, "resign")
    sentence = (
        api_for()
        .post("/api/v1/games/mia/summary/", {"rules": {"lives": 2}, "players": 4})
        .json()["summary"][0]
    )
    for user, sees in ((visitor, True), (None, False)):
        page = browser_for(user).get(f"/c/{club.id}/").text
        assert (f"/m/{match_id}/replay/" in page, sentence in page) == (sees, sees)


def test_the_log_links_to_a_renamed_club_which_is_found_by_its_old_name(host, moderator):
    found_club(host, name="Rude Lot")
    page = page_of("club", Club.objects.get().pk)
    opened(moderator, page)(name="Neutral")
    browser = browser_for(moderator)
    assert f'Renamed club <a href="{page}">Neutral</a>' in browser.get("/admin/moderation/deed/").text
    assert page in browser.get("/admin/nights/club/?q=rude").text


@pytest.mark.parametrize("name", ["Fri\u202eyad", "Fri\x07day"])
def test_a_name_for_rules_holds_no_control_characters(host, name):
    club, night = found_club(host), open_night(host)
    for refused in (
        night.post(host, "rounds", game="mia", name=name),
        club.post(host, "rules", game="mia", name=name),
        api_for(host).post("/api/v1/mixes/", {"game": "mia", "name": name}),
        challenge(host, "open", rules_name=name),
    ):
        assert (refused.status_code, refused.json()["detail"]) == (
            400,
            "A name may not hold invisible characters.",
        )


def test_an_address_typed_on_three_lines_shows_on_three():
    assert to_html("The Anchor\r\n1 Quay Street\r\nBristol").count("<br") == 2


def test_the_page_of_the_api_has_the_sites_name():
    Site.objects.update_or_create(pk=1, defaults={"name": "The Anchor"})
    assert "<title>The Anchor</title>" in browser_for().get("/api/v1/docs/").text
