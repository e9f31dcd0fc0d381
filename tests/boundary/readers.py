"""Every reader of files, with a clean sample and a summary of what it read."""

import json
import shutil
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import enfilade
from enfilade.play import play_games

ROOT = Path(__file__).parents[2]
FORMATS = "tests/fixtures/formats"


class Reader(NamedTuple):
    sample: str
    read: Callable[[Path], object]
    by_hand: bool = True  # people type it, so its keys and words may be in any case

    def place(self, folder):
        """Copies the sample, with the files that it may refer to, and gives its path."""
        source = ROOT / self.sample
        if source.parent.name == "baseline-1":
            shutil.copytree(source.parent, folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "examples" / "companies", folder / "companies", dirs_exist_ok=True)
        return Path(shutil.copy(source, folder))

    def summary(self, path):
        text = json.dumps(self.read(path), default=repr, ensure_ascii=False, indent=0)
        return unicodedata.normalize("NFC", text).casefold().split("\n")


def _cards(path):
    cards = enfilade.cards.load(path).to_dict()
    return cards | {"source": None, "problems": len(cards["problems"])}


def _list(path):
    verdict = enfilade.check(path)
    return verdict.legal, verdict.points, [(unit.name, unit.upgrades) for unit in verdict.units]


def _battle(path):
    battle = enfilade.load_battle(path)
    return battle.to_dict(), play_games(battle, 1, seed=1, threads=1)["hash"].tolist()


def _profiles(path):
    return list(enfilade.helldorado.load_profiles(path).values())


def _replay(path):
    return enfilade.replay(path).text()


def _baseline(path):
    report = enfilade.baseline.check(path.parent)
    return report.files, report.moves, report.problems


READERS = {
    "attack": Reader("examples/attack.toml", lambda path: enfilade.load(path).to_dict()),
    "exchange": Reader("examples/helldorado-exchange.toml", lambda path: enfilade.load(path).to_dict()),
    "focus": Reader("examples/focus.toml", lambda path: enfilade.focus(path, play="quick").wounds.pmf),
    "duel": Reader("examples/helldorado-duel.toml", lambda path: enfilade.duel(path).wins),
    "sweep": Reader("examples/attack.toml", lambda path: enfilade.sweep(path, {"attacker.aim": [0]}).rows()),
    "cards toml": Reader(f"{FORMATS}/card-changes-1.toml", _cards),
    "cards csv": Reader(f"{FORMATS}/card-changes-1.csv", _cards),
    "cards json": Reader(f"{FORMATS}/cards-1.json", _cards),
    "legion hq": Reader("tests/cards/builder-export.json", _cards, by_hand=False),
    "list": Reader("examples/lists/empire.txt", _list),
    "list export": Reader("tests/boundary/export.json", _list),
    "profiles toml": Reader(f"{FORMATS}/helldorado-profiles-1.toml", _profiles),
    "profiles csv": Reader("examples/helldorado-profiles.csv", _profiles),
    "company": Reader("examples/companies/lanterns.toml", _list),
    "rules": Reader(
        "examples/helldorado-house-rules.toml",
        lambda path: enfilade.duel("Lantern Abbot", "Tithe Reaver", rules=path).provenance,
    ),
    "legion 2018 battle": Reader("examples/legion-2018-battle.toml", _battle),
    "legion 2026 battle": Reader("examples/legion-2026-battle.toml", _battle),
    "helldorado battle": Reader("examples/helldorado-battle.toml", _battle),
    "replay": Reader(f"{FORMATS}/replay-1.jsonl", _replay, by_hand=False),
    "baseline": Reader(f"{FORMATS}/baseline-1/enfilade-baseline.json", _baseline, by_hand=False),
}
