"""Scripted matches whose outcomes come from a separate implementation of the rules."""

import json
from pathlib import Path

import pytest

from games.engine.scripts import answer
from games.rules import find_game

CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}:{number}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for number, line in enumerate(path.read_text().splitlines(), 1)
]


@pytest.mark.parametrize("case", CASES)
def test_a_scripted_match_ends_as_expected(case):
    reply = answer(case, find_game)
    assert {field: reply[field] for field in case["expect"]} == case["expect"]
