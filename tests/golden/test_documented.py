"""A verifier written from docs/records.md, with none of the engine's code, agrees with the real records."""

import hashlib
import hmac
import json
import re
from pathlib import Path

import pytest

from tests.golden.make import MATCHES

DOCS = (Path(__file__).parents[2] / "docs" / "records.md").read_text()
RECORDS = {
    "the example in the docs": re.search(r"```json\n(.*?)```", DOCS, re.DOTALL)[1],
    **{path.name: path.read_text() for path in sorted(MATCHES.glob("*.record.json"))},
}


def draw(seed, stream, index, bound):
    attempt = 0
    while True:
        x = int.from_bytes(hmac.digest(seed, f"{stream}:{index}:{attempt}".encode(), "sha256")[:8], "big")
        if x < 2**64 - 2**64 % bound:
            return x % bound
        attempt += 1


def shuffled(seed, stream, items):
    items = list(items)
    for i in range(len(items) - 1, 0, -1):
        j = draw(seed, stream, i, i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def link(previous, source, fields):
    text = json.dumps({field: source[field] for field in fields}, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256((previous + text).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", RECORDS)
def test_the_documented_derivation_gives_the_record(name):
    record = json.loads(RECORDS[name])
    seed, dice, deck = bytes.fromhex(record["seed"]), record.get("dice", []), record.get("deck", [])
    assert hashlib.sha256(seed).hexdigest() == record["commitment"]
    if sent := any(record.get("entropy", [])):
        seed = hmac.digest(seed, ("entropy:" + ",".join(record["entropy"])).encode(), "sha256")
    assert dice == [1 + draw(seed, "die", n, 6) for n in range(len(dice))]
    assert deck == shuffled(seed, "card", sorted(deck))
    given = record.get("seating") == "given"
    if record["format"] > 1 and not given:
        assert record["chairs"] == shuffled(seed, "seat", range(record["players"]))

    optional = ["entropy"] * sent + ["chairs"] * given + ["position"] * ("position" in record)
    check = link(record["commitment"], record, ["game", "players", "rules", *optional])
    assert check == record["deal_check"]
    for action in record["actions"]:
        check = link(check, action, action.keys() - {"at", "check"})
        assert check == action["check"]
    assert link(check, record, ["places", "reason"]) == record["result_check"]
