import pickle
from pathlib import Path

import pytest

import enfilade
from tests.legion.scenarios import CASES, W2, attack, having
from tools.keyword_page import page


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_scenario_survives_its_dict_and_its_pickle(case):
    loaded = enfilade.load(case["scenario"])
    assert enfilade.load(loaded.to_dict()) == loaded
    for protocol in (0, pickle.HIGHEST_PROTOCOL):
        assert pickle.loads(pickle.dumps(loaded, protocol)) == loaded


def test_keys_and_words_may_be_written_loosely():
    loose = {
        "Rules": " Legion-2018 ",
        "Attacker": {"Dice": "RRb", "Aim": "2", "Surge": "HIT", "Keywords": {"Jar'Kai Mastery": "yes"}},
        "Defender": {
            "Type": "Infantry",
            "Defence": "Red",
            "Courage": "-",
            "keywords": {"Immune: Pierce": 1, "Armor": True},
        },
    }
    attacker = {"aim": 2, "surge": "hit", **having(jarkai_mastery=True)}
    defender = {"courage": None, **having(immune_pierce=True, armor="all")}
    assert enfilade.load(loose) == attack({"red": 2, "black": 1}, attacker, defender, "legion-2018")


@pytest.mark.parametrize(
    "text", ["2 red, 3 white", "2r3w", "rrwww", "2 x red dice and 3\u00d7white", "W 2R 2W"]
)
def test_a_pool_may_be_text(text):
    assert attack(text).dice == {"red": 2, "black": 0, "white": 3}


@pytest.mark.parametrize(
    ("scenario", "field", "suggestion"),
    [
        ({"attacker": having(peirce=1)}, "attacker.keywords.peirce", "pierce"),
        ({"attacker": having(armor=1)}, "attacker.keywords.armor", "defender.keywords.armor"),
        ({"attacker": {"pierce": 1}}, "attacker.pierce", "attacker.keywords.pierce"),
        ({"attacker": {"dice": {"blak": 1}}}, "attacker.dice.blak", "black"),
        ({"atacker": {}}, "atacker", "attacker"),
        ({"defender": {"cover": "hevy"}}, "defender.cover", "heavy"),
        ({"rules": "legion-2025"}, "rules", "legion-2026"),
        ({"switches": {"soresu_subsets": True}}, "switches.soresu_subsets", "soresu_subset"),
    ],
)
def test_an_unknown_name_gets_a_suggestion(scenario, field, suggestion):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.load(scenario)
    assert refusal.value.field == field
    assert suggestion in refusal.value.suggestions


@pytest.mark.parametrize(
    ("scenario", "field"),
    [
        *(
            ({"attacker": {"aim": bad}}, "attacker.aim")
            for bad in (-1, 21, 1.5, True, None, "two", [1], 10**5000, float("nan"))
        ),
        *(
            ({"attacker": {"dice": bad}}, "attacker.dice")
            for bad in (4, "4", "4 green", "-1 red", "1.5 red", "2 3 red")
        ),
        ({"attacker": {"dice": {"red": 101}}}, "attacker.dice.red"),
        ({"attacker": {"dice": {"red": 100, "black": 100, "white": 60}}}, "attacker.dice"),
        ({"attacker": {"dice": "32 red", **having(spray=True)}, "defender": {"minis": 8}}, "attacker.dice"),
        ({"attacker": having(blast=2)}, "attacker.keywords.blast"),
        ({"attacker": 3}, "attacker"),
        ({"attacker": {"aim": 1, "AIM": 2}}, "attacker.aim"),
        ({"defender": {"minis": 0}}, "defender.minis"),
        ({"defender": {"health": 2, "wounds_taken": 2}}, "defender.wounds_taken"),
        ({"defender": {"minis": 2, "visible": 3}}, "defender.visible"),
        ({"defender": {"type": "trooper", "resilience": 3}}, "defender.resilience"),
        ({"defender": {"resistance": 2, "resilience": 3}}, "defender.resilience"),
        ({"melee": True, "overrun": True}, "overrun"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_names_its_field(scenario, field):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.load(scenario)
    assert refusal.value.field == field
    assert field in str(refusal.value)


@pytest.mark.parametrize(
    "options",
    [{"n": -1}, {"n": 2**39}, {"seed": -1}, {"seed": 2**64}, {"threads": 0}, {"start": 1.5}, {"play": "fast"},
     {"lanes": "sse"}, {"timeout": 0}, {"at_least": -1}],
    ids=str,
)  # fmt: skip
def test_a_bad_option_names_itself(options):
    with pytest.raises(enfilade.Error) as refusal:
        enfilade.roll(W2, **options)
    assert [refusal.value.field] == list(options)


def test_a_real_keyword_that_does_not_touch_the_pool_is_named():
    scenario = {"attacker": {"dice": "1 red", **having(charge=True)}}
    assert enfilade.odds(scenario).to_dict()["unmodelled"] == ["charge"]
    with pytest.raises(enfilade.Error, match="charge"):
        enfilade.load(scenario, strict=True)


def test_shielded_gives_shields_unless_the_active_ones_are_counted():
    assert attack("1 red", None, having(shielded=2)).values["defender.shields"] == 2
    assert attack("1 red", None, {"shields": 0, **having(shielded=2)}).values["defender.shields"] == 0


def test_a_file_must_name_its_rules(tmp_path):
    (tmp_path / "a.toml").write_text("[attacker]\naim = 1")
    with pytest.raises(enfilade.Error, match=r"a\.toml: rules: is missing"):
        enfilade.load(tmp_path / "a.toml")


def test_the_keyword_page_is_the_keyword_table():
    written = (Path(__file__).parents[2] / "docs" / "legion-keywords.md").read_text(encoding="utf-8")
    assert written == page(), "run: python -m tools.keyword_page"
