import json
import re
import subprocess
from pathlib import Path

import pytest
from django.template.loader import get_template

from config.i18n.languages import offered
from config.site.build import manifest
from frontend.bundles import files_of, game_bundles
from games.engine.cards import JOKERS, PACK
from games.rules import all_games
from tests.support.processes import ROOT

FRONTEND = ROOT / "frontend"
BUNDLE = FRONTEND / "static" / "bundle"
TEMPLATES = [path for app in ("accounts", "frontend", "games") for path in (ROOT / app).rglob("*.html")]
# With the page itself and the favicon, that stays under 100 KB.
BUDGET = 93_000


def gzipped(*names, language):
    files = {file for name in names for file in files_of(name, language)}
    return sum((BUNDLE / f"{file}.gz").stat().st_size for file in files)


@pytest.mark.parametrize("language", offered())
def test_the_home_page_with_all_it_fetches_ahead_and_any_other_page_is_within_the_budget(language):
    pages = [[name] for name in manifest().bundles] + [["home", "match"]]
    pages += [["match", game] for game in game_bundles()]
    assert {
        tuple(names): size for names in pages if (size := gzipped(*names, language=language)) > BUDGET
    } == {}


def bundle_of(template):
    """Its own, or that of the nearest template that it extends."""
    text = template.read_text()
    if own := re.search(r'{% bundle "([\w-]+)"', text):
        return own[1]
    parent = re.search(r'{% extends "(.+?)"', text)
    return parent and bundle_of(Path(get_template(parent[1]).origin.name))


def with_includes(template):
    text = template.read_text()
    names = re.findall(r'{% include "(.+?)"', text)
    return text + "".join(with_includes(Path(get_template(name).origin.name)) for name in names)


def built(files):
    return "".join((BUNDLE / file).read_text() for file in files)


def styled(files):
    return set(re.findall(r"\.([a-z][\w-]+)(?=[^{}]*\{)", built(files)))


def classes_in(text):
    """Those that a template or a built script gives to an element."""
    text = re.sub(r"{%.*?%}|{{.*?}}|\${\w+}", " ", text)
    lists = re.findall(r"""\bclass[=:](["`])(.*?)\1""", text)
    for choice in re.findall(r"""\bclass:[^,?{}`]*\?((?:"[^"]*"|[^,{}"`])*)""", text):  # `a ? "b" : "c"`
        lists += re.findall(r'(")(.*?)"', choice)
    return {name for _, names in lists for name in re.findall(r"(?<![.\w-])[a-z][\w-]+", names)}


def test_each_page_loads_its_islands_and_the_styles_of_its_classes():
    bundles = manifest().bundles
    own_styles = {name: styled(each.styles) for name, each in bundles.items()}
    some_style, missing = set().union(*own_styles.values()), []
    for template in TEMPLATES:
        if (name := bundle_of(template)) and "admin" not in template.parts:
            text, scripts = with_includes(template), built(bundles[name].scripts)
            wanted = classes_in(text) & some_style - own_styles[name]
            wanted |= {each for each in re.findall(r'{% island "(\w+)"', text) if f"{each}:" not in scripts}
            missing += [(template.name, each) for each in wanted]
    for name, each in bundles.items():
        missing += [(name, lost) for lost in classes_in(built(each.scripts)) & some_style - own_styles[name]]
    assert missing == []


def test_every_game_has_a_bundle():
    assert set(game_bundles()) == {f"game-{key}" for key in all_games()}


def test_nothing_generic_names_a_game():
    source = FRONTEND / "src"
    generic = [path for path in source.glob("*/*.*") if path.name != "wire.ts"]  # which is generated
    names = re.compile(rf"\b({'|'.join(all_games())})\b", re.IGNORECASE)
    assert [path.name for path in generic if names.search(path.read_text())] == []


def test_the_sprite_has_every_card_and_every_icon_that_is_asked_for():
    drawn = set(re.findall(r'id="([\w-]+)"', (BUNDLE / "art.svg").read_text()))
    icons = {name for path in TEMPLATES for name in re.findall(r'{% icon "(\w+)"', path.read_text())}

    assert {f"{size}-{card}" for size in ("card", "mini") for card in PACK + JOKERS} <= drawn
    assert icons
    assert {f"icon-{name}" for name in icons} <= drawn


def node(*arguments):
    done = subprocess.run(["node", *arguments], cwd=FRONTEND / "compat", capture_output=True, text=True)
    assert not done.stderr
    return done.stdout


def test_the_bundle_and_the_templates_use_nothing_that_a_supported_browser_lacks():
    assert node("check.mjs", *BUNDLE.glob("*.css"), *BUNDLE.glob("*.js"), *TEMPLATES) == ""


TOO_NEW = {
    "a{color:light-dark(red,blue)}": ("css", "light-dark()"),
    "a{--ring:color-mix(in srgb,var(--ink),red)}": ("css", "color-mix()"),
    "a{color:rgb(from red r g b)}": ("css", "rgb(from)"),
    "a{color-scheme:var(--scheme)}": ("css", "color-scheme: var()"),
    "a{field-sizing:content}": ("css", "field-sizing"),
    "a{user-select:none}": ("css", "user-select"),
    "a{height:1lh}": ("css", "the unit lh"),
    "a:popover-open{top:0}": ("css", ":popover-open"),
    "@starting-style{a{top:0}}": ("css", "@starting-style"),
    "@media not (min-width:9px){a{top:0}}": ("css", "@media not (min-width:9px)"),
    "navigator.userActivation.isActive": ("js", "userActivation"),
    "menu.showPopover()": ("js", "showPopover"),
    "AbortSignal.any([])": ("js", "AbortSignal.any"),
    "requestIdleCallback(run)": ("js", "requestIdleCallback"),
    "new OffscreenCanvas(1,1)": ("js", "OffscreenCanvas"),
    'h("nav",{popover:"auto"})': ("js", "popover"),
    'matchMedia("(width > 9px)")': ("js", "(width > 9px)"),
    '<button popovertarget="menu">': ("html", "popovertarget"),
    "<search>": ("html", "<search>"),
}


def test_the_check_notices_what_safari_16_lacks(tmp_path):
    expected = {}
    for number, (source, (kind, name)) in enumerate(TOO_NEW.items()):
        path = tmp_path / f"{number}.{kind}"
        path.write_text(source)
        expected[path] = f"{path}: {name} is not in"
    report = node("check.mjs", *expected)
    assert [line for line in expected.values() if line not in report] == []


@pytest.mark.parametrize(
    ("lower", "source", "lowered"),
    [
        ("lowerStyles", "@media (width<60rem){a{top:0}}", "@media (max-width:59.998rem){a{top:0}}"),
        (
            "lowerStyles",
            "@media (300px<height<=400px){a{top:0}}",
            "@media (min-height:300.02px) and (max-height:400px){a{top:0}}",
        ),
        ("lowerStyles", "a{color:color-mix(in srgb,var(--brass) 50%,transparent)}", "a{color:#eab54e80}"),
        ("lowerStyles", "a{transform:skew(9deg);scale:2}", "a{transform:skew(9deg);scale:2}"),
        ("lowerScript", 'f("(width >= 60rem)",(width<9))', 'f("(min-width: 60rem)",(width<9))'),
    ],
)
def test_the_build_lowers_what_it_can_and_keeps_the_meaning(lower, source, lowered):
    script = f'import("./lower.mjs").then(({{ {lower} }}) => console.log({lower}({json.dumps(source)})))'
    assert node("--eval", script).strip() == lowered
