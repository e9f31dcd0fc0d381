"""docs/limits.md says what the constants say, and what is past them is refused."""

import re
from pathlib import Path

import pytest

import enfilade
from benchmarks.limits import REFUSED
from enfilade._common import files, limits
from tests.boundary.calls import battle

ROOT = Path(__file__).parents[2]
CORE = ROOT / "cpp" / "enfilade"
# Sizes inside the core that no input can go past.
INNER = {
    "dice/lattice.hpp: max_kinds",
    "dice/spreads.hpp: max_spread_faces",
    "helldorado/attack.hpp: max_dice",
    "helldorado/duel.hpp: max_listed_exchanges",
    "legion/battle/battle.hpp: max_army",
    "legion/battle/state.hpp: max_agenda",
}


def constants():
    found = {name: value for name, value in vars(limits).items() if name.isupper()}
    for header in CORE.rglob("*.hpp"):
        for name, value in re.findall(
            r"inline constexpr \S+ (max_\w+) = ([^;]+);", header.read_text("utf-8")
        ):
            if (key := f"{header.relative_to(CORE).as_posix()}: {name}") not in INNER:
                found[key] = eval(value.replace("'", ""), {"inch": 1})
    return found


def test_the_page_gives_every_limit_at_its_value():
    rows = re.findall(r"(?m)^\|.*\| ([\d,]+) \| (`.*`) \|$", (ROOT / "docs" / "limits.md").read_text("utf-8"))
    page = {
        name: int(value.replace(",", "")) for value, names in rows for name in re.findall("`(.*?)`", names)
    }
    assert page == constants()


@pytest.mark.parametrize("name", [name for name in REFUSED if not name.startswith(("The ", "16 MiB in"))])
def test_a_refusal_names_the_limit(name, tmp_path):
    case = REFUSED[name]
    path = tmp_path / f"input{case.suffix}"
    path.write_text(case.text(), "utf-8")
    with pytest.raises(enfilade.Error, match=r"limit|too much to solve"):
        case.ask(path)


def test_a_keyword_past_the_limit_is_refused_in_a_battle_and_not_cut_down():
    assert battle().changed({"cards.AT-ST.keywords": ["Arsenal 40"]})
    with pytest.raises(enfilade.Error, match="Arsenal 41 is past the limit"):
        battle().changed({"cards.AT-ST.keywords": ["Arsenal 41"]})


def test_a_long_dotted_key_is_refused_whatever_its_quoting():
    with pytest.raises(enfilade.Error, match="nested deeper"):
        files.parse_data('"\\"".' * 40_000 + "a = 1", "text")


def test_what_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(enfilade.Error, match="limit"):
        files.write_json(tmp_path / "large.json", str([0] * (limits.JSON_MARKS + 1)))
    assert not list(tmp_path.iterdir())
