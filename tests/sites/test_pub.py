"""A hundred phones behind one address, with every limit on."""

from collections import Counter

import pytest
from django.utils import timezone

from accounts.models import User
from games.analysis import hints
from tests.support.cast import forfeited_match, person, play_on, start_match
from tests.support.forms import Visitor
from tests.support.sites import EmbeddedSite

PHONES = 100
PASSWORD = "a pint of the usual"


@pytest.mark.long
def test_an_evening_of_a_hundred_phones_meets_no_limit(db, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)  # so that all of it falls in one window
    monkeypatch.setattr(hints, "in_another_process", lambda *_: [])
    statuses, opponent = Counter(), person("landlord")
    for number in range(PHONES):
        phone, name = Visitor(), f"patron_{chr(97 + number // 26)}{chr(97 + number % 26)}{number}"

        def send(page, phone=phone, **fields):
            return phone.post(page, phone.fill_in(page, **fields)).status_code

        assert phone.api("guests/", session=True).status_code == 201
        guest = User.objects.get(username=phone.username)
        finished = f"matches/{forfeited_match(guest, opponent, ranked=False)}"
        against_a_bot = start_match(guest, "easy", game="mia", rules={})
        while against_a_bot.position.match_state.to_act != (against_a_bot.seat_of(guest.pk),):
            against_a_bot = play_on(against_a_bot, steps=1)
        answers = [
            phone.api(f"{finished}/analysis/"),
            *(phone.get(f"/api/v1/{finished}/analysis/") for _ in range(8)),
            *(phone.get(f"/api/v1/{finished}/{route}/") for route in ("replay", "replay", "record", "check")),
            *(phone.api(f"matches/{against_a_bot.header.id}/hint/") for _ in range(3)),
        ]
        statuses.update(answer.status_code for answer in answers)
        assert send("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD) == 302
        assert send("/accounts/logout/") == 302
        assert send("/accounts/login/", login=name, password="a slip of the thumb") == 200
        assert send("/accounts/login/", login=name, password=PASSWORD) == 302
    assert statuses.keys() == {200}


@pytest.mark.long
def test_a_hundred_phones_each_hold_a_table_and_their_calls(start):
    site = start(EmbeddedSite(TAPROOM_RATE_LIMITS="on"))
    for _ in range(PHONES):
        phone = site.guest()
        assert phone.socket(phone.open_table("mia", ["me", "open"])["id"]).first["type"] == "frame"
        assert phone.socket(path="/ws/me/").first["type"] == "calls_changed"
