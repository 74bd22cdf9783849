"""Matches as an earlier version stored them. If one fails, fix the code: never edit or remake its files."""

import json

import pytest

from games.engine import codec
from games.engine.contract import Reveal
from games.engine.match_state import Source, Step, replay
from games.engine.messages import LOG_FORMAT
from games.engine.observation import narrate, observe
from games.engine.records import build_record
from games.engine.scripts import answer
from games.engine.verify import verify
from games.rules import all_games, find_game
from tests.golden.make import MATCHES, outcome

NAMES = sorted(path.name.removesuffix(".record.json") for path in MATCHES.glob("*.record.json"))

every_match = pytest.mark.parametrize("name", NAMES)


def load(name):
    record = json.loads((MATCHES / f"{name}.record.json").read_text())
    rows = [json.loads(line) for line in (MATCHES / f"{name}.log.jsonl").read_text().splitlines()]
    game = find_game(record["game"])
    steps = [
        Step(
            row["seq"],
            row["seat"],
            Source(row["source"]),
            row["action"] and codec.decode_action(game, json.dumps(row["action"])),
            codec.decode_events(game, json.dumps(row["events"])),
        )
        for row in rows
    ]
    return game, record, steps, [row["expect"] for row in rows]


def part_of(found, expected):
    """Later versions may add fields."""
    return {field: found[field] for field in expected}


def test_every_game_and_preset_has_a_golden_match():
    wanted = {f"{game.key}-{preset.key}" for game in all_games().values() for preset in game.presets}
    wanted |= {f"{key}-forfeit-{LOG_FORMAT}" for key in all_games()}
    assert wanted <= set(NAMES), "Run: python -m tests.golden.make"


@every_match
def test_a_stored_log_replays_step_for_step_without_the_rules(name, monkeypatch):
    game, _, steps, expected = load(name)
    for rule in ("setup", "decide"):
        monkeypatch.setattr(type(game), rule, None)
    for match, expect in zip(replay(game, steps), expected, strict=True):
        assert part_of(outcome(match), expect) == expect, f"step {match.seq}"
    assert narrate(game, observe(game, [event for step in steps for event in step.events], Reveal.ALL))


@every_match
def test_a_record_still_holds_and_plays_as_a_script(name):
    game, record, _, expected = load(name)
    verdict = verify(game, record)
    assert verdict.ok, verdict.detail
    assert part_of(answer(record, find_game), expected[-1]) == expected[-1]


@every_match
def test_a_stored_log_still_gives_the_same_record(name):
    game, record, steps, _ = load(name)
    times = [record["started_at"], *(action["at"] for action in record["actions"])]
    seed = bytes.fromhex(record["seed"])
    match = {
        field: record[field]
        for field in ("preset", "names", "entropy", "chairs", "seating")
        if field in record
    }
    assert part_of(build_record(game, steps, seed=seed, times=times, **match), record) == record
