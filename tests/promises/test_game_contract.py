"""A game needs only the modules that docs/compatibility.md promises. The conformance suite plays this one."""

import ast
import re
from pathlib import Path

import pytest

from games.rules import all_games
from tests.engine import race
from tests.promises.surface import PACKAGES
from tests.support.processes import ROOT

SOURCE = Path(race.__file__).read_text()
PROMISED = set(re.findall(r"^\| `(games\.[\w.]+)` \|", (ROOT / "docs/compatibility.md").read_text(), re.M))


def internal_imports(source):
    """Return what the source imports from Taproom, apart from the promised modules' public names."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{'.' * node.level}{node.module or ''}.{alias.name}" for alias in node.names]
    ours = (*PACKAGES, "tests", "tooling", "")  # a relative import starts with a dot
    return [name for name in names if name.partition(".")[0] in ours and not is_promised(name)]


def is_promised(name):
    module, _, member = name.rpartition(".")
    return name in PROMISED or (module in PROMISED and not member.startswith("_"))


def test_the_one_file_game_imports_only_the_promised_modules():
    assert internal_imports(SOURCE) == []


@pytest.mark.parametrize("key", all_games())
def test_a_shipped_game_imports_only_the_promised_modules_and_its_own(key):
    sources = (ROOT / "games/rules" / key).rglob("*.py")
    names = [name for source in sources for name in internal_imports(source.read_text())]
    assert [name for name in names if not name.startswith(f"games.rules.{key}.")] == []


@pytest.mark.parametrize(
    "line",
    [
        "from games.engine import referee",
        "import games.rules.mia.game",
        "from games.engine.options import _match",
        "from . import judging",
        "def late():\n    from config import clock",
    ],
)
def test_any_other_import_from_taproom_is_found(line):
    assert len(internal_imports(f"{SOURCE}\n{line}")) == 1
