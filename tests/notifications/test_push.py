import re
import sys
import threading
from datetime import UTC, datetime, time

import pytest
from django.db import connection

from accounts.models import User
from accounts.social import presence
from games.matches.log import reader
from games.notifications.delivery import push, sending
from games.notifications.delivery.preferences import end_of_quiet
from games.notifications.models import Delivery, Preferences, Subscription
from tests.notifications.inboxes import DAY, catch_up, deliver, inbox, slow_match
from tests.support.cast import (
    api_for,
    at_table,
    browser_for,
    challenge,
    forfeited_match,
    play_on,
    start_match,
)
from tests.support.moderation import appointed, sanction
from tests.support.processes import free_port, wait_until
from tests.support.stand_ins import HANG, PushService

ROUTE = "/api/v1/push/subscriptions/"


def test_a_push_decrypts_is_signed_by_the_sites_key_and_lasts_as_long_as_it_applies(
    host, visitor, subscribe, push_service, settings
):
    settings.TAPROOM_URL = "https://pub.example.org"
    phone = subscribe(visitor)
    match_id = challenge(host, visitor, clock=DAY, private=True).json()["id"]
    deliver()
    deliver()
    [sent], [entry] = phone.pushes, inbox(visitor)
    assert sent.message == entry | {"title": "Taproom", "tag": match_id}
    assert sent.key == api_for(visitor).get(ROUTE).json()["key"]
    assert (sent.claims["aud"], sent.claims["sub"]) == (push_service.origin, "https://pub.example.org")
    assert 3 * DAY - 600 < int(sent.headers["TTL"]) <= 3 * DAY
    assert match_id not in str(sent.headers)


def test_the_longest_message_fits_a_push(visitor, subscribe):
    phone = subscribe(visitor)
    sanction(appointed("bouncer"), visitor, "mute", reason="🍺" * 500)
    deliver()
    assert [len(sent.body) <= 4096 for sent in phone.pushes] == [True]


def test_each_turn_is_pushed_once_and_says_the_same_whatever_the_cards(host, visitor, subscribe):
    phones = {user.pk: subscribe(user) for user in (host, visitor)}
    snapshot = start_match(host, visitor, clock=DAY)
    turns, waited_on = dict.fromkeys(phones, 0), set()
    for _ in range(25):
        deliver()
        now = {snapshot.header.user_ids[seat] for seat in snapshot.position.match_state.to_act}
        for user_id in now - waited_on:
            turns[user_id] += 1
        snapshot, waited_on = play_on(snapshot, 1), now
    assert {user_id: phone.kinds.count("your_turn") for user_id, phone in phones.items()} == turns
    assert {sent.message["text"] for sent in phones[host.pk].pushes[1:]} == {
        "It is your turn in Shithead with visitor."
    }


def test_someone_who_is_here_is_pushed_only_what_they_leave_unread(host, visitor, subscribe, time_machine):
    phone = subscribe(visitor)
    presence.note_here([visitor.pk])
    seen, unseen = (challenge(host, visitor, clock=clock).json()["id"] for clock in (30, 40))
    deliver()
    assert phone.pushes == []
    api_for(visitor).post("/api/v1/notifications/read/", {"match": seen})
    time_machine.shift(6)
    deliver()
    assert [sent.message["match"] for sent in phone.pushes] == [unseen]


def test_a_live_result_is_not_pushed_nor_a_rematch_from_someone_who_may_not_challenge(
    host, visitor, subscribe
):
    phone = subscribe(visitor)
    User.objects.filter(pk=visitor.pk).update(challengers="followed")
    at_table(host, forfeited_match(host, visitor), "rematch")
    deliver()
    assert (len(inbox(visitor)), phone.kinds) == (2, [])
    forfeited_match(host, visitor, ranked=False, clock=DAY)
    deliver()
    assert phone.kinds == ["result"]


