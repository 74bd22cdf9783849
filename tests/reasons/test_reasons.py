"""No reason is false, and few faults have none. `python -m tests.benchmarks.coach reasons` checks more."""

from itertools import islice
from statistics import fmean

import pytest
from django.utils import translation
from msgspec.structs import asdict, replace

from games.rules import all_games, find_game
from tests.reasons import sampling, shithead

GAMES = list(all_games())
# Together these make 20,000 faults. A fault of Shithead takes several times as long to find as the others.
MANY = {"shithead": 3000, "mia": 7000, "tenthousand": 10_000}


@pytest.mark.parametrize("key", GAMES)
def test_each_reason_is_true_and_has_words_in_both_languages(key):
    for fault in islice(sampling.faults(find_game(key), "quick"), 100):
        if sampling.check(fault):
            english = fault.reason.in_words()
            with translation.override("de"):
                assert english != fault.reason.in_words()


@pytest.mark.long
@pytest.mark.parametrize("key", GAMES)
def test_no_reason_is_false_and_under_one_fault_in_twenty_has_none(key):
    kinds = sampling.survey(find_game(key), "many", MANY[key])
    assert kinds[None] < 0.05 * kinds.total()


@pytest.mark.long
def test_the_figures_from_trial_deals_are_those_of_the_real_rules():
    """A single check has too few trials to notice a small error, but a bias would show in their mean."""
    faults = sampling.faults(find_game("shithead"), "trials")
    tried = islice((fault for fault in faults if type(fault.reason).__name__ in shithead.MEASURES), 50)
    errors = [error for fault in tried for error in shithead.Checks(fault).errors(fault.reason)]
    assert abs(fmean(errors)) < 0.4
    assert fmean(error**2 for error in errors) < 1.5


@pytest.mark.parametrize("key", GAMES)
def test_the_checks_notice_a_wrong_number(key):
    wrong = 0
    for fault in islice(sampling.faults(find_game(key), "quick"), 40):
        reason = fault.reason
        if reason is None or type(reason).__name__ in shithead.MEASURES:
            continue
        for name, value in asdict(reason).items():
            if isinstance(value, int | float):
                with pytest.raises(AssertionError):
                    sampling.check_claim(fault, replace(reason, **{name: value + 1}))
                wrong += 1
    assert wrong > 20
