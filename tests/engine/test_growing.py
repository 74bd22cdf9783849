"""A new format or a new option leaves old matches readable."""

import pytest
from msgspec.structs import asdict, replace

from games.engine import verify
from games.engine.options import Toggle
from games.rules import all_games, find_game
from games.rules.mia.options import Rules
from games.rules.shithead.options import Rules as ShitheadRules
from games.rules.shithead.playouts.known_rules import require_known_rules
from tests.support.cast import api_for, play_on, start_match


@pytest.fixture
def record(host):
    match_id = play_on(start_match(host, "easy", game="mia")).header.id
    return api_for().get(f"/api/v1/matches/{match_id}/record/").json()


def test_a_record_from_a_later_version_is_told_apart_from_a_false_one(record):
    assert verify.verify_any(record, find_game).ok
    assert "reads format 1, 2, 3 and 4" in verify.verify_any(record | {"format": 5}, find_game).detail


def test_an_old_record_verifies_when_the_game_has_gained_an_option(record):
    class Later(Rules, frozen=True):
        toasts: bool = False

    mia = all_games()["mia"]

    class LaterMia(type(mia)):
        rules_type = Later
        options = (*mia.options, Toggle(key="toasts", label="Toasts", help=""))
        presets = tuple(replace(each, rules=Later(**asdict(each.rules), toasts=True)) for each in mia.presets)

    assert LaterMia().complete_rules(record["rules"]) == record["rules"] | {"toasts": False}
    verdict = verify.verify(LaterMia(), record)
    assert verdict.ok, verdict.detail


def test_the_playout_loop_refuses_an_option_or_a_value_that_it_does_not_know():
    class Later(ShitheadRules, frozen=True):
        jokers: bool = False

    rules = all_games()["shithead"].read_rules(2)
    require_known_rules(rules)
    with pytest.raises(NotImplementedError, match="jokers"):
        require_known_rules(Later(**asdict(rules)))
    with pytest.raises(NotImplementedError, match="powers"):
        require_known_rules(replace(rules, powers={"9": "swap_hands"}))
