"""`python -m tests.promises.release COMMIT` saves a snapshot of what a release offers to programs."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.processes import ROOT
from tests.support.sites import clean_environment

RELEASES = Path(__file__).with_name("releases")


def load_snapshot(commit):
    return json.loads((RELEASES / f"{commit}.json").read_text())


def save_snapshot(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
        env = clean_environment() | {"PYTHONPATH": folder, "TAPROOM_DATA": f"{folder}/data"}
        command = [sys.executable, Path(__file__).with_name("surface.py")]
        surface = subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE).stdout
    with (RELEASES / f"{commit}.json").open("xb") as file:
        file.write(surface)


if __name__ == "__main__":
    save_snapshot(sys.argv[1])
