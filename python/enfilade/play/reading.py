"""Hands a battle file to the reader of the game that its `rules` name."""

import importlib
from collections.abc import Callable, Mapping
from pathlib import Path

from enfilade._common import files, rule_sets, values
from enfilade.errors import Error
from enfilade.play.setup import Setup


def read_setup(given: object, cards_for: Callable[[str], object], folder: Path | None) -> Setup:
    data = values.table(given, "")
    if "rules" not in data:
        raise Error("is missing: a battle names its rule set", "rules", rule_sets.GAMES)
    rules = _base(data["rules"], folder)
    reader = importlib.import_module(f"enfilade.{rule_sets.GAMES[rules]}.battles")
    setup: Setup = reader.read(data, cards=cards_for(rules), folder=folder)
    return setup


def _base(rules: object, folder: Path | None) -> str:
    """The rule set behind a name, or behind a Hell Dorado rule file or its contents."""
    if isinstance(rules, Path) or (
        isinstance(rules, str) and rules.lower().strip().endswith((".toml", ".json"))
    ):
        rules = files.read_data((folder or Path()) / str(rules).strip())
    if isinstance(rules, Mapping):
        table = values.table(rules, "rules")
        rules = table.get("rules", table.get("base", rule_sets.HELL_DORADO[0]))
    return rule_sets.read(rules)
