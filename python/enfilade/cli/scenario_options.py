"""The arguments that name an attack, which `odds`, `roll`, `advise` and `focus` share."""

import functools
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any

import typer

from enfilade import questions
from enfilade._common import rule_sets, scenarios, values
from enfilade._common.file_kinds import explained
from enfilade.cli import card_options, output, raw_sides
from enfilade.errors import Error
from enfilade.helldorado.stats import DASH, FIGHTER_KEYS, ROLES, read_keys
from enfilade.legion.scenario import names_units

Subject = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE | ATTACKER DEFENDER",
        help='A scenario file, or two profiles, units or dice: "Stormtroopers + DLT-19", "3 red 2 black".',
    ),
]
Play = Annotated[str, typer.Option(help="best, or quick for table habits.")]
AtLeast = Annotated[
    int | None, typer.Option(help="Play for the chance of this many wounds, not for the mean.")
]


def _option(meaning: str, *names: str) -> Any:
    return typer.Option(*names, help=meaning, rich_help_panel="The attack")


@dataclass
class Settings:
    """Each option overrides the file or the cards."""

    range: Annotated[str | None, _option("The range band, or melee.")] = None
    melee: Annotated[bool | None, _option("A melee attack.", "--melee")] = None
    weapons: Annotated[
        list[str] | None, _option("Use this weapon, not the best ones. May repeat.", "--weapon")
    ] = None
    shot: Annotated[bool | None, _option("Hell Dorado: a shot, not a melee.", "--shot")] = None
    moved: Annotated[bool | None, _option("The attacker has moved.", "--moved")] = None
    aim: Annotated[int | None, _option("The attacker's aim tokens.")] = None
    surge_tokens: Annotated[int | None, _option("The attacker's surge tokens.")] = None
    cover: Annotated[str | None, _option("Cover from terrain: none, light or heavy.")] = None
    dodge: Annotated[int | None, _option("The defender's dodge tokens.")] = None
    defender_surge_tokens: Annotated[int | None, _option("The defender's surge tokens.")] = None
    shields: Annotated[int | None, _option("The defender's active shields.")] = None
    suppression: Annotated[int | None, _option("Suppression tokens on the defender.")] = None
    observation: Annotated[int | None, _option("Observation tokens on the defender.")] = None
    wounds_taken: Annotated[int | None, _option("Wounds that the defender already has.")] = None
    backup: Annotated[bool | None, _option("The defender has Backup.", "--backup")] = None
    guardian: Annotated[str | None, _option("A unit that guards the defender.")] = None
    rules: Annotated[
        str | None,
        _option("legion-2026 (the default), legion-2018, legion-preview, helldorado-1635 or its rule file."),
    ] = None
    changes: Annotated[
        list[str] | None, _option("Set any key, as in attacker.keywords.pierce=1. May repeat.", "--set")
    ] = None
    strict: Annotated[bool, _option("Refuse anything that is not modelled.", "--strict")] = False
    cards: card_options.Cards = None

    def load(self, subject: list[str]) -> Any:
        """The attack or exchange of a file, or of two sides."""
        if len(subject) == 2:
            return self._load_sides(subject)
        if len(subject) != 1:
            raise Error("give one scenario file, or an attacker and a defender with each name in quotes")
        try:
            return self._load(self.read_file(subject[0]))
        except Error as error:
            raise explained(error, subject[0], "attack") from None

    def read_file(self, path: str) -> dict[str, Any]:
        return scenarios.read_file(path, has_rules="rules" in self.overrides())

    def _load_sides(self, texts: list[str]) -> Any:
        """Each side is dice and keywords if it reads as that, and otherwise a name."""
        data: dict[str, Any] = {}
        refusals = {}
        for side, text in zip(ROLES, texts, strict=True):
            data[side] = {"unit": text}
            try:
                if raw_sides.looks_raw(text):
                    data[side] = raw_sides.read(text, side)
            except Error as error:
                refusals[side] = error
        if all("unit" in data[side] for side in ROLES) and card_options.means_fighters(texts, self.cards):
            data["rules"] = rule_sets.HELL_DORADO[0]
        try:
            return self._load(data)
        except Error as error:
            refusal = refusals.get(error.field or "")
            # "Black Sun Vigo" is a name that the cards lack, and "red armr 2" is a slip among dice.
            if refusal and (
                refusal.suggestions
                or refusal.field != error.field
                or re.search(r"\b\d", data[str(error.field)]["unit"])
            ):
                raise refusal from None
            raise

    def overrides(self) -> dict[str, Any]:
        """The part of a scenario that the options give."""
        options = {name: value for name, value in vars(self).items() if value is not None}
        for name in ("changes", "strict", "cards", "rules", "shot"):
            options.pop(name, None)
        scenario: dict[str, Any] = {}
        if options:
            from enfilade.legion.pools.options import scenario_of

            scenario = {key: value for key, value in scenario_of(options).items() if key != "rules"}
        scenario |= {"shot": True} if self.shot else {}
        for change in [*([f"rules={self.rules}"] if self.rules else []), *(self.changes or [])]:
            path, equals, value = change.partition("=")
            if not equals or path.count(".") > 3:
                raise Error(f"{change!r} is not of the form attacker.aim=1", "--set")
            nested: Any = value
            for key in reversed(path.split(".")):
                nested = {key: nested}
            scenario = values.merged(scenario, nested)
        return scenario

    def _load(self, data: dict[str, Any]) -> Any:
        changes = self.overrides()
        if "range" in changes or "melee" in changes:  # either one overrides both
            data = {key: value for key, value in data.items() if key not in ("range", "melee")}
        if self.rules and self.rules.lower().endswith((".toml", ".json")):
            from enfilade.helldorado.rules import EXCHANGE_SWITCHES, read_rules

            house = read_rules(self.rules)
            data = data | {"switches": house.only(EXCHANGE_SWITCHES), "effects": house.effects}
            changes["rules"] = rule_sets.HELL_DORADO[0]
        rules = rule_sets.read(changes.get("rules", data.get("rules", rule_sets.DEFAULT)))
        if rules in rule_sets.HELL_DORADO:
            scenario = values.merged(_respelled(data), _respelled(changes))
            exchange = questions.load(scenario, cards=card_options.files_in(self.cards), strict=self.strict)
            if exchange.shot and exchange.to_dict()["attacker"]["tir"] == DASH:
                output.note(f"{exchange.names[0]} has no TIR, and so cannot hit with a shot.")
            return exchange
        if self.shot:
            raise Error("is for Hell Dorado: a Legion attack is ranged unless it is --melee", "--shot")
        scenario = values.merged(data, changes)
        cards = card_options.chosen(self.cards, rules) if names_units(values.table(scenario, "")) else None
        attack = questions.load(scenario, cards=cards, strict=self.strict)
        defender = values.table(values.table(scenario, "").get("defender", {}), "defender")
        if defender.keys().isdisjoint(("unit", "defense", "defence")):
            output.note("No defense dice are rolled, since the defender has no unit and no `defense`.")
        return attack


def _respelled(exchange: dict[str, Any]) -> dict[str, Any]:
    """The fighters' keys in one spelling, so that `--set attacker.def=3` replaces `defense`."""
    roles = (role for role in ROLES if role in exchange)
    return exchange | {role: read_keys(exchange[role], (*FIGHTER_KEYS, "unit"), role) for role in roles}


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command every option of Settings in place of its `settings` parameter."""

    @functools.wraps(command)
    def run(**given: Any) -> None:
        settings = Settings(**{field.name: given.pop(field.name) for field in fields(Settings)})
        command(settings=settings, **given)

    parameters = [
        *inspect.signature(command).parameters.values(),
        *inspect.signature(Settings).parameters.values(),
    ]
    listed = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in parameters if p.name != "settings"]
    vars(run)["__signature__"] = inspect.Signature(listed)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
    return run
