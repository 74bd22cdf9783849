import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from accounts.models import User
from accounts.social import following
from games.chat.blocking import block
from games.matches import endings, play
from games.matches.log import reader
from games.matches.models import NotificationCheck
from games.matches.setup import seating
from games.moderation.erasure import erase
from games.notifications import checks, store
from games.notifications.models import Notification
from tests.lobby.queueing import leave, paired, run_the_clock_out
from tests.notifications.inboxes import DAY, catch_up, finish_turn, inbox, kinds, slow_match, tally, texts
from tests.support.cast import (
    api_for,
    at_table,
    browser_for,
    challenge,
    forfeited_match,
    person,
    play_on,
    start_match,
)
from tests.support.moderation import appointed, do, sanction


def mark_read(user, **which):
    assert api_for(user).post("/api/v1/notifications/read/", which).status_code == 204


def test_a_challenge_is_told_in_the_readers_language_to_the_challenged_alone(host, visitor):
    match_id = challenge(host, visitor, clock=DAY).json()["id"]
    [entry] = inbox(visitor)
    assert {name: entry[name] for name in ("kind", "match", "url", "text", "read")} == {
        "kind": "challenge",
        "match": match_id,
        "url": f"/m/{match_id}/",
        "text": "host challenges you to Mia, with 1 day a move.",
        "read": False,
    }
    assert inbox(visitor, accept_language="de")[0]["text"].startswith("host fordert dich")
    assert inbox(host) == []
    assert api_for().get("/api/v1/notifications/").status_code == 401


ENDS_OF_A_CHALLENGE = {
    "accepted": lambda match_id, host, other: at_table(other, match_id, "join"),
    "declined": lambda match_id, host, other: at_table(other, match_id, "decline"),
    "withdrawn": lambda match_id, host, other: at_table(host, match_id, "close"),
    "given to a bot": lambda match_id, host, other: at_table(host, match_id, "start", fill="easy"),
    "removed": lambda match_id, host, other: at_table(host, match_id, "remove", chair=1),
    "expired": lambda match_id, host, other: run_the_clock_out(match_id),
    "blocked": lambda match_id, host, other: block(other, host),
    "erased": lambda match_id, host, other: erase(host),
}


@pytest.mark.parametrize("end", ENDS_OF_A_CHALLENGE)
def test_a_challenge_that_no_longer_applies_goes(host, visitor, end):
    match_id = challenge(host, visitor).json()["id"]
    assert tally(visitor)["unread_by_match"] == {match_id: 1}
    ENDS_OF_A_CHALLENGE[end](match_id, host, visitor)
    assert (inbox(visitor), tally(visitor)["unread"]) == ([], 0)


def test_the_challenger_hears_of_a_decline_or_an_expiry_and_a_block_reads_as_a_decline(host, visitor):
    at_table(visitor, challenge(host, visitor).json()["id"], "decline")
    catch_up()
    run_the_clock_out(challenge(host, visitor).json()["id"])
    told = [
        "Your match of Mia is off. The table closed because not everyone came in time.",
        "visitor has declined your invitation to Mia.",
    ]
    assert texts(host) == told
    challenge(host, visitor)
    block(visitor, host)
    assert texts(host) == [told[1], *told]


def test_a_turn_is_told_once_however_many_steps_it_has_and_passes_on(host, visitor):
    match_id, mover, other = slow_match(host, visitor)
    [first] = inbox(mover)
    assert (first["text"], kinds(other)) == (f"It is your turn in Mia with {other.username}.", ["started"])
    play_on(reader.load(match_id), 1)  # the roll, before the claim
    [same] = inbox(mover)
    assert same["id"] == first["id"]
    assert same["until"] > first["until"]

    finish_turn(match_id)
    assert (kinds(mover), kinds(other)) == ([], ["your_turn"])
    assert (tally(mover)["turns"], tally(other)["turns"]) == ([], [match_id])


def test_a_turn_that_has_come_round_between_two_checks_is_a_new_one(host, visitor):
    snapshot = start_match(host, visitor, game="tenthousand", rules={}, clock=DAY)
    [seat] = snapshot.position.match_state.to_act
    mover = User.objects.get(pk=snapshot.header.user_ids[seat])
    [first] = inbox(mover)
    for own in (True, False):
        while (snapshot.position.match_state.to_act == (seat,)) == own:
            snapshot = play_on(snapshot, 1)
    assert [entry["id"] != first["id"] for entry in inbox(mover)] == [True]


def test_others_moves_in_a_shared_decision_do_not_repeat_it(host, visitor):
    snapshot = start_match(host, visitor, rules={"swap": True}, clock=DAY)
    assert snapshot.position.match_state.to_act == (0, 1)
    last = User.objects.get(pk=snapshot.header.user_ids[1])
    before = inbox(last)
    play_on(snapshot, 1)
    assert inbox(last) == before != []


