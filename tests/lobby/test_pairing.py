from itertools import combinations
from random import Random

from hypothesis import given, settings, strategies as st

from games.lobby.pairing import OPEN_TO_ALL, REPEAT_PAUSE, SHORT_WAIT, Relationships, WaitingPlayer, pair

SIZES = {"mia": range(2, 5), "shithead": range(2, 5), "bridge": range(4, 5)}


def player(id, rating=1500, games=("mia",), seats=2, waited=0, **rest):
    return WaitingPlayer(id, dict.fromkeys(games, rating), seats, waited, **rest)


def tables(*players, blocked=(), met=()):
    relationships = Relationships({frozenset(two) for two in blocked}, {frozenset(two): 1 for two in met})
    return [
        (game, sorted(each.id for each in seated)) for game, seated in pair(players, SIZES, relationships)
    ]


def test_two_who_want_a_duel_are_paired_at_once():
    assert tables(player(1), player(2)) == [("mia", [1, 2])]


def test_one_ticket_covers_several_games_and_is_seated_once():
    either = player(1, games=("mia", "shithead"), waited=5)
    assert tables(either, player(2, games=["shithead"])) == [("shithead", [1, 2])]
    assert len(tables(either, player(2, games=["shithead"]), player(3))) == 1
    assert tables(player(2, games=["shithead"]), player(3)) == []


def test_the_closest_rating_is_chosen():
    assert tables(player(1, waited=5), player(2, 1600), player(3, 1520)) == [("mia", [1, 3])]


def test_the_window_widens_until_anyone_will_do():
    def paired(gap, waited):
        return bool(tables(player(1, waited=waited), player(2, 1500 + gap)))

    assert [paired(300, waited) for waited in (0, 14, 15)] == [False, False, True]
    assert [paired(2000, waited) for waited in (OPEN_TO_ALL - 1, OPEN_TO_ALL)] == [False, True]


def test_four_start_at_once_and_a_fifth_waits():
    assert tables(*(player(n, seats=4) for n in range(5))) == [("mia", [0, 1, 2, 3])]


def test_fewer_than_four_start_after_a_short_wait():
    for others in ([2], [2, 3]):
        rest = [player(n, seats=4) for n in others]
        assert tables(player(1, seats=4, waited=SHORT_WAIT - 1), *rest) == []
        assert tables(player(1, seats=4, waited=SHORT_WAIT), *rest) == [("mia", [1, *others])]


def test_a_game_is_never_started_below_its_least_size():
    assert tables(*(player(n, games=["bridge"], seats=4, waited=99) for n in range(3))) == []


def test_those_put_back_go_before_those_who_have_waited_longer():
    queue = player(1, waited=50), player(2, waited=40), player(3, put_back=True)
    assert tables(*queue) == [("mia", [1, 3])]


def test_a_new_face_is_preferred_to_a_closer_rating():
    queue = player(1, waited=9), player(2, waited=8), player(3, 1600)
    assert tables(*queue, met=[(1, 2)]) == [("mia", [1, 3])]


def test_the_same_two_wait_for_a_new_face_who_is_not_yet_in_range():
    queue = player(1, waited=9), player(2, waited=8), player(3, 2000)
    assert tables(*queue, met=[(1, 2)]) == []


def test_the_same_two_meet_again_if_nobody_else_comes():
    assert tables(player(1, waited=9), player(2), met=[(1, 2)]) == []
    assert tables(player(1, waited=9), player(2, waited=REPEAT_PAUSE), met=[(1, 2)]) == [("mia", [1, 2])]


@st.composite
def queues(draw):
    games = st.lists(st.sampled_from(list(SIZES)), min_size=1, unique=True)
    ids = range(draw(st.integers(0, 10)))
    players = [
        player(
            n,
            draw(st.integers(1000, 2000)),
            draw(games),
            draw(st.integers(2, 4)),
            draw(st.integers(0, 90)),
            is_bot=draw(st.booleans()),
            put_back=draw(st.booleans()),
        )
        for n in ids
    ]
    pairs = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)))
    return players, draw(pairs), draw(pairs)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(queues())
def test_any_queue_is_seated_by_the_rules_and_whatever_its_order(queue):
    players, blocked, met = queue
    made = tables(*players, blocked=blocked, met=met)

    seated = [id for _, ids in made for id in ids]
    assert len(seated) == len(set(seated))
    for game, ids in made:
        assert len(ids) in SIZES[game]
        assert all(game in players[id].ratings and len(ids) <= players[id].max_players for id in ids)
        assert len({players[id].is_bot for id in ids}) == 1
        assert not any(two in blocked or two[::-1] in blocked for two in combinations(ids, 2))
    assert tables(*Random(0).sample(players, len(players)), blocked=blocked, met=met) == made

    # Nobody waits for ever while somebody else could play them.
    patient = [each for each in players if each.id not in seated and each.waited >= OPEN_TO_ALL]
    for one, other in combinations(patient, 2):
        shared = (one.ratings.keys() & other.ratings.keys()) - {"bridge"}
        barred = (one.id, other.id) in blocked or (other.id, one.id) in blocked
        assert barred or not shared or one.is_bot != other.is_bot
