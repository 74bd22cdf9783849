"""The log, the summary of the rules, and statistics."""

from itertools import product

from games.engine import observation
from games.rules.mia.game import GAME
from tests.rules.mia.notation import play


def log(match, viewer):
    return observation.narrate(GAME, observation.observe(GAME, match.events, viewer))


def test_the_log_tells_a_round_as_the_viewer_saw_it():
    match = play("roll 45, say 53, pass, say 54, roll 31, say 54, call", lives="6 1")
    assert log(match, 0) == [
        "{0} rolled 54.",
        "{0} claimed 53.",
        "{1} passed the cup on unseen.",
        "{0} raised to 54 without rolling.",
        "{1} rolled.",
        "{1} claimed 54 too.",
        "{0} called 54 and found 31: a lie.",
        "{1} lost one life, leaving none.",
        "{1} went out.",
        "{0} won.",
    ]


def test_the_log_tells_of_blind_rolls_and_of_giving_in():
    match = play("roll 45, say 54, roll 31, say 21, concede", "3 3", "maexchen", look=False)
    assert log(match, 1)[2:5] == ["{1} rolled without looking.", "{1} claimed Mia.", "{0} gave in to Mia."]


def test_every_mix_of_options_is_described_differently():
    values = {
        "lives": (1, 6),
        "doubles": ("ascending", "descending"),
        "claims": ("match", "beat"),
        "look": (True, False),
        "passing": (True, False),
        "concede": (True, False),
        "next_round": ("before_loser", "after_loser", "loser"),
    }
    mixes = [dict(zip(values, mix, strict=True)) for mix in product(*values.values())]
    summaries = {tuple(GAME.describe(GAME.read_rules(2, "classic", mix), 2)) for mix in mixes}
    assert len(summaries) == len(mixes)


def tally(match):
    by_seat = GAME.tally(match.match_state.rules, match.events, GAME.standings(match.state))
    return [{key: count for key, count in counts.items() if count} for counts in by_seat]


def test_bluffs_calls_and_mias_are_counted():
    assert tally(play("roll 31, say 66, call, roll 21, say 31, call")) == [
        {"bluffs": 1, "bluffs_caught": 1, "calls": 1},
        {"calls": 1, "right_calls": 1, "mias": 1},
    ]


def test_a_bluff_that_is_passed_on_was_not_caught():
    assert tally(play("roll 31, say 66, pass, call")) == [{"bluffs": 1, "calls": 1, "right_calls": 1}, {}]


def test_a_blind_claim_is_no_bluff():
    assert tally(play("roll 54, say 54, roll 31, say 66, call", look=False))[1] == {}
