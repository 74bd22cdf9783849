"""`python -m tooling.previews` redraws the link previews and the home screen's icons from the built art.

It needs Chromium. The pictures hold no words, so they suit any name and any language.
"""

import shutil

from playwright.sync_api import sync_playwright

from tooling.node import ROOT

STATIC = ROOT / "frontend" / "static"
SIZES = {"card": (100, 140), "die": (100, 100), "cup": (120, 120), "logo": (48, 48)}

# Each piece: its picture, its centre, its width and its tilt. Some apps crop to the middle square.
SCENES = {
    "site": [
        ("card-2S", 235, 330, 190, -20),
        ("card-TH", 335, 305, 190, -4),
        ("logo", 620, 315, 300, 0),
        ("die-1", 900, 240, 135, 14),
        ("die-5", 985, 400, 135, -16),
    ],
    "cards": [
        ("card-back", 310, 350, 240, -22),
        ("card-2S", 455, 312, 240, -11),
        ("card-7D", 600, 300, 240, 0),
        ("card-TH", 745, 312, 240, 11),
        ("card-AC", 890, 350, 240, 22),
    ],
    "cup": [("cup", 450, 305, 390, -8), ("die-2", 745, 380, 155, 12), ("die-1", 900, 270, 155, -14)],
    "dice": [
        ("die-1", 375, 215, 165, -12),
        ("die-1", 590, 195, 165, 7),
        ("die-1", 810, 225, 165, 18),
        ("die-5", 400, 430, 165, 15),
        ("die-5", 615, 415, 165, -9),
        ("die-3", 835, 440, 165, -20),
    ],
}

PAGE = """<body style="margin: 0; background: #35200f">
<svg width="1200" height="630" style="display: block">
  <radialGradient id="felt" r="0.7">
    <stop stop-color="#23805c"/><stop offset="1" stop-color="#0e3a2a"/>
  </radialGradient>
  <rect x="26" y="26" width="1148" height="578" rx="110" fill="url(#felt)" stroke="#c98d2a" stroke-width="7"/>
  {pieces}
</svg>{sprite}"""

# A phone may cut away all but the middle circle, of four fifths of the width.
ICON = """<body style="margin: 0; background: {ground}">
<svg viewBox="{box}" style="display: block; width: 100vw; filter: {look}"><use href="#logo"/></svg>{sprite}"""
ON_FELT = {"ground": "#14503a", "box": "-16 -16 80 80", "look": "none"}
# Android draws a notification's badge from its outline alone.
OUTLINE = {"ground": "none", "box": "0 0 48 48", "look": "brightness(0) invert(1)"}
ICONS = {"180": (180, ON_FELT), "192": (192, ON_FELT), "512": (512, ON_FELT), "badge": (96, OUTLINE)}


def _piece(picture: str, x: int, y: int, width: int, tilt: int) -> str:
    across, down = SIZES[picture.partition("-")[0]]
    place = f"translate({x} {y}) rotate({tilt}) scale({width / across}) translate({-across / 2} {-down / 2})"
    shadow = "filter: drop-shadow(0 8px 10px #0008)"
    return f'<g style="{shadow}"><use href="#{picture}" transform="{place}"/></g>'


def draw() -> None:
    sprite = (STATIC / "bundle" / "art.svg").read_text()
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page(
            viewport={"width": 1200, "height": 630}
        )
        for name, pieces in SCENES.items():
            page.set_content(PAGE.format(pieces="".join(_piece(*each) for each in pieces), sprite=sprite))
            page.screenshot(path=STATIC / "previews" / f"{name}.jpg", quality=85)
        for name, (size, style) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(ICON.format(sprite=sprite, **style))
            page.screenshot(path=STATIC / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    draw()
