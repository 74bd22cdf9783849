from datetime import timedelta

import pytest
from django.test import Client

from games.nights.models.nights import CODE_ALPHABET, CODE_LASTS, CODE_LENGTH
from games.nights.night import codes
from tests.friends.tables import open_table
from tests.nights.evenings import ok, open_night, schedule
from tests.support.cast import refusal


def look_up(code, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).get(f"/api/v1/codes/{code}/")


def another_than(code):
    return code[:-1] + next(each for each in CODE_ALPHABET if each != code[-1])


@pytest.fixture
def table(host, time_machine):
    time_machine.move_to("2030-01-01T20:00:00Z", tick=False)  # so that no limit's window ends during a test
    return open_table(host)


def test_a_code_is_found_however_it_is_typed(table):
    code = table.get()["code"]
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code)
    for typed in (
        code,
        code.lower(),
        f" {code[:3]} {code[3:]} ",
        "-".join(code),
        f"{code[:3]}–{code[3:]}.",
        wide,
    ):
        assert ok(look_up(typed)) == {"night": table.id, "url": f"/n/{table.id}/"}
    for wrong in (another_than(code), code[1:], code * 500, "%00"):
        assert refusal(look_up(wrong)) == (404, "no_such_code")
    assert " ".join(CODE_ALPHABET) in look_up("ABC123").json()["detail"]


def test_nights_and_tournaments_have_codes_too(host):
    for night in (open_night(host), schedule()):
        assert ok(look_up(night.get()["code"]))["night"] == night.id


def test_a_code_lapses_while_the_table_is_idle_and_for_good_at_its_end(table, host, visitor, time_machine):
    code = table.get()["code"]
    time_machine.shift(CODE_LASTS + timedelta(seconds=1))
    assert (table.run_timers()["code"], look_up(code).status_code) == (None, 404)
    assert table.join(visitor).get()["code"] == code
    table.deal()
    for _ in range(3):  # a long game
        time_machine.shift(CODE_LASTS * 0.6)
        assert table.run_timers()["code"] == code
    ok(table.post(host, "finish"))
    assert look_up(code).status_code == 404


def test_only_wrong_codes_count_and_an_address_that_guesses_gets_no_more_answers(table):
    code = table.get()["code"]
    assert {look_up(code).status_code for _ in range(30)} == {200}
    assert {look_up(another_than(code)).status_code for _ in range(codes.WRONG_CODES.count)} == {404}
    assert refusal(look_up(code)) == (429, "rate_limited")
    assert "Too many wrong codes" in Client().get("/tv/", {"code": code}).text
    assert look_up(code, "10.0.0.2").status_code == 200


def test_many_addresses_together_have_less_than_one_chance_in_a_thousand_an_hour(
    table, visitor, time_machine
):
    live = 1 + len([open_night(visitor) for _ in range(15)])
    code, answered = table.get()["code"], 0
    while look_up(another_than(code), f"10.0.0.{answered}").status_code == 404:
        answered += 1
    assert "QR code" in look_up(code, "10.0.1.1").json()["detail"]
    windows = 3600 // codes.CHANCES.seconds + 1
    assert 0 < windows * answered * live / len(CODE_ALPHABET) ** CODE_LENGTH < 1 / 1000
    time_machine.shift(codes.CHANCES.seconds)
    assert look_up(code).status_code == 200


def test_a_tv_finds_the_big_screen_by_the_code(table):
    code = table.get()["code"]
    assert Client().get("/tv/", {"code": code.lower()}).url == f"/n/{table.id}/screen/"
    page = Client().get("/tv/", {"code": "<b>"}).text
    assert "A code has 6 characters" in page
    assert 'value="&lt;b&gt;"' in page
