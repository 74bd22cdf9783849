"""`python -m tests.promises.release COMMIT` notes what a release offers, for the tests to check."""

import json
import lzma
import subprocess
import sys
import tempfile
from pathlib import Path

import griffe

from tests.promises.surface import PACKAGES
from tests.support.processes import ROOT
from tests.support.sites import clean_environment

RELEASES = Path(__file__).with_name("releases")


def load_code(folder):
    """By package."""
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    return {package: loader.load(package, try_relative_path=False) for package in PACKAGES}


def load_released_code(commit):
    dumped = lzma.decompress((RELEASES / f"{commit}.griffe.xz").read_bytes())
    modules = griffe.ModulesCollection()
    for package, module in json.loads(dumped, object_hook=griffe.json_decoder).items():
        modules.set_member(package, module)
    return modules.members


def load_released_surface(commit):
    return json.loads((RELEASES / f"{commit}.json").read_text())


def note_release(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
        env = clean_environment() | {"PYTHONPATH": folder, "TAPROOM_DATA": f"{folder}/data"}
        command = [sys.executable, Path(__file__).with_name("surface.py")]
        surface = subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE).stdout
        code = json.dumps(load_code(folder), cls=griffe.JSONEncoder).replace(f"{folder}/", "")
    with (RELEASES / f"{commit}.json").open("xb") as file:
        file.write(surface)
    (RELEASES / f"{commit}.griffe.xz").write_bytes(lzma.compress(code.encode()))


if __name__ == "__main__":
    note_release(sys.argv[1])
