"""A write that comes twice is done once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import OperationalError, connection
from django.db.models import F

from accounts import idempotency
from accounts.models import Submission, Token, User
from games.matches.models import Match
from games.matches.setup import seating
from tests.accounts.test_signing_in import PASSWORD
from tests.support.cast import api_for, person
from tests.support.forms import Visitor
from tests.support.moderation import appointed, page_of

pytestmark = pytest.mark.django_db

MUTE = {"do": "sanction", "kind": "mute", "hours": 24, "reason": "Rudeness."}
TABLE = {"game": "mia", "seats": ["me", "open"]}


def age(**span):
    Submission.objects.update(at=F("at") - timedelta(**span))
    idempotency.forget_old_submissions()


def open_table(user, key, **body):
    return api_for(user).post("/api/v1/matches/", TABLE | body, headers={"Idempotency-Key": key})


@pytest.mark.django_db(transaction=True)
def test_four_clicks_at_once_give_one_sanction_and_all_say_so(visitor):
    browser, page, together = Visitor(appointed("bouncer")), page_of(visitor), Barrier(4)
    form = browser.fill_in(page, **MUTE)

    def click(tab):
        together.wait()
        try:
            return tab.post(page, form, follow=True).text
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(click, [browser.in_flight() for _ in range(4)]))
    assert visitor.sanctions.count() == 1
    assert all("Sanction given: mute." in text for text in pages)


def test_the_same_form_filled_in_afresh_is_obeyed(visitor):
    browser, page = Visitor(appointed("bouncer")), page_of(visitor)
    for _ in range(2):
        browser.post(page, browser.fill_in(page, **MUTE))
    assert visitor.sanctions.count() == 2


def test_reloading_a_new_token_shows_the_same_one_and_later_none(host):
    browser = Visitor(host)
    form = browser.fill_in("/settings/", label="script")
    token = browser.post("/settings/tokens/", form).context["new_token"]
    assert token in browser.post("/settings/tokens/", form).text
    assert token not in str(Submission.objects.values().get())

    age(minutes=11)
    assert browser.post("/settings/tokens/", form).status_code == 302
    assert Token.objects.count() == 1
    assert browser.get("/settings/tokens/").url == "/settings/"
    age(days=30)
    assert not Submission.objects.exists()


def test_the_next_person_at_the_computer_cannot_reload_my_token(host):
    browser = Visitor(host)
    form = browser.fill_in("/settings/")
    token = browser.post("/settings/tokens/", form).context["new_token"]
    browser.post("/accounts/logout/", browser.fill_in("/accounts/logout/"))
    assert token not in browser.post("/settings/tokens/", form, follow=True).text


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_signing_up_twice_ends_signed_in(first_answer_arrived):
    browser = Visitor()
    form = browser.fill_in("/accounts/signup/", username="regular", password1=PASSWORD, password2=PASSWORD)
    (browser if first_answer_arrived else browser.in_flight()).post("/accounts/signup/", form)
    assert browser.post("/accounts/signup/", form).url == "/"
    assert (browser.username, User.objects.count()) == ("regular", 1)


def test_changing_my_password_twice_does_not_sign_me_out():
    browser = Visitor(person("regular", password=PASSWORD))
    new = dict.fromkeys(["password1", "password2"], "a half of mild")
    form = browser.fill_in("/accounts/password/change/", oldpassword=PASSWORD, **new)
    browser.in_flight().post("/accounts/password/change/", form)
    assert browser.post("/accounts/password/change/", form).url == "/settings/"
    assert browser.username == "regular"


def test_a_key_makes_a_call_to_the_api_happen_once_for_its_caller(host, visitor):
    api = api_for(host)
    first, again = (api.post("/api/v1/matches/", TABLE, headers={"Idempotency-Key": "a"}) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert open_table(visitor, "a").json()["id"] != first.json()["id"]
    age(minutes=11)
    late = api.post("/api/v1/matches/", TABLE, headers={"Idempotency-Key": "a"})
    assert (late.status_code, late.json()["code"], Match.objects.count()) == (409, "already_sent", 2)


def test_a_refused_write_may_be_tried_again(host):
    browser, warning = Visitor(host), host.sanctions.create(kind="warning", reason="Be kind.")
    assert browser.api("matches/", "a", **TABLE).status_code == 403
    warning.delete()
    assert browser.api("matches/", "a", **TABLE).status_code == 201


def test_while_the_database_is_away_the_answer_is_the_apis_own(host, monkeypatch):
    def away(**fields):
        raise OperationalError

    monkeypatch.setattr(Submission.objects, "create", away)
    assert open_table(host, "a").json()["code"] == "unavailable"


class Killed(BaseException):
    """Nothing catches it, so the request leaves only what it had committed."""


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("dies_in", "status", "code"),
    [
        ("games.matches.setup.dealing.seating_changed", 201, None),
        ("accounts.idempotency._SubmissionRow.store_response", 409, "already_sent"),
    ],
    ids=["before its commit", "after its commit"],
)
def test_a_write_whose_server_was_killed_is_done_exactly_once(host, monkeypatch, dies_in, status, code):
    def die(*arguments):
        raise Killed

    api = api_for(host)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(dies_in, die)
        api.post("/api/v1/matches/", TABLE, headers={"Idempotency-Key": "a"})
    age(seconds=15)
    again = api.post("/api/v1/matches/", TABLE, headers={"Idempotency-Key": "a"})
    assert (again.status_code, again.json().get("code"), Match.objects.count()) == (status, code, 1)


@pytest.mark.django_db(transaction=True)
def test_a_slow_request_whose_repeat_took_its_place_writes_nothing(host, monkeypatch):
    api, open_table, repeats = api_for(host), seating.open_table, []

    def send():
        return api.post("/api/v1/matches/", TABLE, headers={"Idempotency-Key": "a"})

    def repeat():
        age(seconds=15)
        repeats.append(send())
        connection.close()

    def dawdle(*arguments, **options):
        monkeypatch.setattr(seating, "open_table", open_table)
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(repeat).result()
        return open_table(*arguments, **options)

    monkeypatch.setattr(seating, "open_table", dawdle)
    assert send().json()["code"] == "already_sent"
    assert send().json()["id"] == repeats[0].json()["id"] == Match.objects.get().pk
