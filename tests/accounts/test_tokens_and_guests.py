from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.auth.tokens import issue_token
from accounts.guests.users import create_guest, remove_unused_guests
from accounts.models import Token, User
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