def test_a_live_tables_moves_write_no_rows(host, visitor):
    snapshot = start_match(host, visitor, game="tenthousand", rules={})
    catch_up()
    play_on(snapshot, 6)
    assert (NotificationCheck.objects.count(), inbox(host), inbox(visitor)) == (0, [], [])


def test_quick_slow_play_is_checked_in_a_lull_or_after_two_seconds(host, visitor, time_machine):
    def checked_after(seconds):
        time_machine.shift(seconds)
        checks.run_due_checks()
        return not NotificationCheck.objects.due().exists()

    time_machine.move_to(timezone.now(), tick=False)
    snapshot = start_match(host, visitor, game="tenthousand", rules={}, clock=DAY)
    assert [checked_after(0.15), checked_after(0.15)] == [False, True]
    outcomes = []
    for _ in range(14):
        snapshot = play_on(snapshot, 1)
        outcomes.append(checked_after(0.15))
    assert outcomes == [False] * 13 + [True]
    play_on(snapshot, 1)
    assert checked_after(-3600)  # the time has been set back


@pytest.mark.parametrize(("clock", "warned_at"), [(3600, 2700), (DAY, 18 * 3600), (7 * DAY, 6 * DAY)])
def test_a_clock_that_is_running_out_warns_once_and_counts_once(
    host, visitor, time_machine, clock, warned_at
):
    match_id, mover, _ = slow_match(host, visitor, clock=clock)
    catch_up()
    time_machine.shift(warned_at - 60)
    assert kinds(mover) == ["your_turn"]
    time_machine.shift(120)
    warned = inbox(mover)
    assert ([entry["kind"] for entry in warned], tally(mover)["unread"]) == (["clock", "your_turn"], 1)
    play.notify(match_id, [])
    assert inbox(mover) == warned
    finish_turn(match_id)
    assert kinds(mover) == []


def test_turns_are_listed_by_deadline_here_and_on_the_home_page(host, visitor):
    challenge(visitor, host)
    ids = []
    for clock in (DAY, 3600, 7 * DAY):
        match_id, mover, _ = slow_match(host, visitor, clock=clock)
        if mover != host:
            finish_turn(match_id)
        ids.append(match_id)
    start_match(visitor, host, "easy", game="mia", clock=DAY)
    expected = [ids[1], ids[0], ids[2]]
    assert [match for match in tally(host)["turns"] if match in ids] == expected
    mine = api_for(host).get("/api/v1/tables/").json()["mine"]
    assert [table["id"] for table in mine if table["id"] in ids] == expected
    assert [table["my_turn"] for table in mine] == sorted((table["my_turn"] for table in mine), reverse=True)


def test_results_are_told_once_even_after_a_rebuild_and_not_of_a_live_match_with_bots(
    host, visitor, time_machine
):
    play_on(start_match(host, "easy", game="mia"))
    match_id = forfeited_match(host, visitor)
    assert texts(host) + texts(visitor) == [
        "You won your match of Mia with visitor.",
        "You lost your match of Mia with host.",
    ]
    mark_read(host)
    endings.replay([match_id])
    assert [entry["read"] for entry in inbox(host)] == [True]
    time_machine.shift(31 * DAY)
    store.forget_old_notifications()
    endings.replay([match_id])
    assert inbox(host) == []


def test_a_bot_account_is_told_that_its_live_match_has_started_until_it_ends(db):
    engine = person("engine", is_bot=True)
    match_id = challenge(engine, "open").json()["id"]
    at_table(engine, match_id, "start", fill="easy")
    assert kinds(engine) == ["started"]
    at_table(engine, match_id, "resign")
    assert kinds(engine) == []


def test_a_larger_table_gives_the_place_and_a_stopped_match_the_reason(host, visitor, stranger):
    forfeited_match(host, visitor, stranger, ranked=False)
    assert texts(visitor) == ["Your match of Mia with host and stranger is over. You took place 2 of 3."]
    play.abort(start_match(host, visitor, game="mia").header.id, "moderator")
    assert texts(visitor)[0] == "Your match of Mia with host has no result. A moderator stopped the match."


def test_a_pairing_is_told_until_it_is_taken_or_falls_through(host, visitor):
    seating.join(paired(host, visitor), host)
    assert (kinds(host), kinds(visitor)) == ([], ["pairing"])
    leave(visitor)
    assert kinds(host) == kinds(visitor) == []


def test_a_rematch_and_a_table_that_waits_are_told(host, visitor):
    match_id = forfeited_match(host, visitor)
    catch_up()
    at_table(host, match_id, "rematch", away=True, ranked=True)
    assert texts(visitor)[0] == "host offers you a rated rematch of Mia."
    at_table(visitor, match_id, "rematch", ranked=True)
    assert (kinds(host), kinds(visitor)) == (["table_ready", "result"], ["result"])


