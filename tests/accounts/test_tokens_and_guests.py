from copy import deepcopy
from datetime import timedelta
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from accounts.auth.tokens import issue_token
from accounts.guests.users import create_guest, remove_unused_guests
from accounts.models import Token, User
from config.site.models import Site
from games.practice.models import Puzzle
from tests.support.cast import api_for, browser_for, start_match

pytestmark = pytest.mark.django_db


def me(token):
    return api_for().get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"})


def token_command(*arguments):
    call_command("token", *arguments, stdout=(printed := StringIO()))
    [token] = printed.getvalue().splitlines()
    return token


def test_the_settings_page_issues_a_token_once_stores_its_hash_and_revokes_it(host, visitor):
    browser = browser_for(host)
    token = browser.post("/settings/tokens/", {"label": "<b>script</b>"}).context["new_token"]
    stored, page = Token.objects.values().get(), browser.get("/settings/").text
    assert me(token).json()["username"] == "host"
    assert token not in str(stored) + page
    assert "&lt;b&gt;script" in page

    browser_for(visitor).post(f"/settings/tokens/{stored['id']}/revoke/")
    assert me(token).status_code == 200
    browser.post(f"/settings/tokens/{stored['id']}/revoke/")
    assert me(token).json()["code"] == "bad_token"


@pytest.mark.django_db(transaction=True)
def test_the_command_prints_only_a_token_and_labels_bots(host):
    assert me(token_command("HOST")).json()["username"] == "host"
    assert me(token_command("engine", "--create", "--bot")).json()["bot"]
    with pytest.raises(CommandError, match="--create"):
        token_command("nobody")
    with pytest.raises(CommandError, match="a person's account"):
        token_command("host", "--bot")


def test_only_old_guests_who_never_sat_down_are_removed(host):
    idle, seated = create_guest(), create_guest()
    issue_token(idle)
    start_match(seated, "easy")
    User.objects.update(date_joined=timezone.now() - timedelta(days=8))
    newcomer = create_guest()
    remove_unused_guests()
    assert set(User.objects.all()) == {host, seated, newcomer}


@pytest.mark.parametrize("nickname", ["H0st", "Easy bot", "Moderator", "a\u202eb", "…", "x" * 21])
def test_a_nickname_may_not_pose_or_hide(host, nickname):
    refused = api_for().post("/api/v1/guests/", {"nickname": nickname})
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_nickname")


def test_a_guest_who_only_kept_things_for_themselves_goes_once_they_cannot_come_back(time_machine):
    puzzle = Puzzle.objects.create(game="mia", difficulty="easy", log="", seat=0, choices=[])
    gone, saver, solving, visiting, program = guests = [create_guest() for _ in range(5)]
    for guest in (gone, visiting):
        guest.attempts.create(puzzle=puzzle, action={}, correct=True)
    for guest in (saver, program):
        guest.saved_rules.create(game="mia", name="Fridays", preset="classic", rules={})
    for guest in (gone, solving, program):
        issue_token(guest)
    time_machine.shift(timedelta(days=60))
    solving.attempts.create(puzzle=puzzle, action={}, correct=True)
    browser_for(visiting)
    time_machine.shift(timedelta(days=29))
    kept = User.objects.filter(is_guest=True).order_by("pk")
    remove_unused_guests()
    assert list(kept.all()) == guests
    time_machine.shift(timedelta(days=2))
    remove_unused_guests()
    assert list(kept.all()) == [solving, visiting, program]


@pytest.mark.parametrize("page", ["/", "/rules/", "/settings/", "/api/v1/me/"])
def test_on_a_full_disk_a_session_that_is_due_its_renewal_still_opens_pages(host, time_machine, page):
    def full_disk(execute, sql, *details):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *details)

    browser = browser_for(host)
    time_machine.shift(timedelta(days=2))
    with connection.execute_wrapper(full_disk):
        answer = browser.get(page)
    assert (answer.status_code, "sessionid" in answer.cookies) == (200, False)
    assert "sessionid" in browser.get(page).cookies


def first_write(browser, key="", token=True, **table):
    headers = {"Prefer": "guest", "Idempotency-Key": key}
    headers |= {"X-CSRFToken": browser.cookies["csrftoken"].value} if token else {}
    body = {"game": "mia", "seats": ["me", "bot:easy"], **table}
    return browser.post("/api/v1/matches/", body, content_type="application/json", headers=headers)


@pytest.fixture
def newcomer():
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")
    return browser


def test_a_visitors_first_write_can_make_them_a_guest_once(newcomer):
    before = deepcopy(newcomer.cookies)
    answer = first_write(newcomer, "tap")
    guest = User.objects.get()
    assert (answer.status_code, answer["Taproom-Guest"], guest.seats.count()) == (201, guest.username, 1)
    assert "Taproom-Guest" not in first_write(newcomer)

    newcomer.cookies = before  # as if the answer had been lost
    assert first_write(newcomer, "tap").json() == answer.json()
    assert newcomer.get("/api/v1/me/").json()["username"] == User.objects.get().username


def test_a_first_write_that_is_refused_still_says_who_the_browser_has_become(newcomer):
    answer = first_write(newcomer, game="darts")
    assert (answer.status_code, answer["Taproom-Guest"]) == (
        422,
        newcomer.get("/api/v1/me/").json()["username"],
    )


def test_a_first_write_that_meets_a_server_error_leaves_the_browser_a_visitor(newcomer):
    with patch("games.matches.setup.seating.open_table", side_effect=OperationalError):
        answer = first_write(newcomer)
    assert (answer.status_code, "Taproom-Guest" in answer) == (503, False)
    assert first_write(newcomer)["Taproom-Guest"] == User.objects.get().username


def test_no_guest_comes_of_another_sites_request_of_a_read_or_where_guests_are_off(newcomer):
    assert first_write(newcomer, token=False).status_code == 403
    assert newcomer.get("/api/v1/me/", headers={"Prefer": "guest"}).status_code == 401
    Site.objects.create(guests=False)
    assert first_write(newcomer).json()["code"] == "guests_off"
    assert not User.objects.exists()
