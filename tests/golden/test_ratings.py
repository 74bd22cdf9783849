"""Ratings as a release worked them out. If one differs, a rebuild would rewrite history."""

import json
from pathlib import Path

import pytest

from games.ratings import scale

CASES = list(map(json.loads, Path(__file__).with_name("ratings-1.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(map(str, case["places"])))
def test_a_match_is_rated_as_it_always_was(case):
    rated = scale.rate([scale.Skill(*skill) for skill in case["before"]], case["places"])
    assert list(map(list, rated)) == case["after"]
