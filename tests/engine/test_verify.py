import copy
import json
from functools import cache

import pytest

from games.engine import arena, referee
from games.engine.chance import SeededChance
from games.engine.match_state import Source
from games.engine.messages import FIRST_FORMAT, Resign
from games.engine.records import Checks, build_record
from games.engine.scripts import answer
from games.engine.verify import verify, verify_any
from games.rules import find_game

SEED = bytes(range(32))
SHORT = {"mia": {"lives": 2}, "shithead": {}, "tenthousand": {"target": 2000}}


def record_from(game, moves):
    steps = [move.step for move in moves]
    names, times = ["host", "visitor", "guest"], ["2030-01-01T20:00:00Z"] * len(steps)
    return json.loads(
        json.dumps(build_record(game, steps, seed=SEED, preset="classic", names=names, times=times))
    )


@cache
def _played(key):
    game = find_game(key)
    players = [arena.named_player(game, "default")] * 2
    return record_from(game, arena.play(game, game.read_rules(2, overrides=SHORT[key]), players, SEED))


def played(key):
    return copy.deepcopy(_played(key))


def dealt(key, seats):
    game, chance = find_game(key), SeededChance(SEED)
    return game, chance, [referee.start(game, game.read_rules(seats), seats, chance, FIRST_FORMAT)]


def fault(record):
    verdict = verify_any(record, find_game)
    assert not verdict.ok
    return verdict.detail


@pytest.mark.parametrize("key", SHORT)
def test_a_record_holds_and_is_a_script_with_the_same_result(key):
    record = played(key)
    verdict = verify(find_game(key), record)
    assert verdict.ok
    assert record["result_check"] in verdict.detail
    assert answer(record, find_game)["places"] == record["places"]


@pytest.mark.parametrize("key", ["mia", "tenthousand"])
def test_every_altered_die_is_named(key):
    for index in range(len(played(key)["dice"])):
        record = played(key)
        record["dice"][index] = record["dice"][index] % 6 + 1
        assert f"Die {index + 1} is {record['dice'][index]} in the record" in fault(record)


def test_an_altered_die_is_named_with_the_step_that_threw_it():
    record = played("mia")
    record["dice"][2] = record["dice"][2] % 6 + 1
    assert fault(record).startswith("Step 5 (action 4) does not hold. Die 3")


def test_every_moved_card_is_named():
    for index in range(51):
        record = played("shithead")
        record["deck"].append(record["deck"].pop(index))
        assert fault(record).startswith(f"Step 1 (the deal) does not hold. Card {index + 1} is")


def test_another_legal_action_with_the_same_result_is_named():
    record = played("mia")
    record["actions"][1]["value"] = 32
    reply = answer(record, find_game)
    assert (reply["refused"], reply["places"]) == (False, record["places"])
    assert fault(record).startswith("Step 3 (action 2) does not hold. Seat 0's announce does not match")


@pytest.mark.parametrize("key", SHORT)
def test_every_removed_action_is_named(key):
    for index in range(len(played(key)["actions"]) - 1)[:25]:
        record = played(key)
        del record["actions"][index]
        assert fault(record).startswith(f"Step {index + 2} ")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda record: record.update(seed="00" * 32), "not the SHA-256 hash"),
        (lambda record: record.update(seed="xyz"), "64 hexadecimal digits"),
        (lambda record: record.update(commitment="0" * 64), "The commitment does not hold"),
        (lambda record: record.pop("seed"), "`seed`"),
        (lambda record: record.update(format=5), "has format 5"),
        (lambda record: record.update(players=3), "Step 1 (the deal)"),
        (lambda record: record["rules"].update(concede=True), "Step 1 (the deal)"),
        (lambda record: record["rules"].pop("concede"), "Step 1 (the deal)"),
        (lambda record: record["places"].reverse(), "The places are"),
        (lambda record: record.update(places=None), "The places are null"),
        (lambda record: record.update(reason="forfeit"), "not by 'forfeit'"),
        (lambda record: record["dice"].append(3), "never thrown"),
        (lambda record: record["dice"].pop(), "is missing in the record"),
        (lambda record: record.update(deck=["2C"]), "none was dealt"),
        (lambda record: record["actions"].pop(), "do not finish the match"),
        (lambda record: record["actions"].append(record["actions"][0]), "The match is over"),
        (lambda record: record["actions"][0].update(seat=1), "Step 2 (action 1)"),
        (lambda record: record["actions"][0].update(source="player"), "Step 2 (action 1)"),
        (lambda record: record["actions"][0].update(source="house"), "Its source must be"),
        (lambda record: record["actions"][0].pop("check"), "Step 2 (action 1)"),
        (lambda record: record["actions"].insert(0, 7), "Step 2 (action 1)"),
    ],
)
def test_any_other_alteration_is_named(change, named):
    record = played("mia")
    change(record)
    assert named in fault(record)


