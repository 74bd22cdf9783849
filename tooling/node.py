"""Finds Node and installs the front end's packages. A machine without Node gets it from a Python wheel."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OLDEST_NODE = 20


@dataclass(frozen=True)
class Node:
    program: str
    npm: tuple[str, ...]

    def run(self, *command: str) -> None:
        """Run a command with its output on standard error, and without reading standard input."""
        path = os.pathsep.join([str(Path(self.program).parent), os.environ.get("PATH", "")])
        environment = {**os.environ, "PATH": path, "NPM_CONFIG_UPDATE_NOTIFIER": "false"}
        subprocess.run(
            command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True
        )

    def install_packages(self, tools: bool) -> None:
        """Install the locked packages. Unlike `npm ci`, this keeps the tools that `./test` added."""
        keep_tools = tools or any((ROOT / path).exists() for path in _locked(True).keys() - _locked(False))
        scope = "--include=dev" if keep_tools else "--omit=dev"
        self.run(*self.npm, "install", "--no-save", "--ignore-scripts", "--loglevel=error", scope)

    def build_bundle(self) -> None:
        self.run(self.program, "frontend/build.mjs")


def from_path() -> Node | None:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        return None
    version = subprocess.run([node, "--version"], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    major = version.stdout.removeprefix("v").partition(".")[0]
    return Node(node, (npm,)) if major.isdigit() and int(major) >= OLDEST_NODE else None


def from_wheel(folder: Path) -> Node:
    """Return the Node in `folder`, the package that requirements/node.txt installs."""
    node = str(folder / "bin" / "node")
    return Node(node, (node, str(folder / "lib/node_modules/npm/bin/npm-cli.js")))


def packages_are_current(tools: bool) -> bool:
    return all(_installed_version(path) == version for path, version in _locked(tools).items())


def _locked(tools: bool) -> dict[str, str]:
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    return {
        path: package["version"]
        for path, package in packages.items()
        if path and not package.get("optional") and (tools or not package.get("dev"))
    }


def _installed_version(path: str) -> str | None:
    manifest = ROOT / path / "package.json"
    return str(json.loads(manifest.read_bytes())["version"]) if manifest.exists() else None
