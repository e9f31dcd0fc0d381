"""A battle of either game: its rules, armies and table."""

from __future__ import annotations

import importlib
import json
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from enfilade import _core
from enfilade._common import files, rule_sets, values
from enfilade._common.digests import check_digest, digest
from enfilade._common.provenance import provenance
from enfilade.errors import Error
from enfilade.file_kinds import explained
from enfilade.play import paths
from enfilade.play.actions import Action, Event, Vocabulary
from enfilade.play.setup import Setup
from enfilade.play.state import State

BattleSource: TypeAlias = "files.Path | Mapping[str, Any] | Battle"

PICKLE_VERSION = 1


class Battle:
    """Everything that is fixed before the first die is rolled. `load_battle` makes one.

    A battle never changes and refers to no file, so it can go to another process or into a replay.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._json = json.dumps(setup.data, allow_nan=False)
        self._words = Vocabulary(setup)
        self._facts = setup.engine.facts()
        self.rules = setup.rules
        self.title = setup.title
        self.sides = tuple(setup.sides)
        self.units = tuple(setup.units)
        self.board = setup.board
        self.unmodelled = tuple(setup.unmodelled)

    @property
    def game(self) -> str:
        """Either "legion" or "helldorado"."""
        return rule_sets.GAMES[self.rules]

    def to_dict(self) -> dict[str, Any]:
        """The battle as plain JSON with its cards and switches written in, which `load_battle` takes."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    @cached_property
    def hash(self) -> str:
        """Sixteen hex digits that change when anything in `to_dict()` does."""
        return digest(self.to_dict())

    @property
    def action_kinds(self) -> dict[str, str]:
        """Each kind of action, with the text that shows which fields it uses."""
        return dict(self._words.action_texts)

    @property
    def event_kinds(self) -> dict[str, str]:
        """Each kind of event, with the text that shows which fields it uses."""
        return dict(self._words.event_texts)

    @property
    def provenance(self) -> dict[str, object]:
        """What a result of this battle depends on, besides its seed and players."""
        return provenance(self.rules, json.loads(json.dumps(self._setup.switches)), battle=self.hash)

    def start(self, swapped: bool = False) -> State:
        """The opening position. If `swapped`, the sides exchange table edges and keep their numbers."""
        return self.opening(swapped)[0]

    def opening(self, swapped: bool = False) -> tuple[State, list[Event]]:
        """The opening position, and the events that lead up to its first choice or die."""
        position, events = _core.play.start(self._setup.engine, values.flag(swapped, "swapped"))
        return State(self, position), [self._words.event(event) for event in events]

    def describe(self, action: Action) -> str:
        """An action in words."""
        return self._words.describe(action)

    def changed(self, changes: Mapping[str, Any]) -> Battle:
        """The battle with some values replaced, by path: `changed({"cards.Stormtroopers.health": 2})`.

        A new value for "rules" brings that rule set's switches, except those that this battle has set itself.
        """
        data = self.to_dict()
        if isinstance(changes, Mapping) and any(values.fold(str(path)) == "rules" for path in changes):
            switches = data.pop("switches", {})
            presets = load_battle(data).to_dict().get("switches", {})
            data["switches"] = {name: value for name, value in switches.items() if presets.get(name) != value}
        paths.change(data, changes, new_keys=True, spellings=self._setup.spellings)
        return load_battle(data)

    def __eq__(self, other: object) -> bool:
        return self.hash == other.hash if isinstance(other, Battle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.hash)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (PICKLE_VERSION, self._json, self.hash)

    def __repr__(self) -> str:
        return (
            f"<Battle {self.title!r}: {' against '.join(self.sides)}, {len(self.units)} units, {self.rules}>"
        )

    def _repr_svg_(self) -> str:
        return self.start().svg()


def load_battle(battle: BattleSource, *, cards: Any = None, strict: bool = False) -> Battle:
    """Read a battle from a TOML or JSON file, or from the same as a dict.

    `cards` is where its units are looked up, if not among the built-in cards. With `strict`, a card or a
    keyword that is not modelled is an error, and not just an entry in `unmodelled`.
    """
    if isinstance(battle, Battle):
        if cards is not None:
            raise Error("cannot be given for a battle that is already loaded", "cards")
        loaded = battle
    elif isinstance(battle, Mapping):
        try:
            loaded = _read(battle, lambda rules: cards, None)
        except Error as error:
            raise explained(error, battle, "battle") from None
    else:
        loaded = from_file(battle, lambda rules: cards)
    values.strict(strict, loaded.unmodelled)
    return loaded


def from_file(path: files.Path, cards_for: Callable[[str], object]) -> Battle:
    """Read a battle whose cards are chosen once its rule set is known."""
    try:
        return _read(files.read_data(path), cards_for, Path(path).parent)
    except Error as error:
        raise explained(error, path, "battle") from None


def _read(given: object, cards_for: Callable[[str], object], folder: Path | None) -> Battle:
    data = values.table(given, "")
    if "rules" not in data:
        raise Error("is missing: a battle names its rule set", "rules", rule_sets.GAMES)
    rules = _base(data["rules"], folder)
    reader = importlib.import_module(f"enfilade.{rule_sets.GAMES[rules]}.battles")
    return Battle(reader.read(data, cards=cards_for(rules), folder=folder))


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


def _unpickle(version: object, text: object, saved_digest: object) -> Battle:
    values.version(version, PICKLE_VERSION, "battle")
    if not isinstance(text, str) or not isinstance(saved_digest, str):
        raise Error("the saved battle is damaged", "battle")
    return _restore(text, saved_digest)


@lru_cache(maxsize=16)
def _restore(text: str, saved_digest: str) -> Battle:
    """A worker that is sent many states of one battle reads that battle only once."""
    data = files.parse_data(text, "saved battle")
    check_digest("battle", data, saved_digest)
    return load_battle(values.table(data, "battle"))
