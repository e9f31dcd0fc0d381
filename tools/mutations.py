"""Breaks rules in the core on purpose, one at a time, to see that the tests notice.

Run `python -m tools.mutations [WORD ...]` with the test and lint extras installed. It works on a copy.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pybind11

ROOT = Path(__file__).parents[1]


class Mutation(NamedTuple):
    rule: str
    file: str  # under cpp/enfilade
    right: str
    wrong: str
    tests: str


ATTACKS = "tests/legion/test_odds.py tests/differential/test_legion.py"
CARDS = "tests/legion_battle/test_card_scripts.py tests/legion_battle/test_keywords.py tests/legion_battle"
MUTATIONS = [
    Mutation(
        "Impact needs Armor",
        "legion/attack/setup.hpp",
        "when(a.armor, a.impact + a.weak_point)",
        "a.impact + a.weak_point",
        ATTACKS,
    ),
    Mutation(
        "Ram takes blanks first",
        "legion/attack/steps.hpp",
        "take(rammed, t.blanks, t.hits)",
        "take(rammed, t.hits, t.blanks)",
        ATTACKS,
    ),
    Mutation(
        "Deflect deals one wound in 2026",
        "legion/attack/setup.hpp",
        "pick(has_shien, unlimited, 1)",
        "pick(has_shien, unlimited, 2)",
        ATTACKS,
    ),
    Mutation(
        "the defender chooses shields", "legion/attack/options.hpp", "step == Step::shields || ", "", ATTACKS
    ),
    Mutation(
        "Sniper Team tells hits from crits",
        "legion/attack/merging.cpp",
        "s.may_snipe | s.cover",
        "s.cover",
        ATTACKS,
    ),
    Mutation(
        "Nimble carries over",
        "legion/attack/focus.cpp",
        "dodges_left(s, t)",
        "s.dodges - t.dodges_spent",
        "tests/differential/test_focus.py",
    ),
    Mutation(
        "Cursed adds to Master at Arms",
        "helldorado/attack.hpp",
        "cursed + parried",
        "std::max(cursed, parried)",
        "tests/differential/test_helldorado.py",
    ),
    Mutation(
        "a tie of tints wakes nothing",
        "helldorado/battle/command.hpp",
        "if (light == dark) return Tint::none;",
        "",
        "tests/helldorado_battle",
    ),
    Mutation(
        "the preview's damage comes above resilience",
        "legion/battle/wounds.cpp",
        "(edition.damage_at_resilience ? 0 : 1)",
        "0",
        "tests/legion_battle",
    ),
    Mutation(
        "the card Jedi Mind Trick suppresses at range 2",
        "legion/battle/abilities/standard_abilities.cpp",
        "within 2: gain suppression X",
        "within 9: wound X",
        CARDS,
    ),
    Mutation(
        "the card Tenacity adds X dice",
        "legion/pool/forming.cpp",
        "? attacker.keywords[tenacity] : 0",
        "? std::min<int>(attacker.keywords[tenacity], 1) : 0",
        CARDS,
    ),
    Mutation(
        "a card's mini has its own threshold",
        "legion/cards/fielded.cpp",
        "upgrade.health > 0 ? upgrade.health : card->health",
        "card->health",
        CARDS,
    ),
]


def main(words: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "enfilade"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.so"))
        options = ["-DENFILADE_PYTHON=ON", "-DCMAKE_BUILD_TYPE=None", "-DENFILADE_X86_LANES=OFF"]
        options += [f"-DPython_EXECUTABLE={sys.executable}", f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"]
        subprocess.run(
            ["cmake", "-B", "build", "-G", "Ninja", *options], cwd=copy, check=True, capture_output=True
        )

        missed = 0
        for mutation in MUTATIONS:
            if not all(word in f"{mutation.rule} {mutation.file}" for word in words):
                continue
            file = copy / "cpp" / "enfilade" / mutation.file
            source = file.read_text()
            if source.count(mutation.right) != 1:
                sys.exit(f"{mutation.file} no longer holds {mutation.right!r} exactly once")
            file.write_text(source.replace(mutation.right, mutation.wrong))
            failure = _first_failure(copy, mutation.tests)
            file.write_text(source)
            missed += failure is None
            print(f"{mutation.rule}: {failure or 'MISSED'}", flush=True)
    return 1 if missed else 0


def _first_failure(copy: Path, tests: str) -> str | None:
    subprocess.run(["ninja", "-C", "build"], cwd=copy, check=True, capture_output=True)
    for module in (copy / "build").glob("_core*.so"):
        shutil.copy(module, copy / "python" / "enfilade")
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", *tests.split()]
    environment = os.environ | {"PYTHONPATH": str(copy / "python")}
    printed = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True).stdout
    return next(
        (line.partition(" - ")[0] for line in printed.splitlines() if line.startswith("FAILED")), None
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
