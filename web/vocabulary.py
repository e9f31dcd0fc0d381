"""Prints the Python package's spellings, limits and example profiles as JSON, for web/build to bundle.

It reads the source, since importing the package would need a native build of the core.
"""

import ast
import json
import tomllib
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).parents[1] / "python" / "enfilade"
# Under the keys that the JavaScript package knows them by.
CONSTANTS = {
    "rules": {
        "default": "_common.rule_sets.DEFAULT",
        "hellDorado": "_common.rule_sets.HELL_DORADO",
        "editions": "_common.rule_sets.EDITIONS",
    },
    "limits": {
        name: f"_common.limits.{name}"
        for name in (
            *("NAME", "KEYS", "FACES", "CARDS", "CARD_LIST", "CARD_NUMBER"),
            *("ABILITIES", "EFFECTS", "FOCUSED_WOUNDS"),
        )
    },
    "legion": {
        "otherSpellings": "legion.keywords._OTHER_SPELLINGS",
        "conditions": "legion.pools.options.CONDITIONS",
        "removedBy": "legion.results._REMOVED_BY",
        "throws": "legion.throws._THROWS",
        "steps": "legion.throws._STEPS",
    },
    "cards": {
        "format": "cards.card_set.FORMAT",
        "version": "cards.card_set.VERSION",
        "moreCards": "cards.card_set._MORE_CARDS",
        "sameCard": "cards.other_names.SAME_CARD",
        "factions": "cards.model.FACTIONS",
    },
    "helldorado": {
        "keyOf": "helldorado.stats.KEY_OF",
        "changeable": "helldorado.stats.CHANGEABLE",
        "counts": "helldorado.stats.COUNTS",
        "fighterKeys": "helldorado.stats.FIGHTER_KEYS",
        "companySwitches": "helldorado.rules.COMPANY_SWITCHES",
        "withX": "helldorado.abilities.WITH_X",
        "withFaction": "helldorado.abilities.WITH_FACTION",
        "plain": "helldorado.abilities.PLAIN",
        "abilityOf": "helldorado.abilities._ABILITY_OF",
        "factions": "helldorado.abilities.FACTIONS",
        "factionOf": "helldorado.abilities._FACTION_OF",
        "grants": "helldorado.exchange._GRANTS",
    },
}


class Module(dict[str, Any]):
    """A module's constants, each worked out when it is first asked for."""

    def __init__(self, name: str) -> None:
        self.body = ast.parse((SOURCE / f"{name.replace('.', '/')}.py").read_text(encoding="utf-8")).body

    def definition(self, name: str) -> Any:
        for node in self.body:
            match node:
                case ast.Assign([ast.Name(found)], value) | ast.AnnAssign(ast.Name(found), _, value):
                    if found == name:
                        return value
                case ast.ClassDef(found) if found == name:
                    return node
                case ast.ImportFrom(_, names) if any(alias.name == name for alias in names):
                    return node
        raise KeyError(name)

    def __missing__(self, name: str) -> Any:
        node = self.definition(name)
        if isinstance(node, ast.ImportFrom):
            return Module(node.module.removeprefix("enfilade."))[name]
        return eval(compile(ast.Expression(node), name, "eval"), self)


def constant(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return Module(module)[name]


def other_words(module: str, *readers: str) -> dict[str, str]:
    """The further spellings that these readers, made by `notation.choice`, take."""
    calls = map(Module(module).definition, readers)
    return {word.arg: ast.literal_eval(word.value) for call in calls for word in call.keywords}


def profiles(key_of: dict[str, str], fighter_keys: list[str]) -> list[dict[str, Any]]:
    """The example profiles, as fighters of a scenario."""
    fighters = []
    for name, card in tomllib.loads((SOURCE / "helldorado/examples.toml").read_text("utf-8"))[
        "cards"
    ].items():
        keys = {"name": name, "cbt": "-", "tir": "-", "damage": [0] * 5}
        keys |= {key_of.get(key, key): card[key] for key in card}
        # Cards print life with its threshold, as "12/4", and CMD with its tint, as "3 dark".
        keys |= zip(("life", "wounded_at"), map(int, str(keys["life"]).split("/")), strict=False)
        keys["cmd"] = int(str(keys.get("cmd", 0)).split()[0])
        fighters.append({key: keys[key] for key in fighter_keys if key in keys})
    return fighters


def vocabulary() -> dict[str, dict[str, Any]]:
    found = {part: {key: constant(path) for key, path in paths.items()} for part, paths in CONSTANTS.items()}
    found["legion"]["otherArcs"] = other_words("legion.pools.keys", "_arc")
    found["cards"]["otherWords"] = other_words("cards.notation", "faction", "slot", "rank")
    hell_dorado = found["helldorado"]
    fields = Module("helldorado.file_shapes").definition("ProfileTable").body
    hell_dorado["profileKeys"] = [field.target.id for field in fields if isinstance(field, ast.AnnAssign)]
    hell_dorado["profiles"] = profiles(hell_dorado["keyOf"], hell_dorado["fighterKeys"])
    return found


if __name__ == "__main__":
    print(json.dumps(vocabulary()))
