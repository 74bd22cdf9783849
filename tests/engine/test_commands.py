"""`referee`, `verify` and `bot_benchmark` as real processes, with no database and no data folder."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.engine.test_scripts import MIA
from tests.engine.test_verify import played

TAPROOM = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


@pytest.fixture(autouse=True)
def no_site(tmp_path, monkeypatch):
    for name in ("DJANGO_SETTINGS_MODULE", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TAPROOM_DATA", str(tmp_path / "data"))
    yield
    assert not (tmp_path / "data").exists()


def taproom(*arguments, stdin=b""):
    done = subprocess.run(
        [*TAPROOM, *map(os.fspath, arguments)], input=stdin, capture_output=True, timeout=120
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr).decode()


def test_the_referee_answers_each_line_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([*TAPROOM, "referee", "-"], text=True, **pipes) as referee,
        ThreadPoolExecutor() as pool,
    ):

        def ask(line):
            print(line, file=referee.stdin, flush=True)
            return json.loads(pool.submit(referee.stdout.readline).result(timeout=60))

        try:
            assert ask(json.dumps(MIA))["places"] == [2, 1]
            assert ask('{"game": "mia"')["error"].startswith("Line 2")
            assert ask(json.dumps(MIA | {"dice": []}))["error"].startswith("Line 3: Too few dice")
            assert ask(json.dumps(MIA | {"dice": [6, 6]}))["places"] == [1, 2]
        finally:
            referee.stdin.close()
    assert referee.returncode == 1


def test_a_record_saved_by_notepad_passes_both_commands(tmp_path):
    record, path = played("shithead"), tmp_path / "match record.json"
    path.write_text(json.dumps(record, indent=4), encoding="utf-16", newline="\r\n")
    status, said = taproom("verify", path)
    assert (status, said[:16]) == (0, "The record holds")
    status, said = taproom("referee", path)
    assert (status, json.loads(said)["places"]) == (0, record["places"])


def test_verify_fails_naming_the_step():
    record = played("mia")
    record["actions"][1]["value"] = 32
    status, said = taproom("verify", "-", stdin=json.dumps(record).encode())
    assert status == 1
    assert "Step 3 (action 2) does not hold" in said


def test_a_missing_or_empty_file_fails_with_a_message(tmp_path):
    status, said = taproom("referee", tmp_path / "lost.json")
    assert (status, "lost.json" in said) == (1, True)
    status, said = taproom("verify", "-")
    assert (status, "is empty" in said) == (1, True)


def test_the_benchmark_prints_a_win_rate_with_its_interval():
    status, said = taproom("bot_benchmark", "mia", "--pair", "easy", "default", "--matches", "20")
    game, player, opponent, matches, wins, interval, *_ = map(str.strip, said.splitlines()[2].split("|")[1:])
    assert (status, game, player, opponent, matches) == (0, "mia", "easy", "default", "20")
    low, high = (float(end.strip("% ")) for end in interval.split("to"))
    assert low <= float(wins.rstrip("%")) <= high
