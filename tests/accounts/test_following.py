from accounts.guests.browsers import hand_over
from accounts.guests.users import create_guest
from accounts.social import following, presence
from games.chat.blocking import block
from tests.support.cast import api_for, refusal

FOLLOWS = "/api/v1/follows/"


def follow(user, name):
    return api_for(user).post(FOLLOWS, {"username": name})


def listed(user):
    return [(each["username"], each["here"]) for each in api_for(user).get(FOLLOWS).json()["results"]]


def test_those_who_are_here_come_first_until_they_have_gone(host, visitor, stranger, time_machine):
    for name in ("stranger", "VISITOR", "visitor"):
        assert follow(host, name).status_code == 201
    presence.note_here([visitor.pk])
    assert (listed(host), listed(visitor)) == ([("visitor", True), ("stranger", False)], [])
    time_machine.shift(presence.LASTS_SECONDS + 1)
    for _ in range(2):
        assert api_for(host).delete(f"{FOLLOWS}stranger/").status_code == 204
    assert listed(host) == [("visitor", False)]


def test_whoever_hides_it_or_blocks_me_is_never_here(host, visitor, stranger):
    presence.note_here([visitor.pk, stranger.pk])
    assert api_for(visitor).patch("/api/v1/me/", {"shows_presence": False}).json()["shows_presence"] is False
    block(stranger, host)
    assert [follow(host, name).json()["here"] for name in ("visitor", "stranger")] == [False, False]
    assert listed(host) == [("stranger", False), ("visitor", False)]


def test_bad_follows_are_refused(host, visitor, stranger, monkeypatch):
    monkeypatch.setattr(following, "MAX_FOLLOWS", 1)
    answers = [refusal(follow(host, name)) for name in ("host", "nobody", "visitor", "visitor", "stranger")]
    assert answers == [
        (400, "invalid"),
        (404, "no_such_player"),
        (201, None),
        (201, None),
        (429, "too_many_follows"),
    ]


def test_a_guest_takes_their_follows_into_an_account_but_not_their_followers(host, visitor, stranger):
    guest = create_guest()
    for follower, other in ((guest, visitor), (guest, host), (stranger, guest)):
        following.follow(follower, other)
    hand_over(guest, host)
    assert (listed(host), host.followed_by.filter(follower=stranger).exists()) == (
        [("visitor", False)],
        False,
    )
