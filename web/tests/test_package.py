"""The JavaScript package gives the Python package's results, keys and refusals."""

import gzip
import json
import pkgutil
import subprocess
import tomllib
from random import Random

import pytest

import enfilade
from tests.differential import legion_scenarios as scenarios
from web import vocabulary
from web.tests.agreement import DIST, ROOT, TOOLS
from web.tests.questions import WRONG, spoiled

ATTACKS = json.loads((ROOT / "tests/legion/cases.json").read_text())
EXCHANGES = json.loads((ROOT / "tests/helldorado/exchanges.json").read_text())
W2 = tomllib.loads((ROOT / "examples/attack.toml").read_text())
FIGHT = {
    "rules": "helldorado-1635",
    "attacker": {"unit": "chain dancer", "vae_victis": 1, "CMD": 3, "abilities": "Illuminé, Winged 2"},
    "defender": {"nom": "Ogre", "combat": 7, "def": 3, "pv": 12, "dégâts": "2/3/5/7/9", "cursed": "1/2"},
    "effects": {"fanatic": {"cbt": 1}},
    "switches": {"natural_rolls": "yes", "turns": 5},
}
CROWD = FIGHT | {"bystanders": [{"unit": "Stray Porter", "life": 2}, {"pr": 1, "side": "attacker"}]}
SHOT = FIGHT | {"shot": True, "attacker": {"unit": "Debtor Arquebusier"}}


def random_attacks(count, dice=6):
    random = Random(count)
    for _ in range(count):
        themes = random.sample(sorted(scenarios.THEMES), 2)
        yield scenarios.nested(scenarios.random_keys(random, themes, random.randint(1, dice)))


def test_every_shared_attack_has_its_known_odds(engine):
    for case in ATTACKS:
        assert engine.agrees("odds", case["scenario"])["wounds"]["mean"] == pytest.approx(
            case["mean"], abs=1e-9
        )
        aimed = engine.agrees("odds", case["scenario"], at_least=case["at_least"])
        assert aimed["chance"] == pytest.approx(case["chance"], abs=1e-9)


def test_every_shared_exchange_has_its_known_odds(engine):
    for case in EXCHANGES:
        odds = engine.agrees("odds", case["scenario"], at_least=3)
        for key in ("damage_to_defender", "damage_to_attacker"):
            assert odds[key]["pmf"] == pytest.approx(case[key], abs=1e-9)
        engine.agrees("duel", case["scenario"])


@pytest.mark.parametrize("play", ["best", "quick"])
def test_random_attacks_have_the_same_odds_rolls_and_stories(engine, play):
    answered = 0
    for index, scenario in enumerate(random_attacks(200)):
        answered += bool(engine.agrees("odds", scenario, play=play))
        engine.agrees("roll", scenario, 100, seed=index, start=7, play=play)
        if story := engine.agrees("throw", scenario, seed=5, index=index, play=play):
            assert (
                engine.agrees("throw", scenario, faces=story["faces"], play=play)["steps"] == story["steps"]
            )
    assert answered > 150


@pytest.mark.parametrize("scenario", [W2, CROWD, SHOT])
def test_seeded_rolls_are_the_same_one_by_one(engine, scenario):
    seed, start = 2**64 - 1, 2**62
    columns = enfilade.roll(scenario, 500, seed=seed, start=start).columns()
    found = engine.ask("columns", scenario, 500, {"seed": str(seed), "start": str(start)})["answer"]
    assert dict(found) == {name: column.tolist() for name, column in columns.items()}
    for n in (0, 1000):
        assert engine.agrees("roll", scenario, n, seed=3)["rolls"] == n
    assert engine.agrees("throw", scenario, seed=3, index=2)