def test_a_pause_is_asked_for_stops_the_turn_and_ends_with_a_new_one(host, visitor):
    match_id, mover, other = slow_match(host, visitor)
    at_table(other, match_id, "pause")
    assert sorted(kinds(mover)) == ["pause", "your_turn"]
    at_table(mover, match_id, "pause")
    assert kinds(mover) == []
    at_table(other, match_id, "resume")
    assert [(entry["kind"], entry["read"]) for entry in inbox(mover)] == [("your_turn", False)]


def test_the_end_of_a_live_pause_calls_those_who_are_not_ready(host, visitor):
    match_id = start_match(host, visitor, game="mia").header.id
    for user in (host, visitor):
        at_table(user, match_id, "pause")
    assert (kinds(visitor), api_for(visitor).get("/api/v1/calls/").json()["results"]) == ([], [])
    at_table(host, match_id, "resume")
    assert (kinds(host), kinds(visitor)) == ([], ["resuming"])


def test_a_sanction_and_its_appeals_answer_are_told_even_to_the_banned(visitor):
    moderator = appointed("bouncer")
    given = sanction(moderator, visitor, "ban")
    assert [(entry["kind"], entry["url"]) for entry in inbox(visitor)] == [("sanction", "/standing/")]
    api_for(visitor).post(f"/api/v1/sanctions/{given.pk}/appeal/", {"text": "Sorry."})
    do(moderator, given, "refuse", answer="No.")
    assert (kinds(visitor), tally(visitor)["unread"]) == (["appeal", "sanction"], 2)
    do(moderator, given, "lift")
    assert kinds(visitor) == ["lifted"]


def test_reading_is_by_match_or_up_to_an_id_and_only_ones_own(host, visitor):
    ids = []
    for clock in (30, 40, 50):
        ids.append(challenge(host, visitor, clock=clock).json()["id"])
        catch_up()
    mark_read(host)
    mark_read(visitor, match=ids[2])
    mark_read(visitor, up_to=inbox(visitor)[-1]["id"])
    assert [(entry["match"], entry["read"]) for entry in inbox(visitor)] == [
        (ids[2], True),
        (ids[1], False),
        (ids[0], True),
    ]


def test_names_are_looked_up_when_read_and_stay_text(host, visitor):
    User.objects.filter(pk=host.pk).update(is_guest=True, nickname="{game}</script>")
    challenge(host, visitor)
    assert texts(visitor) == ["{game}</script> challenges you to Mia, with 30 seconds a move."]
    assert "{game}</script>" not in browser_for(visitor).get("/inbox/").text


def test_a_match_that_cannot_be_read_holds_up_no_other_and_is_tried_later(host, visitor, monkeypatch):
    broken, _sound = (challenge(host, visitor, clock=clock).json()["id"] for clock in (30, 40))
    load = reader.load
    monkeypatch.setattr(reader, "load", lambda match_id: 1 / 0 if match_id == broken else load(match_id))
    catch_up()
    assert Notification.objects.count() == 1
    assert NotificationCheck.objects.filter(match=broken).exists()
    assert not NotificationCheck.objects.due().exists()


def test_of_two_processes_that_check_a_match_the_one_with_older_news_writes_nothing(
    host, visitor, monkeypatch
):
    match_id = challenge(host, visitor).json()["id"]
    work_out = checks._alerts_by_match

    def overtaken(match_ids):
        stale = work_out(match_ids)
        monkeypatch.undo()
        at_table(visitor, match_id, "decline")
        catch_up()
        return stale

    monkeypatch.setattr(checks, "_alerts_by_match", overtaken)
    catch_up()
    assert list(Notification.objects.values_list("kind", flat=True)) == ["declined"]


async def test_the_socket_sends_what_the_inbox_lists_in_its_own_language(connect, host, visitor):
    socket = await connect(None, visitor, path="/ws/me/", **{"accept-language": "de"})
    await sync_to_async(challenge)(host, visitor)
    [listed] = await sync_to_async(inbox)(visitor, accept_language="de")
    while (message := await socket.hear())["type"] != "notification":
        pass
    assert message == {"type": "notification", **listed}


async def test_an_open_socket_shows_its_holder_as_here(connect, host, visitor):
    await sync_to_async(following.follow)(host, visitor)
    here = sync_to_async(lambda: following.followed_by(host)[0].here)
    assert not await here()
    socket = await connect(None, visitor, path="/ws/me/")
    for _ in range(200):
        if await here():
            return
        await socket.receive_nothing(0.05)
    pytest.fail("They never showed as here.")