def test_quiet_hours_hold_back_what_still_applies_when_they_end(host, visitor, subscribe, time_machine):
    time_machine.move_to(datetime(2027, 1, 5, 21, 30, tzinfo=UTC))  # 22:30 in Berlin
    phone, browser = subscribe(visitor), browser_for(visitor)
    browser.cookies["zone"] = "Europe/Berlin"
    browser.post("/settings/notifications/", {"quiet": "on", "quiet_from": "22:00", "quiet_until": "08:00"})
    lasting = challenge(host, visitor, clock=DAY).json()["id"]
    challenge(host, visitor)
    deliver()
    time_machine.move_to(datetime(2027, 1, 6, 6, 59, tzinfo=UTC))
    deliver()
    assert phone.pushes == []
    time_machine.shift(61)
    deliver()
    assert [sent.message["match"] for sent in phone.pushes] == [lasting]


def test_turning_quiet_hours_off_sends_what_waited(host, visitor, subscribe, time_machine):
    time_machine.move_to(datetime(2027, 1, 5, 23, tzinfo=UTC))
    phone, browser, hours = (
        subscribe(visitor),
        browser_for(visitor),
        {"quiet_from": "22:00", "quiet_until": "08:00"},
    )
    refused = browser.post("/settings/notifications/", hours | {"quiet": "on", "quiet_until": "22:00"})
    assert "must end at another time" in refused.text
    browser.post("/settings/notifications/", hours | {"quiet": "on"})
    challenge(host, visitor, clock=DAY)
    deliver()
    assert phone.kinds == []
    browser.post("/settings/notifications/", hours)
    deliver()
    assert phone.kinds == ["challenge"]


@pytest.mark.parametrize(
    ("hours", "now", "end"),
    [
        ((13, 15), "2027-01-05T12:30", "2027-01-05T14:00"),
        ((13, 15), "2027-01-05T14:00", None),
        ((22, 8), "2027-01-05T12:00", None),
        ((22, 8), "2027-03-27T22:00", "2027-03-28T06:00"),  # the clocks go forward
        ((22, 8), "2027-10-30T22:00", "2027-10-31T07:00"),  # and back
    ],
)
def test_quiet_hours_go_by_the_clock_on_the_wall(hours, now, end):
    chosen = Preferences(
        quiet=True, quiet_from=time(hours[0]), quiet_until=time(hours[1]), zone="Europe/Berlin"
    )
    assert end_of_quiet(chosen, datetime.fromisoformat(f"{now}Z")) == (
        end and datetime.fromisoformat(f"{end}Z")
    )


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        (500, 5),
        (406, 5),
        ((429, {"Retry-After": "90"}), 90),
        ((503, {"Retry-After": "Tue, 07 Jan 2031 12:02:00 GMT"}), 120),
        ((503, {"Retry-After": "soon"}), 5),
        (HANG, 5),
    ],
)
def test_a_service_that_is_busy_or_hangs_is_tried_again(
    host, visitor, subscribe, push_service, time_machine, monkeypatch, answer, wait
):
    time_machine.move_to(datetime(2031, 1, 7, 12, tzinfo=UTC), tick=False)
    phone, push_service.answers = subscribe(visitor), [answer]
    challenge(host, visitor)
    with monkeypatch.context() as patch:
        if answer == HANG:
            patch.setattr(push, "TIMEOUT_SECONDS", 0.2)
        deliver()
    time_machine.shift(wait - 1)
    deliver()
    assert phone.kinds == []
    time_machine.shift(2)
    deliver()
    assert (phone.kinds, Delivery.objects.count()) == (["challenge"], 0)


