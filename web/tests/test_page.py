"""The calculator as a player uses it, in Chromium."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import enfilade
from enfilade.cards import builtin
from tests.differential.legion_scenarios import nested
from web.tests.agreement import ROOT
from web.tests.browser import DESKTOP, PHONE, chromium, link, served
from web.tests.questions import README

expect.set_options(timeout=20_000)
TABS = ("Odds", "Reroll?", "Compare", "Focus fire", "Hell Dorado")
FIRST = {"attacker.dice.black": 4, "attacker.aim": 1, "defender.defense": "white", "defender.minis": 4}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def site():
    with served() as address:
        yield address


@contextmanager
def visit(browser, address, size=PHONE, **settings):
    """A new visitor's page, which must log no error and ask nothing of any other site."""
    with browser.new_context(**size, **settings) as context:
        faults, origin = [], address.split("/dist/")[0]
        context.on("console", lambda message: faults.append(message.text))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page = context.new_page()
        page.goto(address)
        yield page
        assert faults == []


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def shows(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def shows_odds(page, keys):
    shows(page, f"Mean wounds {enfilade.odds(nested(keys)).wounds.mean:.2f}")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_readmes_question_tapped_in_and_shared(browser, site, size):
    with visit(browser, site, size, permissions=["clipboard-read", "clipboard-write"]) as page:
        attacker, defender = panel(page, "Attacker"), panel(page, "Defender")
        attacker.get_by_label("Unit").select_option("Stormtroopers")
        attacker.get_by_label("Add an upgrade").select_option("DLT-19 Stormtrooper")
        attacker.get_by_role("radio", name="3").check()
        defender.get_by_label("Unit").first.select_option("Rebel Troopers")
        defender.get_by_role("radio", name="Heavy").check()
        shows(page, "Mean wounds 2.12 Kill chance 12.5%")
        expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
        expect(panel(page, "Every outcome").get_by_role("row", name="3 24.22% 36.77%")).to_be_visible()
        cover = enfilade.odds(README).removed["cover"]
        expect(panel(page, "Where the dice go").get_by_role("row", name="Cover")).to_contain_text(
            f"{cover:.2f}"
        )
        press(page, "Share")
        expect(page.get_by_role("alert")).to_contain_text("copied")
        shared = page.evaluate("navigator.clipboard.readText()")
    with visit(browser, shared, size) as page:
        shows(page, "Mean wounds 2.12")
        expect(page.get_by_role("button", name="Remove DLT-19 Stormtrooper")).to_be_visible()


def test_dice_and_keywords_by_thumb_and_by_keyboard(browser, site):
    with visit(browser, site) as page:
        shows_odds(page, FIRST)
        page.get_by_role("button", name="Red dice: one more").tap()
        panel(page, "Attacker").get_by_label("Add a keyword").select_option("Pierce")
        keys = FIRST | {"attacker.dice.red": 1, "attacker.keywords.pierce": 1}
        shows_odds(page, keys)
        page.get_by_role("spinbutton", name="Red dice").focus()
        for key in ("ArrowUp", "Tab", "ArrowDown", "ArrowDown", "Tab", "Tab", "ArrowRight"):
            page.keyboard.press(key)
        keys |= {"attacker.dice.red": 2, "attacker.dice.black": 2, "attacker.surge": "hit"}
        shows_odds(page, keys)
        expect(page.get_by_role("radio", name="Hit", exact=True)).to_be_focused()
        page.wait_for_url(re.compile("#1"))
        offered = panel(page, "Attacker").get_by_label("Add a keyword").locator("option").count()
        assert offered == sum(path.startswith("attacker.keywords.") for path in enfilade.load(README).values)


def test_what_to_reroll(browser, site):
    keys = {
        "attacker.dice.red": 3,
        "attacker.surge": "crit",
        "attacker.aim": 1,
        "defender.keywords.armor": "all",
    }
    advice = enfilade.advise(nested(keys), "crit hit hit")
    with visit(browser, site + link({"tab": "reroll", "attack": keys})) as page:
        for face in ("hit", "crit", "hit"):
            press(page, f"Add a red {face}")
        shows(page, "Reroll 2 red hits")
        shows(page, f"Mean wounds {advice.best.mean:.2f}")
        expect(page.get_by_role("button", name="red hit, to reroll")).to_have_count(2)
        expect(page.get_by_role("row", name="Keep the roll")).to_contain_text(f"{advice.best.mean - 1:.3f}")
        press(page, "I rerolled: spend the aim")
        shows(page, re.compile("Keep the roll.*Mean wounds 1.00"))


def test_two_set_ups_several_attacks_and_hell_dorado(browser, site):
    with visit(browser, site, DESKTOP) as page:
        press(page, "Compare")
        press(page, "Aims: one less")
        means = [enfilade.odds(nested(FIRST | {"attacker.aim": aim})).wounds.mean for aim in (1, 0)]
        shows(page, re.compile("A: mean {:.2f}.*B: mean {:.2f}".format(*means)))

        press(page, "Focus fire")
        press(panel(page, "Defender"), "Dodges: one more")
        panel(page, "Attack 2").get_by_label("Add a keyword").select_option("Suppressive")
        press(panel(page, "Attack 1"), "Red dice: one more")
        first = nested(FIRST | {"defender.dodge": 1})
        attackers = [
            first["attacker"] | {"dice": "1r 4b"},
            first["attacker"] | {"keywords": {"suppressive": True}},
        ]
        fire = enfilade.focus({"attackers": attackers, "defender": first["defender"]}, order="best")
        shows(page, f"Kill chance {fire.kill_chance:.1%}")
        shows(page, "Best order: " + " → ".join(str(place + 1) for place in fire.order))

        press(page, "Hell Dorado")
        panel(page, "Attacker").get_by_label("Profile").select_option("Chain Dancer")
        fight = {
            "rules": "helldorado-1635",
            "attacker": {"unit": "Chain Dancer"},
            "defender": {"unit": "Tithe Reaver"},
        }
        shows(page, f"Deals {enfilade.odds(fight).damage_to_defender.mean:.2f}")
        page.get_by_role("radio", name="Duel").check()
        shows(page, f"Attacker wins {enfilade.duel(fight).wins[0]:.1%}")


def test_a_link_of_the_first_version_keeps_working(browser, site):
    fragment = (ROOT / "web/tests/link-1.txt").read_text().strip()
    with visit(browser, site + fragment) as page:
        shows(page, "Mean wounds 2.75")
        for tab, text in zip(TABS[1:], ("Reroll ", "A: mean 2.75", "Mean wounds", "Even, in"), strict=True):
            press(page, tab)
            shows(page, text)


def test_damaged_links_say_so_and_names_stay_text(browser, site):
    good = link({"attack": FIRST | {"attacker.aim": 3}})
    damaged = [
        good[:-12],
        good[:20] + "A" + good[21:],
        "#%zz",
        link({"attack": 7}),
        link({"tab": "x"}),
        link([1]),
    ]
    with visit(browser, site + damaged[0]) as page:
        for fragment in damaged:
            page.goto(site + fragment)
            expect(page.get_by_role("alert")).to_contain_text("This link is damaged")
            shows_odds(page, FIRST)
            page.goto(site + good + ").")
            shows_odds(page, FIRST | {"attacker.aim": 3})
        page.goto(site + good.replace("#1.", "#2."))
        expect(page.get_by_role("alert")).to_contain_text("version 2")
        page.goto(site + link({"attack": {"attacker.unit": MARKUP, "__proto__.aim": 1}}))
        shows(page, f"'{MARKUP}' is not a known unit")
        page.goto(site + link({"attack": FIRST | {"attacker.aim": 99}}))
        shows(page, "must be between 0 and 20")
        press(page, "Reset")
        shows_odds(page, FIRST)


def test_a_long_solve_does_not_hold_up_the_page(browser, site):
    attackers = [
        {"attacker.dice.red": 5, "attacker.dice.black": 5, "attacker.dice.white": n, "attacker.aim": 3}
        for n in range(2, 7)
    ]
    target = {"defender.defense": "red", "defender.minis": 40, "defender.dodge": 3}
    with visit(browser, site) as page:
        shows_odds(page, FIRST)
        page.goto(site + link({"tab": "focus", "attackers": attackers, "attack": target}))
        expect(page.get_by_role("status")).to_have_attribute("aria-busy", "true")
        with page.expect_worker():  # the busy one is replaced
            press(page, "Hell Dorado")
        shows(page, "Deals")


def test_a_dropped_card_set_is_remembered(browser, site):
    cards = builtin().to_dict()
    cards["units"][1]["name"] = MARKUP
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "cards.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    with visit(browser, site) as page:
        shows_odds(page, FIRST)
        page.evaluate(drop, json.dumps(cards))
        panel(page, "Attacker").get_by_label("Unit").select_option(MARKUP)
        page.get_by_label("Load cards").set_input_files(
            {"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"}
        )
        expect(page.get_by_role("alert")).to_contain_text("is not a card set")
        page.wait_for_url(re.compile("#1"))
        press(page, "Share")
        page.reload()
        expect(panel(page, "Where the dice go")).to_contain_text(f"{MARKUP} against")
        assert page.locator("img").count() == 0
        shared = page.url
        press(page, "Forget my cards")
        shows(page, "is not a known unit")
        page.goto("about:blank")
        page.goto(shared)
        expect(page.get_by_role("alert")).to_contain_text("a card set that you have not loaded")


def test_it_installs_and_works_with_the_server_gone(browser):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        with served() as site:
            page.goto(site)
            page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            assert context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
            faults = context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
                "installabilityErrors"
            ]
            assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        for address in (site, f"{site}index.html"):
            page = context.new_page()
            page.goto(address + link({"attack": FIRST}))
            press(page, "White dice: one more")
            shows_odds(page, FIRST | {"attacker.dice.white": 1})


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_fits_a_small_phone_and_names_its_controls(browser, site, scheme):
    small = PHONE | {"viewport": {"width": 320, "height": 570}}
    too_small = """() => [...document.querySelectorAll("button, select, summary, input:not([type=checkbox])")]
        .filter((control) => control.offsetParent && control.getBoundingClientRect().height < 44)
        .map((control) => control.outerHTML)"""
    with visit(browser, site, small, color_scheme=scheme) as page:
        for tab in TABS:
            press(page, tab)
            expect(page.get_by_role("status")).to_have_attribute("aria-busy", "false")
            page.evaluate("document.querySelectorAll('details').forEach((folded) => { folded.open = true; })")
            assert page.evaluate("document.documentElement.scrollWidth") == 320
            assert page.evaluate(too_small) == []
            tree = page.locator("body").aria_snapshot()
            assert "- button" in tree
            assert not re.search(r'- (button|combobox|spinbutton|radio|checkbox|radiogroup)\b(?! ")', tree)
        red, *_ = re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert (int(red) < 128) == (scheme == "dark")