def test_advice_on_random_rolls(engine):
    random, rerolls = Random(1), 0
    for scenario in random_attacks(150, dice=5):
        scenario["attacker"]["aim"] = random.randint(1, 2)
        if odds := engine.agrees("odds", scenario):
            faces = {
                c: random.choices(["crit", "hit", "surge", "blank"], k=n) for c, n in odds["dice"].items()
            }
            advice = engine.agrees("advise", scenario, faces, at_least=random.choice([None, 2]))
            rerolls += advice["best"]["token"] is not None
    assert rerolls > 30


def test_focus_fire_on_random_sequences(engine):
    random, answered = Random(2), 0
    for _ in range(40):
        attacks = [scenarios.nested(keys) for keys in scenarios.random_sequence(random, 3, 3)]
        own = ("melee", "overrun", "guardian")
        attackers = [one["attacker"] | {key: one[key] for key in own if key in one} for one in attacks]
        shared = {key: value for key, value in attacks[0].items() if key not in (*own, "attacker")}
        order = random.choice(["given", "best"])
        answered += bool(engine.agrees("focus", shared | {"attackers": attackers}, order=order))
    assert answered > 25


def test_hell_dorado_in_either_language_and_with_profiles(engine):
    for scenario in (FIGHT, CROWD, SHOT):
        assert engine.agrees("odds", scenario)
        assert engine.agrees("throw", scenario, faces=engine.agrees("throw", scenario, seed=1)["faces"])
    for name in enfilade.helldorado.load_profiles():
        for other in (name, "Tithe Reaver"):
            assert engine.agrees("duel", {"attacker": {"unit": name}, "defender": {"unit": other}})
    assert [bool(engine.agrees("duel", one)) for one in (FIGHT, CROWD, SHOT)] == [True, False, False]


def test_wrong_values_in_an_attack_get_the_same_refusals(engine):
    paths = [field["path"] for field in engine.ask("tables")["answer"]["legion"]["fields"]]
    paths = [
        path for path in paths if ".keywords." not in path or path.endswith(("armor", "pierce", "agile"))
    ]
    paths += ["rules", "switches", "switches.soresu_subset", "attacker", "attacker.dice", "defender.keywords"]
    paths += ["atacker", "attacker.aims", "attacker.cover", "attacker.keywords.Peirce", "defender.Defence"]
    paths += ["attacker.keywords.agile", "attacker.AIM", "__proto__", "attacker.keywords.constructor"]
    scenario = {"attacker": {"dice": {"red": 2}, "aim": 1}, "defender": {"defense": "red", "minis": 2}}
    refused = [not engine.agrees("odds", changed) for changed in spoiled(scenario, paths)]
    assert 0.5 < sum(refused) / len(refused) < 0.9


def test_wrong_values_in_an_exchange_get_the_same_refusals(engine):
    keys = [*enfilade.load(FIGHT).to_dict()["attacker"], "unit", "pv", "lief"]
    keys += [f"abilities.{name}" for name in ("rancor", "loyal", "prestige", "leader", "leadr", "winged")]
    paths = ["shot", "attacker", "bystanders", "switches", "effects", "effects.x", "effects.x.pr", "defendre"]
    paths += [
        "switches.support_cap",
        "switches.trooper_limit",
        "switches.turn",
        *(f"attacker.{key}" for key in keys),
    ]
    scenario = FIGHT | {"attacker": {"cbt": 4, "defense": 3, "life": 9, "damage": [1, 2, 3, 4, 5]}}
    refused = [not engine.agrees("odds", changed) for changed in spoiled(scenario, paths)]
    assert 0.5 < sum(refused) / len(refused) < 0.9