def test_a_finished_match_cannot_be_passed_off_as_aborted():
    record = played("mia")
    record["actions"].pop()
    assert "check value" in fault(record | {"places": None})


def test_a_forger_who_redoes_the_check_values_changes_the_fingerprint():
    record = played("mia")
    record["actions"][1]["value"] = 32
    checks = Checks(record["commitment"])
    checks.deal("mia", record["rules"], 2)
    for entry in record["actions"]:
        action = {name: entry[name] for name in ("type", "value") if name in entry}
        entry["check"] = checks.action(entry["seat"], entry["source"], action)
    record["result_check"] = checks.result(record["places"], record["reason"])
    verdict = verify_any(record, find_game)
    assert verdict.ok
    assert played("mia")["result_check"] not in verdict.detail


def test_retyped_cards_and_erased_names_still_hold():
    text = json.dumps(played("shithead") | {"names": ["Deleted player"] * 2})
    assert verify_any(json.loads(text.replace('"TH"', '"10h"').lower()), find_game).ok


def test_timeouts_and_forfeits_are_recorded_and_the_stand_ins_turns_are_not():
    game, chance, moves = dealt("tenthousand", 3)
    moves.append(referee.act(moves[-1].match_state, 2, Resign(), chance))
    while not (match := moves[-1].match_state).end:
        moves.append(referee.time_out(match, match.to_act[0], chance))
    record = record_from(game, moves)
    assert [entry["type"] for entry in record["actions"] if entry["seat"] == 2] == ["resign"]
    assert (record["actions"][-1]["type"], record["actions"][-1]["source"]) == ("resign", "timeout")
    assert verify(game, record).ok
    assert answer(record, find_game)["places"] == record["places"]


def test_a_timeout_must_be_the_default_action():
    game, chance, moves = dealt("shithead", 2)
    moves.append(referee.act(moves[-1].match_state, 0, Resign(), chance, Source.TIMEOUT))
    assert "not what a timeout plays" in fault(record_from(game, moves))


def test_an_aborted_match_has_a_record_that_holds():
    game, _, moves = dealt("shithead", 2)
    record = record_from(game, [*moves, referee.Move(referee.abort(1, "voided"), None)])
    assert (record["places"], record["reason"], record["actions"]) == (None, "voided", [])
    assert verify(game, record).ok


def test_a_live_match_has_no_record():
    game, _, moves = dealt("shithead", 2)
    with pytest.raises(ValueError, match="over"):
        record_from(game, moves)


@pytest.mark.parametrize("key", SHORT)
def test_a_match_on_which_time_was_called_holds_with_its_standings_and_no_others(key):
    game, chance, moves = dealt(key, 3)
    while len(set(game.standings((match := moves[-1].match_state).state))) < 2:
        seat = match.to_act[0]
        moves.append(referee.act(match, seat, referee.default_action(match, seat), chance))
    record = record_from(game, [*moves, referee.call_time(match)])
    assert (record["reason"], record["places"]) == ("time_called", list(game.standings(match.state)))
    assert verify(game, record).ok
    assert answer(record, find_game)["places"] == record["places"]
    assert "but the actions give" in fault(record | {"places": [1, 1, 1]})
    assert "do not finish the match" in fault(record | {"reason": "forfeit"})
    assert "does not hold" in fault(record | {"actions": record["actions"][:-1]})
    assert "not by 'time_called'" in fault(played(key) | {"reason": "time_called"})
