from datetime import UTC, datetime, timedelta

import pytest

from accounts.guests.users import create_guest
from accounts.social import following
from games.chat.blocking import block
from games.matches import endings
from games.matches.models import Match
from games.matches.setup.terms import DEFAULT_CLOCK
from games.moderation.models import Report
from games.ratings.models import PlayerRating
from tests.support.cast import api_for, at_table, browser_for, challenge, forfeited_match, person, refusal
from tests.support.moderation import appointed, sanction

DAY = 86_400


def state(match_id):
    match = Match.objects.get(pk=match_id)
    return match.reason or match.status


def rated_match(winner, loser):
    match_id = challenge(winner, loser, ranked=True).json()["id"]
    at_table(loser, match_id, "join")
    at_table(loser, match_id, "resign")
    endings.settle()
    return match_id


def test_a_challenge_reserves_its_seats_under_any_rules_and_starts_when_all_accept(host, visitor, stranger):
    answer = challenge(host, "user: VISITOR", stranger, "bot:easy", rules={"lives": 2}, clock=7 * DAY)
    frame = answer.json()
    assert (answer.status_code, frame["origin"], frame["ranked"]) == (201, "challenge", False)
    assert [player["present"] for player in frame["players"]] == [True, False, False, True]
    assert refusal(at_table(person("outsider"), frame["id"], "join")) == (409, "table_full")
    assert api_for().get("/api/v1/tables/").json()["open"] == []
    statuses = [at_table(user, frame["id"], "join").json()["status"] for user in (visitor, visitor, stranger)]
    assert statuses == ["open", "open", "playing"]
    assert refusal(at_table(visitor, frame["id"], "decline")) == (409, "already_started")


def test_declining_closes_the_table_once_nobody_is_left_to_wait_for(host, visitor, stranger):
    match_id = challenge(host, visitor, stranger).json()["id"]
    assert refusal(at_table(person("outsider"), match_id, "decline"))[0] == 403
    assert refusal(at_table(host, match_id, "decline")) == (409, "not_invited")
    for user, after in ((visitor, "open"), (visitor, "open"), (stranger, "declined"), (stranger, "declined")):
        assert at_table(user, match_id, "decline").status_code == 200
        assert state(match_id) == after
    assert refusal(at_table(stranger, match_id, "join")) == (409, "table_closed")


def test_a_table_with_an_open_seat_outlasts_a_decline(host, visitor):
    match_id = challenge(host, visitor, "open").json()["id"]
    at_table(visitor, match_id, "decline")
    assert state(match_id) == "open"


@pytest.mark.parametrize(
    ("seats", "status", "words"),
    [
        (["user:nobody"], 404, "“nobody”"),
        (["user:host"], 400, "yourself"),
        (["user:visitor", "user:Visitor"], 400, "two seats"),
        (["user:"], 400, "user: and a name"),
    ],
)
def test_a_bad_seat_is_refused_by_name_and_nothing_is_stored(host, visitor, seats, status, words):
    answer = challenge(host, *seats)
    assert (answer.status_code, Match.objects.count()) == (status, 0)
    assert words in answer.json()["detail"]


@pytest.mark.parametrize(
    ("choice", "admitted"),
    [
        ("anyone", ["member", "guest", "followed member", "followed guest"]),
        ("members", ["member", "followed member", "followed guest"]),
        ("followed", ["followed member", "followed guest"]),
        ("nobody", []),
    ],
)
def test_i_choose_who_may_challenge_me(host, visitor, stranger, choice, admitted):
    browser_for(host).post("/settings/challenges/", {"challengers": choice})
    people = {
        "member": stranger,
        "guest": create_guest(),
        "followed member": visitor,
        "followed guest": create_guest(),
    }
    for kind in ("followed member", "followed guest"):
        following.follow(host, people[kind])
    assert [kind for kind, user in people.items() if challenge(user, host).status_code == 201] == admitted


def test_a_block_or_a_ban_refuses_in_the_same_words_as_a_choice_even_through_a_bot(host, visitor, stranger):
    closed, banned = person("closed", challengers="nobody"), person("outlaw")
    sanction(appointed("bouncer"), banned, "ban")
    block(visitor, host)
    block(host, stranger)
    engine = person("engine", is_bot=True, owner=host)
    for challenger, other in [
        (host, visitor),
        (host, stranger),
        (host, closed),
        (host, banned),
        (engine, visitor),
    ]:
        assert challenge(challenger, other).json() == {
            "code": "not_challengeable",
            "detail": f"{other.username} is not taking challenges from you.",
        }
    assert refusal(challenge(banned, host)) == (403, "banned")


def test_a_later_block_or_ban_withdraws_a_challenge(
    host, visitor, stranger, django_capture_on_commit_callbacks
):
    ids = [challenge(host, other).json()["id"] for other in (visitor, stranger)]
    block(host, visitor)
    with django_capture_on_commit_callbacks(execute=True):
        sanction(appointed("bouncer"), stranger, "ban")
    assert list(map(state, ids)) == ["cancelled", "declined"]


def test_two_who_block_each_other_are_not_seated_together_by_a_third(host, visitor, stranger):
    block(visitor, stranger)
    match_id = challenge(host, visitor, stranger).json()["id"]
    at_table(stranger, match_id, "join")
    assert refusal(at_table(visitor, match_id, "join")) == (403, "table_unavailable")


