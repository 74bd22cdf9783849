import math
from random import Random

from openskill.models import PlackettLuce

from games.ratings import scale
from tests.ratings.calibration import PLAYERS, bands


def lucky_matches(count=12_000):
    """The best of these players beats the worst 69 times in 100, as hard does against easy in 10,000."""
    rng = Random(1)
    for _ in range(count):
        seated = rng.sample(range(PLAYERS), rng.randint(2, 4))
        times = [rng.expovariate(math.exp(0.8 * number / PLAYERS)) for number in seated]
        yield seated, [sorted(times).index(time) + 1 for time in times]


def worst_gap():
    return max(abs(predicted - actual) for _, predicted, actual in bands(lucky_matches()).values())


def test_predicted_and_actual_results_agree_within_three_points():
    assert worst_gap() < 0.03


def test_a_model_meant_for_games_of_skill_would_not(monkeypatch):
    monkeypatch.setattr(scale, "BETA", scale.START_SIGMA / 2)
    monkeypatch.setattr(
        scale, "_MODEL", PlackettLuce(mu=scale.START, sigma=scale.START_SIGMA, beta=scale.BETA)
    )
    assert worst_gap() > 0.06
