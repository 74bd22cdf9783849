"""What docs/architecture.md says of the code's shape."""

import pkgutil
import re
import tomllib

from games.staff.admin import site
from tests.support.processes import ROOT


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
    assert own == {"case", "appeal", "match", "user", "sanction", "auditentry"}
