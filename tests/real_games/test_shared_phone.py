"""One phone plays several seats of an ordinary match, and gets one seat's secrets at a time."""

import pytest
from asgiref.sync import sync_to_async

from accounts.guests import managed
from games.matches import endings
from games.matches.log import reader
from games.matches.models import Match
from games.moderation.discipline import Penalty, impose
from games.ratings.models import PlayerRating
from tests.friends.tables import names_at, open_table
from tests.friends.test_socket import of_type, watch
from tests.nights.evenings import MIA, SHITHEAD, ok, open_night, people, run_clock
from tests.nights.test_socket import until
from tests.real_games.cards import add
from tests.support.cast import api_for, at_table, browser_for, person, play_on
from tests.support.players import choose, is_over


def shared_table(host, *others, first=SHITHEAD, **terms):
    """The host also plays for Gran and Bo. Returns the table and its first match."""
    table = open_table(host, *others, first=first, **terms)
    add(table, host, "Gran", "Bo")
    match_id = table.ask()
    for user in (host, *others):
        ok(at_table(user, match_id, "join"))
    return table, match_id


def get(user, match_id, route=""):
    return api_for(user).get(f"/api/v1/matches/{match_id}/{route}")


def hands(frame):
    return [seat for seat, player in enumerate(frame["view"]["players"]) if player["hand"] is not None]


def test_a_seats_hand_is_sent_only_when_it_is_asked_for_by_its_own_phone(friends):
    ann, ben = friends[:2]
    _table, match_id = shared_table(ann, ben, bots=["easy"])
    seat_of = {name: seat for seat, name in enumerate(names_at(match_id))}
    frame = ok(get(ann, match_id))
    assert frame["seats"] == sorted(seat_of[name] for name in ("ann", "Gran", "Bo"))
    assert (frame["seat"], frame["me"], frame["legal"], hands(frame)) == (None, seat_of["ann"], [], [])
    for seat in frame["seats"]:
        assert hands(ok(get(ann, match_id, f"?seat={seat}"))) == [seat]
    for user, seat in [
        (ann, seat_of["ben"]),
        (ann, seat_of["Easy bot"]),
        (ann, -1),
        (ben, seat_of["Gran"]),
        (None, 0),
    ]:
        assert get(user, match_id, f"?seat={seat}").status_code == 403
        assert (
            at_table(
                user or friends[2], match_id, "actions", seat=seat, prompt=1, action={"type": "pickup"}
            ).status_code
            == 403
        )
        assert at_table(user or friends[2], match_id, "resign", seat=seat).status_code == 403
    assert (ok(get(ben, match_id))["seats"], hands(ok(get(ben, match_id)))) == ([], [seat_of["ben"]])


@pytest.mark.parametrize(
    "first", [SHITHEAD | {"rules": {"swap": True, "packs": 1}}, MIA], ids=["shithead", "mia"]
)
def test_every_other_way_to_look_shows_what_a_spectator_sees_and_the_match_is_unrated(friends, first):
    ann = friends[0]
    table, match_id = shared_table(ann, first=first)
    while not is_over(frame := ok(get(ann, match_id))):
        seat = frame["to_act"][0]
        own = ok(get(ann, match_id, f"?seat={seat}"))
        if frame["seq"] < 12:
            for route in ("log/", "replay/"):
                assert ok(get(ann, match_id, route)) == ok(get(None, match_id, route))
            assert get(ann, match_id, f"replay/?as={seat}").status_code == 409
            public = ok(get(None, match_id))
            assert [frame[part] for part in ("view", "events", "log")] == [
                public[part] for part in ("view", "events", "log")
            ]
            assert (own["log"], own["own_log"]) == (public["log"], None)
            assert '"seat":null,"seats"' in browser_for(ann).get(f"/n/{table.id}/").text
            after = ok(
                at_table(ann, match_id, "actions", seat=seat, prompt=own["prompt"], action=choose(own))
            )
            assert (after["seat"], after["seq"]) == (seat, frame["seq"] + 1)
        else:
            play_on(reader.load(match_id))
    endings.settle()
    assert (frame["ranked"], PlayerRating.objects.filter(rated_matches__gt=0).count()) == (False, 0)
    assert sum(table.points().values()) == 18
    assert ok(get(ann, match_id, "replay/?as=all"))["steps"]
    assert ok(get(ann, match_id, "check/"))["ok"]


def test_there_is_no_clock_unless_the_table_wants_one(friends, time_machine):
    ann, ben, cat, _ = friends
    table, match_id = shared_table(ann)
    time_machine.shift(11 * 3600)
    run_clock(match_id)
    frame = ok(get(ann, match_id))
    assert (frame["clock"], frame["deadline"], frame["seq"]) == (0, None, 1)
    assert ok(api_for(ann).get("/api/v1/calls/"))["results"] == []
    assert ok(get(ann, shared_table(ann)[1]))["status"] == "playing"  # the forgotten match keeps nobody busy
    time_machine.shift(2 * 3600)
    assert (table.run_timers()["status"], Match.objects.get(pk=match_id).status) == ("finished", "finished")

    assert ok(get(ben, shared_table(ben, clock=45)[1]))["deadline"]
    table = open_table(cat, person("eve"))
    match_id = table.ask()
    assert Match.objects.get(pk=match_id).clock == 60
    add(table, cat, "Flo")
    assert Match.objects.get(pk=match_id).clock == 0
    ok(table.patch(cat, always_timed=True))
    assert Match.objects.get(pk=table.ask()).clock == 60


