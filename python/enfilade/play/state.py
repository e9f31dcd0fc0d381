"""The state of a game as plain data: its outcome, and the form in which it is saved."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade import _core
from enfilade._common import values
from enfilade._common.digests import check_digest, digest
from enfilade.errors import Error, quoted

if TYPE_CHECKING:
    from enfilade.play.battle import Battle, State

FORMAT = "enfilade-state"
VERSION = 1


class Outcome(NamedTuple):
    """How a game stands. `winner` is None in a draw and before the end; the last two go by unit."""

    winner: int | None
    score: tuple[int, ...]
    rounds: int
    activations: int
    damage: tuple[int, ...]
    survived: tuple[bool, ...]


def saved_form(battle: Battle, fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "version": VERSION,
        "fields_version": battle._facts["state_version"],
        "fields": fields,
        "fields_digest": digest(fields),
        **({"stages": list(battle._setup.stages)} if battle._setup.stages else {}),
    }


def saved_battle(saved: object) -> dict[str, Any]:
    """The battle in what `State.to_dict` gave."""
    if not isinstance(saved, Mapping) or not isinstance(name := saved.get("format"), str) or name != FORMAT:
        raise Error(f"must be what State.to_dict gives, not {quoted(saved)}", "saved")
    values.version(saved.get("version"), VERSION, "state")
    check_digest("battle", saved.get("battle"), saved.get("battle_digest"))
    return values.table(saved.get("battle"), "battle")


def from_fields(battle: Battle, fields: object, *, saved: bool = False) -> State:
    """A saved state may be older than some fields, which then keep their defaults."""
    try:
        return battle._state(_core.play.from_fields(battle._setup.engine, fields, saved))
    except Error as error:
        raise Error(error.cause, error.field or "fields") from None


def _unpickle(battle: Battle, saved: object) -> State:
    """Stored pickles name this function."""
    if not hasattr(battle, "_state") or not isinstance(saved, Mapping):
        raise Error("is damaged", "saved")
    values.version(saved.get("version"), VERSION, "state")
    state = from_fields(battle, _up_to_date(battle, saved), saved=True)
    check_digest("fields", saved["fields"], saved.get("fields_digest"))
    return state


def _up_to_date(battle: Battle, saved: Mapping[str, Any]) -> object:
    newest, stages = battle._facts["state_version"], saved.get("stages")
    version = values.whole(saved.get("fields_version"), "version", 0, 10**6)
    if not 1 <= version <= newest:
        values.version(version, newest, "position")
    is_current = version == newest and (not isinstance(stages, list) or stages == battle._setup.stages)
    if is_current or battle._setup.migrate is None:
        return saved.get("fields")
    check_digest("fields", saved.get("fields"), saved.get("fields_digest"))
    try:
        return battle._setup.migrate(copy.deepcopy(saved["fields"]), version, stages)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Error(f"are not those of a state in format {version}", "fields") from None
