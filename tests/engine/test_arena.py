import pytest

from games.engine import arena
from games.engine.places import share_of_win
from tests.engine.race import GAME as RACE, Throw, Wait


def thrower(view, rng):
    return Throw()


def shares(challenger, opponent, goal, seats=2, seed=1):
    rules = RACE.read_rules(seats, overrides={"goal": goal})
    return list(arena.challenge(RACE, rules, seats, challenger, opponent, matches=12, seed=seed))


def test_the_challenger_takes_each_seat_in_turn():
    assert shares(thrower, thrower, goal=1, seats=3) == [1, 0, 0] * 4


def test_wins_are_counted_for_the_challenger():
    assert shares(thrower, lambda view, rng: Wait(), goal=12) == [1] * 12


def test_the_seed_decides_the_matches():
    assert (
        shares(thrower, thrower, 30) == shares(thrower, thrower, 30) != shares(thrower, thrower, 30, seed=2)
    )


def test_a_tie_for_first_place_shares_the_win():
    assert [share_of_win((1, 3, 1), seat) for seat in range(3)] == [0.5, 0, 0.5]


@pytest.mark.parametrize(("wins", "interval"), [(80, (0.7112, 0.8666)), (0, (0, 0.0370)), (100, (0.9630, 1))])
def test_the_interval_is_wilsons(wins, interval):
    assert arena.confidence_interval(wins, 100) == pytest.approx(interval, abs=1e-4)