def test_one_phone_pauses_for_all_its_players_and_resigns_for_one(friends):
    ann, ben = friends[:2]
    _table, match_id = shared_table(ann, ben, clock=60)
    assert ok(at_table(ann, match_id, "pause"))["pause_waits_for"] == [names_at(match_id).index("ben")]
    assert ok(at_table(ben, match_id, "pause"))["paused_until"]
    for user in (ann, ben):
        frame = ok(at_table(user, match_id, "resume"))
    assert frame["paused_until"] is None
    gran = names_at(match_id).index("Gran")
    assert ok(at_table(ann, match_id, "resign", seat=gran))["forfeits"] == [gran]


def test_someone_who_sits_out_can_still_lend_their_phone(friends):
    ann = friends[0]
    table = open_table(ann)
    add(table, ann, "Gran", "Bo")
    ok(table.post(ann, "rest"))
    match_id = table.ask()
    assert table.get(ann)["my_match"] == match_id
    for _twice in range(2):
        frame = ok(at_table(ann, match_id, "join"))
    assert (frame["status"], frame["me"], frame["seats"]) == ("playing", None, [0, 1])


@pytest.mark.parametrize("how", ["leaves", "is banned"])
def test_nobody_waits_for_a_phone_that_has_gone_and_another_can_take_its_players(friends, landlord, how):
    ann, ben, cat, _ = friends
    table, match_id = shared_table(ann, ben, cat)
    if how == "leaves":
        ok(table.post(ann, "leave"))
    else:
        impose(landlord, ann, Penalty("ban", "Rudeness."))
    assert sorted(names_at(match_id)[seat] for seat in ok(get(None, match_id))["forfeits"]) == [
        "Bo",
        "Gran",
        "ann",
    ]
    play_on(reader.load(match_id))
    stranded = {row["name"]: row["username"] for row in table.get()["standings"] if row["stranded"]}
    assert sorted(stranded) == ["Bo", "Gran"]
    add(table, ben, stranded["Gran"])
    assert names_at(table.ask(ben)) == ["ben", "cat", "Gran"]


def test_those_on_a_phone_that_missed_a_game_come_back_with_it(friends, time_machine):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    [gran] = add(table, ann, "Gran")
    match_id = table.ask()
    for user in (ben, cat):
        at_table(user, match_id, "join")
    time_machine.shift(31)
    run_clock(match_id)
    assert (table.state(ann), table.state(gran)) == ("missed", "missed")
    assert table.join(ann).state(gran) == "in"


def test_taking_a_name_over_in_mid_match_takes_its_hand_off_the_shared_phone(friends):
    ann = friends[0]
    _table, match_id = shared_table(ann)
    gran, secret = managed.issue_link(ann, ann.managed_players.get(nickname="Gran").username)
    managed.take_over(secret, None)
    seat = names_at(match_id).index("Gran")
    assert (get(ann, match_id, f"?seat={seat}").status_code, hands(ok(get(gran, match_id)))) == (403, [seat])


def test_a_night_seats_those_who_share_a_phone_together(friends):
    ann, ben = friends[:2]
    phones = [ann, ben, *people(5)]
    night = open_night(ann, *phones, rounds=[MIA] * 4)
    add(night, ann, "Gran", "Bo")
    add(night, ben, "Flo")
    for number in (1, 2, 3):
        tables = [set(names_at(each)) for each in night.seat(number)]
        assert any({"ann", "Gran", "Bo"} <= each for each in tables)
        assert any({"ben", "Flo"} <= each for each in tables)
        assert sorted(map(len, tables)) == [3, 3, 4]
        ok(night.post(ann, "time", round=number, now=True))
        night.join(*phones)


async def test_a_socket_shows_a_hand_from_the_asking_until_the_end_of_that_turn(connect):
    ann, ben = await sync_to_async(lambda: (person("ann"), person("ben")))()
    table, match_id = await sync_to_async(shared_table)(ann, ben, first=SHITHEAD | {"rules": {"swap": True}})
    socket = await connect(None, ann, path=f"/ws/nights/{table.id}/")
    frame = await watch(socket, match_id)
    [first, second, _], [bens] = frame["seats"], set(range(4)) - set(frame["seats"])
    assert hands(frame) == []

    async def answer(kind="frame", **message):
        await socket.send_json_to({"match": match_id, **message})
        return await until(socket, of_type(kind))

    assert (await answer("error", type="look", seat=bens))["code"] == "not_seated"
    assert (await answer("error", type="look", seat=[1]))["code"] == "invalid"
    assert hands(await answer(type="look", seat=second)) == [second]
    assert hands(await answer(type="look", seat=None)) == []
    own = await answer(type="look", seat=first)
    assert hands(own) == [first]
    after = await answer(type="act", seat=first, prompt=own["prompt"], action=own["legal"][0])
    assert (after["seq"], hands(after)) == (2, [])
    await socket.send_json_to({"type": "look", "match": match_id, "seat": first})  # it is no longer to act
    assert hands(await answer(type="look", seat=second)) == [second]