def test_a_service_that_is_down_is_given_up_in_the_end_and_the_log_names_nobody(
    host, visitor, subscribe, settings, time_machine, caplog
):
    subscribe(visitor)
    nowhere = f"http://127.0.0.1:{free_port()}"
    settings.TAPROOM_PUSH_SERVICES = [nowhere]
    Subscription.objects.update(endpoint=f"{nowhere}/secret")
    challenge(host, visitor, clock=DAY)
    for wait in (*sending.RETRY_SECONDS, 0):
        deliver()
        assert Delivery.objects.exists() == bool(wait)
        time_machine.shift(wait + 1)
    assert "given up" in caplog.text
    assert not re.search("secret|visitor", caplog.text)
    assert Subscription.objects.exists()


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (403, True), (307, True)])
def test_a_refusal_is_final_no_redirect_is_followed_and_what_is_gone_is_forgotten(
    host, visitor, subscribe, push_service, status, kept
):
    subscribe(visitor)
    push_service.answers = [(status, {"Location": f"{push_service.origin}/elsewhere"})]
    challenge(host, visitor)
    deliver()
    assert (len(push_service.asked), Delivery.objects.count(), Subscription.objects.exists()) == (1, 0, kept)


def test_the_service_and_the_news_are_checked_again_at_sending(
    host, visitor, subscribe, push_service, settings
):
    subscribe(visitor)
    match_id = challenge(host, visitor).json()["id"]
    catch_up()
    at_table(host, match_id, "close")
    sending.send_due(push_service.origin)  # before the check that withdraws it
    challenge(host, visitor)
    catch_up()
    settings.TAPROOM_PUSH_SERVICES = []
    deliver()
    assert (push_service.asked, Delivery.objects.count()) == ([], 0)


def test_a_delivery_whose_sender_died_is_taken_up_again(host, visitor, subscribe, monkeypatch, time_machine):
    phone = subscribe(visitor)
    challenge(host, visitor)
    with monkeypatch.context() as patch:
        patch.setattr(push, "send", lambda *ignored: sys.exit())
        with pytest.raises(SystemExit):
            deliver()
    deliver()
    assert phone.kinds == []
    time_machine.shift(sending.LEASE.seconds + 1)
    deliver()
    assert phone.kinds == ["challenge"]


def test_a_service_that_hangs_holds_up_no_move_and_no_other_service(
    transactional_db, host, visitor, subscribe, push_service, settings
):
    def senders():
        return [thread for thread in threading.enumerate() if thread.name.startswith("sender for")]

    def run_until(condition):
        wait_until(lambda: sending.start_senders() or condition())

    with PushService() as stuck:
        settings.TAPROOM_PUSH_SERVICES = [push_service.origin, stuck.origin]
        stuck.answers = [HANG] * 20
        for _ in range(6):
            subscribe(visitor, stuck)
        challenge(host, visitor)
        catch_up()
        run_until(lambda: len(stuck.asked) >= sending.SENDERS_PER_SERVICE)
        phone = subscribe(host)
        match_id, mover, _ = slow_match(host, visitor)
        while mover != host and reader.load(match_id).seq < 3:
            play_on(reader.load(match_id), 1)
        catch_up()
        run_until(lambda: "your_turn" in phone.kinds)
        assert sum(stuck.origin in thread.name for thread in senders()) == sending.SENDERS_PER_SERVICE
    wait_until(lambda: not senders())


def test_a_push_lasts_four_weeks_at_most_and_a_token_is_used_for_over_an_hour(
    host, visitor, subscribe, time_machine
):
    phone = subscribe(visitor)
    sanction(appointed("bouncer"), visitor, "mute", hours=720)
    deliver()
    for wait in (3601, 6 * 3600):
        time_machine.shift(wait)
        challenge(host, visitor, clock=DAY + wait)
        deliver()
    first, second, third = (sent.headers for sent in phone.pushes)
    assert int(first["TTL"]) == 28 * DAY
    assert first["Authorization"] == second["Authorization"] != third["Authorization"]


def test_notifications_go_out_on_a_sqlite_that_returns_no_ids(host, visitor, subscribe, monkeypatch):
    monkeypatch.setattr(type(connection.features), "can_return_rows_from_bulk_insert", False)
    phone = subscribe(visitor)
    challenge(host, visitor, clock=DAY)
    deliver()
    assert [sent.message["id"] for sent in phone.pushes] == [entry["id"] for entry in inbox(visitor)] != []
