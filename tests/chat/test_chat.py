from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from accounts.guests.users import create_guest
from games.chat.models import Line
from games.chat.posting import delete_old_lines
from games.matches.setup import leaving
from tests.support.cast import api_for, person, start_match


@pytest.fixture
def match_id(host, visitor):
    return start_match(host, visitor).header.id


def say(user, match_id, text):
    return api_for(user).post(f"/api/v1/matches/{match_id}/chat/", {"text": text})


def heard(user, match_id):
    return [line["text"] for line in api_for(user).get(f"/api/v1/matches/{match_id}/chat/").json()["results"]]


def test_a_line_is_kept_as_text_on_one_line(host, visitor, match_id):
    said = say(host, match_id, " <b>Hi</b>\r\n\u202ethere ")
    assert (said.status_code, said.json()["username"]) == (201, "host")
    assert heard(visitor, match_id) == heard(None, match_id) == ["<b>Hi</b> there"]


@pytest.mark.parametrize("text", ["", " \u200b ", "x" * 301, "a\x00b", None, ["x"]])
def test_a_bad_line_is_refused_and_not_stored(host, match_id, text):
    assert say(host, match_id, text).status_code == 400
    assert not Line.objects.exists()


def test_a_flood_is_refused(host, match_id):
    answers = [say(host, match_id, "Ouch!") for _ in range(25)]  # enough to fill one of two windows
    assert {answer.status_code for answer in answers} == {201, 429}


def test_a_guest_has_only_the_phrases_except_at_a_private_table(host):
    guest = create_guest()
    public, private = (start_match(host, guest, private=private).header.id for private in (False, True))
    assert say(guest, public, "Anything").json()["code"] == "phrases_only"
    assert say(guest, public, "good LUCK").json()["text"] == "Good luck!"
    assert say(guest, private, "Anything").status_code == 201


def test_a_spectator_reaches_the_players_only_after_the_end(host, visitor, stranger, match_id):
    say(stranger, match_id, "Play the ten")
    assert heard(host, match_id) == []
    leaving.leave(match_id, visitor)
    assert heard(host, match_id) == heard(stranger, match_id) == ["Play the ten"]


def test_afterwards_the_chat_is_for_those_who_were_there(host, visitor, stranger, match_id):
    say(host, match_id, "Cheers!")
    leaving.leave(match_id, visitor)
    assert heard(visitor, match_id) == ["Cheers!"]
    assert heard(stranger, match_id) == heard(None, match_id) == []
    assert say(stranger, match_id, "Hello!").json()["code"] == "chat_closed"


def test_a_block_hides_their_lines_until_it_is_undone(host, visitor, match_id):
    say(visitor, match_id, "Lucky!")
    assert api_for(host).post("/api/v1/blocks/", {"username": "Visitor"}).status_code == 201
    assert (heard(host, match_id), heard(visitor, match_id)) == ([], ["Lucky!"])
    api_for(host).delete("/api/v1/blocks/visitor/")
    assert heard(host, match_id) == ["Lucky!"]


def test_old_lines_are_deleted(host, match_id):
    say(host, match_id, "Old")
    Line.objects.update(said_at=timezone.now() - timedelta(days=31))
    say(host, match_id, "New")
    delete_old_lines()
    assert heard(host, match_id) == ["New"]


async def test_sockets_carry_only_the_lines_that_their_holder_may_read(connect, host, visitor, match_id):
    onlooker = await sync_to_async(person)("onlooker")
    await host.blocks.acreate(blocked=visitor)
    player, spectator = await connect(match_id, host), await connect(match_id)
    for socket in (player, spectator):
        await socket.hear()
    for user in (onlooker, visitor, host):
        await sync_to_async(say)(user, match_id, user.username)
    assert (await player.hear())["text"] == "host"
    assert [(await spectator.hear())["text"] for _ in range(3)] == ["onlooker", "visitor", "host"]
