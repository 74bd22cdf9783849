import gzip
import re

from games.engine.cards import PACK
from games.rules import all_games
from tests.support.processes import ROOT

FRONTEND = ROOT / "frontend"
BUNDLE = FRONTEND / "static" / "bundle"
BUDGET = 120_000


def test_all_our_scripts_and_styles_together_are_under_120_kb_gzipped():
    folders = [FRONTEND / "static", *ROOT.glob("accounts/static"), *ROOT.glob("games/*/static")]
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in (".js", ".css")]

    assert {BUNDLE / "app.js", BUNDLE / "app.css"} <= set(files)
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < BUDGET


def test_every_game_has_a_table_and_a_rules_page():
    assert {path.parent.name for path in FRONTEND.glob("src/games/*/index.ts*")} == set(all_games())
    assert {path.parent.name for path in ROOT.glob("games/rules/*/rules.html")} == set(all_games())


def test_nothing_generic_names_a_game():
    generic = [
        path
        for folder in ("core", "ui", "pages", "table", "replay")
        for path in (FRONTEND / "src" / folder).iterdir()
    ]
    names = re.compile(rf"\b({'|'.join(all_games())})\b", re.IGNORECASE)
    assert [path.name for path in generic if names.search(path.read_text())] == []


def test_the_sprite_has_every_card_and_every_icon_that_is_asked_for():
    drawn = set(re.findall(r'id="([\w-]+)"', (BUNDLE / "art.svg").read_text()))
    templates = [path for app in ("accounts", "frontend", "games") for path in (ROOT / app).rglob("*.html")]
    icons = {name for path in templates for name in re.findall(r'{% icon "(\w+)"', path.read_text())}
    icons |= set(re.findall(r'\| "(\w+)"', (FRONTEND / "src" / "ui" / "Icon.tsx").read_text()))

    assert {f"{size}-{card}" for size in ("card", "mini") for card in PACK} <= drawn
    assert icons
    assert {f"icon-{name}" for name in icons} <= drawn
