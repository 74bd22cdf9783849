"""What chat apps and search engines see."""

import html
import re
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.staticfiles import finders

from accounts.models import User
from config.site.models import Site
from frontend.templatetags.branding import PICTURES
from games.matches.log import reader
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from tests.support.cast import browser_for, forfeited_match, start_match

pytestmark = pytest.mark.django_db


def preview_of(path):
    tags = re.findall(
        r'<meta property="og:([\w:]+)" content="([^"]*)">', browser_for().get(path, follow=True).text
    )
    return {name: html.unescape(content) for name, content in tags}


@pytest.mark.parametrize(("game", "picture"), PICTURES.items())
def test_an_invitation_says_what_it_is_with_a_picture_and_takes_no_seat(host, settings, game, picture):
    settings.TAPROOM_URL = "https://games.example.org"
    Site.objects.create(name='The "Dog" {game}')
    table = seating.open_table(Terms(game, private=True), [host, None], host=host)
    preview = preview_of(f"/m/{table.header.id}/")
    assert preview["title"] == f'A table of {table.header.game.names.title} at The "Dog" {{game}}'
    assert preview["description"].startswith("Follow the link to take a seat.")
    assert preview["url"] == f"https://games.example.org/m/{table.header.id}/"
    assert preview["image"] == f"https://games.example.org/static/previews/{picture}.jpg"
    assert finders.find(f"previews/{picture}.jpg")
    assert (reader.load(table.header.id), User.objects.count()) == (table, 1)


def test_a_preview_follows_the_match_and_names_nobody_and_no_card(host, visitor):
    previews = [preview_of(f"/m/{start_match(host, visitor).header.id}/") for _ in range(2)]
    assert previews[0] | {"url": ""} == previews[1] | {"url": ""}
    assert "under way" in previews[0]["description"]
    assert "visitor" not in str(previews)
    finished = forfeited_match(host, visitor)
    assert "A finished match" in preview_of(f"/m/{finished}/")["description"]
    assert preview_of(f"/m/{finished}/replay/")["title"] == "A replay of Mia at Taproom"


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("/", "Taproom"),
        ("/rules/mia/", "How to play Mia at Taproom"),
        ("/players/host/", "host at Taproom"),
        ("/leaderboard/mia/", "The leaderboard of Mia at Taproom"),
        ("/pages/privacy/", "Privacy · Taproom"),
        ("/accounts/signup/?invitation=x", "An invitation to Taproom"),
    ],
)
def test_other_pages_have_previews_too(host, path, title):
    preview = preview_of(path)
    assert (preview["title"], bool(preview["description"])) == (title, True)
    assert finders.find(preview["image"].removeprefix("http://testserver/static/"))


def test_a_table_may_be_fetched_and_is_never_indexed(host, visitor):
    match_id, answer = start_match(host, visitor, private=True).header.id, browser_for().get("/robots.txt")
    robots = RobotFileParser()
    robots.parse(answer.text.splitlines())
    assert answer["Content-Type"] == "text/plain"
    asked = (
        "/",
        f"/m/{match_id}/",
        "/static/previews/cup.jpg",
        "/admin/",
        "/api/v1/tables/",
        "/accounts/login/",
    )
    assert [robots.can_fetch("AnyBot", path) for path in asked] == [True] * 3 + [False] * 3
    for path in (
        *(f"/m/{match_id}/{part}" for part in ("", "replay/", "qr.svg")),
        f"/api/v1/matches/{match_id}/",
    ):
        assert browser_for().get(path)["X-Robots-Tag"] == "noindex"
    assert "X-Robots-Tag" not in browser_for().get("/")
