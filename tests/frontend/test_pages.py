import html
import json
import re

import pytest
import segno
from django.template.loader import render_to_string
from django.test import Client

from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.rules import all_games
from tests.support.cast import person, start_match


def props(response, island):
    found = re.search(rf'data-island="{island}" data-props=\'([^\']*)\'', response.text)
    return json.loads(html.unescape(found[1]))


@pytest.fixture
def live(host, visitor):
    return start_match(host, visitor).header.id


@pytest.fixture
def waiting(host):
    return seating.open_table(Terms("mia"), [host, None], host=host).header.id


def test_the_table_page_holds_only_the_callers_own_cards(client, live, host):
    assert [
        player["hand"] for player in props(client.get(f"/m/{live}/"), "match")["frame"]["view"]["players"]
    ] == [None, None]

    client.force_login(host)
    response = client.get(f"/m/{live}/")
    frame = props(response, "match")["frame"]
    assert [seat for seat, player in enumerate(frame["view"]["players"]) if player["hand"]] == [frame["seat"]]
    assert "no-store" in response["Cache-Control"]


def test_only_the_embedded_replay_may_be_framed_and_it_is_a_spectators(client, live, host):
    client.force_login(host)
    embedded, plain = client.get(f"/m/{live}/embed/"), client.get(f"/m/{live}/replay/")

    assert props(embedded, "replay")["frame"]["seat"] is None
    assert embedded["X-Frame-Options"] == "SAMEORIGIN"
    assert "frame-ancestors 'self'" in embedded["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in plain["Content-Security-Policy"]


def test_a_table_with_nothing_dealt_has_no_replay(client, waiting):
    assert client.get(f"/m/{waiting}/replay/").url == f"/m/{waiting}/"
    assert "nothing to replay" in client.get(f"/m/{waiting}/embed/").text


def test_the_invitation_and_its_qr_code_use_the_public_address(client, waiting, settings):
    settings.TAPROOM_URL = "https://games.example.org"
    link = f"https://games.example.org/m/{waiting}/"

    assert props(client.get(f"/m/{waiting}/"), "match")["link"] == link
    modules = re.search(r' d="([^"]+)"', segno.make_qr(link).svg_inline())[1]
    assert modules in client.get(f"/m/{waiting}/qr.svg").text


def test_a_nickname_stays_text(client, host):
    guest = person("guest-1", is_guest=True, nickname='"><b>x')
    client.force_login(guest)
    response = client.get(f"/m/{start_match(host, guest).header.id}/")

    assert "<b>x" not in response.text
    assert '"><b>x' in [player["name"] for player in props(response, "match")["frame"]["players"]]


@pytest.mark.django_db
@pytest.mark.parametrize(
    "path", ["/m/nosuchmatch/", "/m/nosuchmatch/replay/", "/m/nosuchmatch/qr.svg", "/m/%00/", "/rules/chess/"]
)
def test_a_missing_page_says_so_in_the_sites_own_look(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "Nothing on this table" in response.text


@pytest.mark.django_db
def test_a_stale_form_is_explained():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text


@pytest.mark.parametrize("template", ["400.html", "403.html", "500.html"])
def test_error_pages_need_neither_a_request_nor_the_database(template):
    assert "Back to the bar" in render_to_string(template)


def test_a_family_friendly_site_never_shows_the_rude_name(client, live, settings):
    settings.TAPROOM_FAMILY_FRIENDLY = True
    for path in ["/", "/new/", "/rules/", "/rules/shithead/", f"/m/{live}/", f"/m/{live}/replay/"]:
        page = html.unescape(client.get(path).text)
        # The key stays in addresses and data, as programs rely on it.
        words = re.sub(r'"(key|game)":"shithead"|/rules/shithead/|game-shithead', "", page)
        assert "Palace" in words
        assert "shithead" not in words.lower(), path


@pytest.mark.django_db
@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_each_rules_page_has_pictures_other_names_and_every_option(client, game):
    page = html.unescape(client.get(f"/rules/{game.key}/").text)

    assert 'class="pieces"' in page
    assert all(name in page for name in game.names.also)
    assert all(f"<b>{option.label}.</b>" in page for option in game.options)
