"""A program written against a release keeps working. docs/compatibility.md says what that covers."""

import inspect
import pkgutil
import re

import griffe
import pytest
from griffe import BreakageKind

from tests.promises import surface
from tests.promises.release import RELEASES, load_code, load_released_code, load_released_surface
from tests.support.processes import ROOT

# Wiring that was never on offer.
WITHDRAWN = ("games.matches.api.responses", "games.analysis.responses", "games.matches.live.protocol")
FIRST_RELEASE = "a1e7f34"
CONTRACT = re.findall(r"^\| `(games\.[\w.]+)` \|", (ROOT / "docs/compatibility.md").read_text(), re.MULTILINE)

pytestmark = [
    pytest.mark.xdist_group("releases"),
    pytest.mark.parametrize("commit", sorted(path.stem for path in RELEASES.glob("*.json"))),
]


@pytest.fixture(scope="module")
def code():
    return load_code(ROOT)


def is_promised(commit, path):
    """Every public name of the first release. Of a later one, the modules that the manual lists."""
    if commit == FIRST_RELEASE:
        return not path.startswith(WITHDRAWN)
    return any(f"{path}.".startswith(f"{module}.") for module in CONTRACT)


def breaks(commit, released, code):
    return {
        f"{breakage.obj.path}: {breakage.kind.value}"
        for package, module in released.items()
        for breakage in griffe.find_breaking_changes(module, code[package])
        if is_promised(commit, breakage.obj.path) and not is_harmless(breakage)
    }


def is_harmless(breakage):
    """griffe compares a value's source text, and cannot follow `old = new` or see inherited names."""
    if breakage.kind in (BreakageKind.OBJECT_REMOVED, BreakageKind.OBJECT_CHANGED_KIND):
        return exists(breakage.obj.path)
    return breakage.kind is BreakageKind.ATTRIBUTE_CHANGED_VALUE


def exists(path):
    try:
        find(path)
    except (AttributeError, ImportError):
        return False
    return True


def find(path):
    owner, _, name = path.rpartition(".")
    holder = pkgutil.resolve_name(owner)
    return getattr(holder, name) if hasattr(holder, name) else pkgutil.resolve_name(path)


def public(holder):
    for member in holder.members.values():
        if not member.is_alias and member.is_public:
            yield member
            yield from public(member)


def accepts(target, positional, named, required):
    """Called with the fewest arguments that once did, by name, and with all of them, in their old order."""
    signature = inspect.signature(target)
    try:
        signature.bind(**dict.fromkeys(required))
        given = signature.bind(*positional, **dict.fromkeys(named)).arguments
    except TypeError:
        return False
    return all(given.get(name) == name for name in positional)


def test_griffe_finds_no_break(commit, code):
    assert not breaks(commit, load_released_code(commit), code)


def test_a_planted_break_is_found_and_after_the_first_release_only_in_the_contract(commit):
    code = load_code(ROOT)
    del code["games"]["engine.contract.Game.decide"].parameters["seat"]
    released = load_released_code(commit)
    released["games"]["engine.referee"].set_member("once_there", griffe.Function("once_there"))
    in_contract = "games.engine.contract.Game.decide: Parameter was removed"
    internal = "games.engine.referee.once_there: Public object was removed"
    assert breaks(FIRST_RELEASE, released, code) >= {in_contract, internal}
    assert breaks("a later one", released, code) & {in_contract, internal} == {in_contract}


def test_every_released_name_can_be_imported_and_every_function_called_as_before(commit):
    members = [member for module in load_released_code(commit).values() for member in public(module)]
    named = [
        member
        for member in members
        if member.parent.is_module
        and is_promised(commit, member.path)
        and ".migrations." not in member.path
        and not member.path.startswith(surface.NEED_SERVICES)
    ]
    assert len(named) > (1000 if commit == FIRST_RELEASE else 50)
    only_with_mail = "config.settings.accounts.EMAIL_PORT"
    assert {member.path for member in named if not exists(member.path)} <= {only_with_mail}

    def still_takes(function):
        kinds = griffe.ParameterKind
        plain = [
            each
            for each in function.parameters
            if each.kind in (kinds.positional_or_keyword, kinds.keyword_only)
        ]
        positional = [each.name for each in plain if each.kind is kinds.positional_or_keyword]
        by_name = [each.name for each in plain if each.kind is kinds.keyword_only]
        return accepts(
            find(function.path), positional, by_name, [each.name for each in plain if each.required]
        )

    undecorated = [member for member in named if member.is_function and not member.decorators]
    assert [function.path for function in undecorated if not still_takes(function)] == []


def test_celery_tasks_stay_where_their_names_come_from(commit, code):
    released, now = (each["games"]["jobs.tasks"].members for each in (load_released_code(commit), code))
    tasks = [
        name
        for name, member in released.items()
        if not member.is_alias and member.is_function and member.decorators
    ]
    assert "tick" in tasks
    assert not any(now[name].is_alias for name in tasks)


def test_every_released_struct_is_built_as_before(commit):
    def still_builds(constructor):
        path, _, listed = constructor.removesuffix(")").partition("(")
        arguments = list(filter(None, listed.split(", ")))
        positional = [each.strip("?") for each in arguments if each[0] != "*"]
        by_name = [each.strip("*?") for each in arguments if each[0] == "*"]
        required = [each.strip("*") for each in arguments if each[-1] != "?"]
        return accepts(find(path), positional, by_name, required)

    released = load_released_surface(commit)["constructors"]
    assert [each for each in released if is_promised(commit, each) and not still_builds(each)] == []


@pytest.mark.parametrize(
    "kind", [surface.routes, surface.api, surface.flags, surface.variables, surface.chores]
)
def test_nothing_that_was_on_offer_has_gone(commit, kind):
    released = set(load_released_surface(commit)[kind.__name__])
    assert released
    assert released - set(kind()) == set()
