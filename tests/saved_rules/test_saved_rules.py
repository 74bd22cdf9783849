import pytest

from accounts.guests.browsers import hand_over
from config.site.current import current_site
from games.rules import find_game
from games.saved_rules import saving
from games.saved_rules.saving import MAX_SAVED_RULES
from tests.site.editing import SITE, open_form, save as save_site
from tests.support.cast import api_for, browser_for, person

MIXES = "/api/v1/mixes/"


def save(user, name="Fridays", game="mia", **fields):
    return api_for(user).post(MIXES, {"name": name, "game": game, **fields})


def saved(user):
    return [(mix["name"], mix["rules"]) for mix in api_for(user).get(MIXES).json()["results"]]


def test_a_mix_is_kept_in_its_plain_form_for_its_owner_alone(host, visitor):
    answer = save(host, " Friday\n night ", preset="Maexchen", rules={"Lives": 3, "little_mia": 42})
    assert (answer.status_code, answer.json()["preset"]) == (201, "maexchen")
    assert (saved(host), saved(visitor)) == ([("Friday night", {"little_mia": "42"})], [])
    assert api_for().get(MIXES).status_code == 401

    path = f"{MIXES}{answer.json()['id']}/"
    assert [(api_for(user).delete(path).status_code, len(saved(host))) for user in (visitor, host, host)] == [
        (204, 1),
        (204, 0),
        (204, 0),
    ]
    assert api_for(host).delete(f"{MIXES}{10**30}/").status_code == 204


def test_saving_under_a_name_again_replaces_that_games_mix(host):
    save(host, rules={"lives": 1})
    save(host, game="tenthousand")
    save(host, "FRIDAYS", rules={"lives": 2})
    assert saved(host) == [("FRIDAYS", {"lives": 2}), ("Fridays", {})]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 41}, "40"),
        ({"game": "darts"}, "no such game"),
        ({"preset": "zilch"}, "no preset"),
        ({"rules": {"lives": 7}}, "lives"),
    ],
)
def test_a_bad_mix_is_refused_with_the_cause(host, fields, cause):
    answer = save(host, **fields)
    assert answer.status_code in (400, 404, 422)
    assert cause in answer.json()["detail"]
    assert saved(host) == []


def test_at_the_limit_a_mix_can_be_replaced_but_not_added(host):
    for number in range(MAX_SAVED_RULES):
        saving.save(host, find_game("mia"), str(number), "classic", {})
    assert (save(host).json()["code"], save(host, "7").status_code) == ("too_many_mixes", 201)


def test_a_guests_mixes_follow_them_into_an_account_and_none_is_lost(host):
    guest = person("guest-1", is_guest=True)
    save(host, rules={"lives": 1})
    save(guest, "fridays", rules={"lives": 2})
    hand_over(guest, host)
    assert saved(host) == [("Fridays", {"lives": 1}), ("fridays 2", {"lives": 2})]


@pytest.fixture
def owner(db):
    return person("landlord", is_staff=True, is_superuser=True)


def test_the_host_chooses_what_play_now_deals_and_a_mix_outlives_its_original(owner):
    browser, mix = browser_for(owner), save(owner, "<b>Ours</b>", rules={"uncover": True}).json()
    assert "<b>Ours" not in browser.get(SITE).text
    save_site(browser, play_now_mia=f"mix-{mix['id']}", play_now_tenthousand="zilch")
    owner.saved_rules.all().delete()
    assert save_site(browser, tagline="Since 1642").status_code == 302
    assert current_site().play_now == {
        "mia": {"preset": "classic", "rules": {"uncover": True}, "name": "<b>Ours</b>"},
        "tenthousand": {"preset": "zilch", "rules": {}, "name": ""},
    }
    home = browser_for().get("/").text
    assert ("u003EOurs" in home, "<b>Ours" in home) == (True, False)


def test_an_old_site_page_undoes_no_newer_choice_and_nobody_elses_mix_is_offered(owner, host):
    browser = browser_for(owner)
    old_tab = open_form(browser)
    save_site(browser, play_now_tenthousand="zilch")
    save_site(browser, old_tab, play_now_shithead="basic")
    assert {game: dealt["preset"] for game, dealt in current_site().play_now.items()} == {
        "tenthousand": "zilch",
        "shithead": "basic",
    }
    assert "Nothing is saved yet" in save_site(browser, play_now_mia=f"mix-{save(host).json()['id']}").text
