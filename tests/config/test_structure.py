"""What docs/architecture.md says of the code's shape."""

import pkgutil
import re
import tomllib
from importlib import import_module

import pytest

from games.moderation.admin import site
from games.rules import all_games
from tests.support.processes import ROOT

SKELETON = {
    "actions": "AnyAction",
    "events": "AnyEvent",
    "model": "State",
    "options": "PRESETS",
    "decide": "decide",
    "evolve": "evolve",
    "legal": "objection",
    "view": "view_of",
    "seen": "observe",
    "words": "narrate",
    "tally": "tally",
    "bots.easy": "choose",
    "bots.medium": "choose",
    "bots.hard": "choose",
}


@pytest.mark.parametrize("key", all_games())
def test_every_game_has_the_same_files_and_names(key):
    modules = {file: import_module(f"games.rules.{key}.{file}") for file in SKELETON}
    assert [f"{file}.{name}" for file, name in SKELETON.items() if not hasattr(modules[file], name)] == []


def test_every_module_of_config_is_in_the_layers_contract():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"][0]
    listed = set(re.findall(r"config\.(\w+)", " ".join(contract["layers"])))
    assert {module.name for module in pkgutil.iter_modules([ROOT / "config"])} == listed


def test_only_the_first_admin_pages_have_routes_and_dispatch_of_their_own():
    """Any other is a stock ModelAdmin."""
    own = {
        model._meta.model_name
        for model, page in site._registry.items()
        if any(base.__name__ == "Section" for base in type(page).__mro__)
    }
    assert own == {"case", "appeal", "match", "user", "sanction", "deed"}
