"""Draws docs/calculator.png from the built page: `python -m web.screenshot`."""

import io

from PIL import Image
from playwright.sync_api import expect

from web.tests.agreement import ROOT
from web.tests.browser import PHONE, chromium, link, served

ATTACK = {
    "range": 3,
    "attacker.unit": "Stormtroopers",
    "attacker.upgrades": ["DLT-19 Stormtrooper"],
    "attacker.aim": 1,
    "defender.unit": "Rebel Troopers",
    "defender.cover": "heavy",
}
ROLL = ("red hit", "white crit", "white surge")
SCREENS = (("odds", "light", ()), ("reroll", "dark", ROLL))
GAP = 24

if __name__ == "__main__":
    width, height = PHONE["viewport"]["width"], PHONE["viewport"]["height"]
    picture = Image.new("RGBA", (len(SCREENS) * (width + GAP) - GAP, height))
    with served() as site, chromium() as browser:
        for place, (tab, scheme, faces) in enumerate(SCREENS):
            page = browser.new_page(**PHONE, color_scheme=scheme)
            page.goto(site + link({"tab": tab, "attack": ATTACK}))
            for face in faces:
                page.get_by_role("button", name=f"Add a {face}").click()
            expect(page.get_by_role("status")).to_have_attribute("aria-busy", "false")
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (place * (width + GAP), 0))
    picture.save(ROOT / "docs/calculator.png", optimize=True)