def test_challenges_to_one_person_are_limited(host, visitor, stranger, time_machine):
    time_machine.move_to(datetime(2027, 1, 5, 12, 1, tzinfo=UTC))
    for _ in range(20):
        at_table(visitor, challenge(host, visitor).json()["id"], "decline")
    assert (refusal(challenge(host, visitor)), Match.objects.count()) == ((429, "rate_limited"), 20)
    assert challenge(host, stranger).status_code == 201


@pytest.mark.parametrize(
    ("clock", "invitation", "rematch"),
    [(900, 1800, 300), (3600, 3 * DAY, 3 * DAY), (7 * DAY, 7 * DAY, 7 * DAY)],
)
def test_invitations_and_rematches_last_days_when_the_clock_is_long(
    host, visitor, clock, invitation, rematch
):
    played = forfeited_match(host, visitor, ranked=False, clock=clock)
    answers = [
        challenge(host, visitor, clock=clock),
        challenge(host, "open", clock=clock),
        at_table(host, played, "rematch"),
    ]
    lasts = [
        datetime.fromisoformat(frame["deadline"]) - Match.objects.get(pk=frame["id"]).created_at
        for frame in (answer.json() for answer in answers)
    ]
    assert lasts == [timedelta(seconds=each) for each in (invitation, invitation, rematch)]


def test_a_rated_challenge_is_on_the_ranked_terms_and_moves_both_ratings(host, visitor, settings):
    settings.TAPROOM_RANKED_CLOCKS = ["mia=20"]
    match = Match.objects.get(pk=rated_match(host, visitor))
    assert (match.ranked, match.clock, match.origin) == (True, 20, "challenge")
    ratings = dict(PlayerRating.objects.filter(rated_matches=1).values_list("user__username", "rating"))
    assert ratings["host"] > 1500 > ratings["visitor"]
    assert not visitor.no_shows.exists()


@pytest.mark.parametrize("terms", [{"clock": 60}, {"rules": {"lives": 1}}, {"private": True}])
def test_a_rated_challenge_on_other_terms_is_refused(host, visitor, terms):
    assert refusal(challenge(host, visitor, ranked=True, **terms)) == (422, "not_ranked_terms")


def test_only_two_accounts_of_a_kind_may_be_rated(host, visitor, stranger):
    guest, engine = create_guest(), person("engine", is_bot=True)
    for challenger, others, code in [
        (host, [guest], "account_required"),
        (guest, [host], "account_required"),
        (host, [engine], "not_a_pair"),
        (host, [visitor, stranger], "not_a_pair"),
        (host, [visitor, "bot:easy"], "not_a_pair"),
    ]:
        assert refusal(challenge(challenger, *others, ranked=True))[1] == code
    assert not challenge(host, "bot:easy", ranked=True).json()["ranked"]


def test_the_host_of_a_rated_challenge_cannot_change_who_plays_it(host, visitor):
    match_id = challenge(host, visitor, ranked=True).json()["id"]
    for verb, body in [("start", {"fill": "easy"}), ("seats", {"seats": 3}), ("remove", {"chair": 1})]:
        assert refusal(at_table(host, match_id, verb, **body)) == (409, "seats_reserved")


def test_a_bar_from_ranked_play_withdraws_and_refuses_rated_challenges_only(host, visitor):
    rated, casual = (challenge(host, visitor, ranked=ranked).json()["id"] for ranked in (True, False))
    sanction(appointed("bouncer"), visitor, "ranked_bar")
    assert (state(rated), state(casual)) == ("withdrawn", "open")
    assert (
        challenge(host, visitor, ranked=True).status_code
        == challenge(visitor, host, ranked=True).status_code
        == 403
    )


def test_a_rated_rematch_takes_both_players_word(host, visitor):
    played = forfeited_match(host, visitor, ranked=False, clock=60)
    offer = at_table(host, played, "rematch", ranked=True).json()
    assert (offer["ranked"], offer["clock"], offer["house_rules"]) == (True, DEFAULT_CLOCK, False)
    assert refusal(at_table(visitor, played, "rematch")) == (409, "other_rematch")
    assert at_table(visitor, played, "rematch", ranked=True).json()["status"] == "playing"


def test_a_pair_agrees_on_five_rated_matches_a_day_and_farming_is_flagged(
    host, visitor, stranger, time_machine
):
    forfeited_match(host, visitor)  # from the queue
    at_table(visitor, challenge(host, visitor, ranked=True).json()["id"], "decline")
    played = [rated_match(host, visitor) for _ in range(4)]
    fifth = challenge(visitor, host, ranked=True).json()["id"]
    assert refusal(challenge(host, visitor, ranked=True)) == (429, "too_many_rated")
    at_table(host, fifth, "join")
    sixth = at_table(host, played[0], "rematch", ranked=True)
    assert (refusal(sixth), int(sixth["Retry-After"]) > DAY - 600) == ((429, "too_many_rated"), True)
    assert challenge(host, stranger, ranked=True).status_code == challenge(host, visitor).status_code == 201
    assert set(played) <= {match.pk for match in Report.objects.get(reason="farming").meetings.all()}
    time_machine.shift(DAY)
    assert challenge(host, visitor, ranked=True).status_code == 201


def test_the_form_knows_whom_a_link_names(host, visitor, stranger):
    played = forfeited_match(host, visitor, ranked=False)

    def named(user, query):
        return [each.username for each in browser_for(user).get(f"/new/?{query}").context["challenged"]]

    assert named(host, f"after={played}") == named(None, "challenge=VISITOR") == ["visitor"]
    for query in (f"after={played}", "challenge=stranger", "challenge=%00", "after=%00", "challenge=nobody"):
        assert named(stranger, query) == []