def test_wrong_options_faces_and_dice_get_the_same_refusals(engine):
    small = {
        "attacker": {"dice": "2r 1 white", "aim": 1, "keywords": {"Agile": 1}},
        "defender": {"defense": "red"},
    }
    faces = [
        "hit miss surges",
        "red: 2 hits, white crit",
        "2 red blank 1 white hit",
        "red hit",
        "hit red hit hit",
    ]
    faces += ["3", "2 red", "red: hti", "block hit hit", "1.5 hits", {"red": {"hit": 2}, "white": ["blank"]}]
    for value in WRONG:
        for option in ("play", "at_least", "timeout", "strict"):
            engine.agrees("odds", small, **{option: value})
        engine.agrees("roll", small, 1, seed=1, start=value)
        engine.agrees("focus", {"attackers": value, "defender": small["defender"]})
        engine.agrees("focus", {"attackers": [{"aim": value}], "defender": small["defender"]})
        engine.agrees("focus", {"attackers": [small["attacker"]], "defender": small["defender"]}, order=value)
    for given in (*faces, *WRONG[1:]):
        engine.agrees("advise", small, given)
        engine.agrees("throw", small, faces=given)
        engine.agrees("throw", FIGHT, faces=given)
    for dice in ("rrbw", "3 x Black and 2 white dice", "2 green", "3 4 red", "-1 red", "60 red 60 black"):
        engine.agrees("odds", small | {"attacker": {"dice": dice}})
    assert not engine.agrees("advise", FIGHT, "hit")


def test_a_question_too_large_for_a_phone_is_refused_and_the_engine_goes_on(engine):
    def pool(dice):
        keywords = {"critical": 2, "ram": 1}
        attacker = {"dice": dict.fromkeys(("red", "black", "white"), dice), "aim": 4, "keywords": keywords}
        return {"attacker": attacker, "defender": {"defense": "red", "dodge": 1}}

    for dice in (8, 30):
        blanks = dict.fromkeys(("red", "black", "white"), ["blank"] * dice)
        for reply in (engine.ask("odds", pool(dice)), engine.ask("advise", pool(dice), blanks)):
            assert reply["refusal"]["field"] == "attacker.dice"
            assert "too much to solve" in reply["refusal"]["cause"]
    assert engine.ask("roll", W2, 10**8)["refusal"]["field"] == "n"
    assert engine.ask("odds", pool(4), {"timeout": 1e-6})["refusal"]["field"] == "timeout"
    assert engine.agrees("roll", pool(30), 10, seed=1, play="quick")
    assert engine.agrees("odds", W2)


def test_the_module_is_under_500_kilobytes_compressed():
    assert len(gzip.compress((DIST / "enfilade.mjs").read_bytes())) < 500_000


def test_the_constants_read_from_the_source_are_the_packages():
    for paths in vocabulary.CONSTANTS.values():
        for path in paths.values():
            assert vocabulary.constant(path) == pkgutil.resolve_name(f"enfilade.{path}")


def test_every_example_profile_by_its_name_or_a_part_of_it(engine):
    for name in enfilade.helldorado.load_profiles():
        assert engine.agrees("odds", FIGHT | {"defender": {"unit": name}})
    found = [
        engine.agrees("odds", FIGHT | {"defender": {"unit": part}}) for part in ("tithe", "h", "eaver", "")
    ]
    assert list(map(bool, found)) == [True, False, False, False]


def test_the_manuals_example_checks_as_typescript_and_runs_from_node_modules(tmp_path):
    example = (ROOT / "docs/web.md").read_text().split("```js\n")[1].split("```")[0]
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/enfilade").symlink_to(DIST)
    (tmp_path / "example.mts").write_text(f"{example}\n// @ts-expect-error\nodds.wuonds;\n")
    tsc = [TOOLS / "node", TOOLS.parent / "lib/node_modules/typescript/bin/tsc"]
    subprocess.run([*tsc, "--strict", "--module", "nodenext", "example.mts"], cwd=tmp_path, check=True)
    ran = subprocess.run(
        [TOOLS / "node", "example.mjs"], cwd=tmp_path, check=True, capture_output=True, text=True
    )
    said = [line.partition("// ")[2] for line in example.splitlines() if line.startswith("console.log")]
    assert ran.stdout.splitlines() == said
