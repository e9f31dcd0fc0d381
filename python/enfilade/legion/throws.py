"""One attack with real dice, told step by step."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any

from enfilade._common import values
from enfilade._common.words import counted
from enfilade._core import legion_attack as _core
from enfilade.legion.dice_text import read_faces

if TYPE_CHECKING:
    from enfilade.legion.scenario import Attack

_THROWS = {
    "attack_roll": "Attack roll",
    "cover_roll": "Cover roll",
    "guardian_roll": "Guardian's roll",
    "defense_roll": "Defense roll",
    "damage_roll": "Damage roll",
}
_STEPS = {
    "attack_roll": "The pool",
    "convert": "After surges",
    "improve": "After Marksman or Jar'Kai",
    "snipe": "After Sniper Team",
    "cover_roll": "After cover",
    "dodge": "After dodges",
    "modify": "After Ram, Impact or Primitive",
    "armor": "After Armor",
    "backup": "After Backup",
    "shields": "After shields",
    "guard": "After Guardian",
    "defense_roll": "The defense",
    "block": "After surge tokens",
    "pierce": "After Pierce",
}


@dataclass(frozen=True)
class AttackThrow:
    """One attack. `faces` are its dice in order, and `steps` tell it in words."""

    attack: Attack = field(repr=False)
    seed: int | None
    index: int
    wounds: int
    minis_lost: int | None
    suppression: int
    wounds_back: int
    guardian_wounds: int
    dodges_left: int
    vehicle_damage: str | None
    faces: tuple[str, ...] = field(repr=False)
    steps: list[str] = field(repr=False)
    _goal: tuple[bool, int] = field(repr=False)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.attack.unmodelled

    @property
    def provenance(self) -> dict[str, object]:
        return self.attack._provenance(*self._goal, seed=self.seed, start=self.index)

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in _core.RESULTS},
            "faces": list(self.faces),
            "steps": list(self.steps),
            **self.attack._report(self.provenance),
        }


def throw(
    attack: Attack, seed: int | None, index: int, faces: object, goal: tuple[bool, int], timeout: float | None
) -> AttackThrow:
    """Attack number `index` of a seed, or the one that scripted faces give."""
    if faces is None:
        seed = values.seed(seed)
        numbers, moments = attack._question.throw_seeded(seed, index, *goal, timeout)
    else:
        seed = None
        script = [_core.FACES.index(face) for _, face in read_faces(faces)]
        numbers, moments = attack._question.throw_scripted(script, *goal, timeout)

    results: dict[str, Any] = dict(zip(_core.RESULTS, numbers, strict=True))
    results["vehicle_damage"] = _core.DAMAGE[results["vehicle_damage"]]
    results = {name: result if attack._has(name) else None for name, result in results.items()}
    steps, shown = [], ""
    for step, reroll, dice, tally in moments:
        if dice:
            what = _THROWS[step] if reroll == "none" else f"Reroll with {reroll.replace('_', ' ')}"
            steps.append(f"{what}: {_dice_text(dice)}")
        elif step == "lethal" and tally["pierce_gained"]:
            steps.append(f"The pool has gained Pierce {tally['pierce_gained']}")
        elif step in _STEPS and (showing := _tally_text(step, tally)) != shown:
            steps.append(f"{_STEPS[step]}: {showing}")
            shown = showing
    told = [
        f"{name.replace('_', ' ')} {result}"
        for name, result in results.items()
        if result not in (0, None, "none")
    ]
    steps.append(f"Result: {', '.join(told) if results['wounds'] else ', '.join(['no wounds', *told])}")
    thrown = tuple(face for _, _, dice, _ in moments for _, face in dice)
    return AttackThrow(attack, seed, index, faces=thrown, steps=steps, _goal=goal, **results)


def _dice_text(dice: list[tuple[str, str]]) -> str:
    by_colour = groupby(dice, key=lambda die: die[0])
    return "; ".join(f"{colour} {' '.join(face for _, face in group)}" for colour, group in by_colour)


def _tally_text(step: str, tally: dict[str, int]) -> str:
    if tally["sniped"]:
        return "1 wound in place of the pool"
    if _core.STEPS.index(step) >= _core.STEPS.index("defense_roll"):
        return (
            f"{counted(tally['blocks'], 'block')} against {counted(tally['crits'] + tally['hits'], 'result')}"
        )
    faces = ("crit", "hit", "surge", "blank")
    return ", ".join(counted(tally[f"{face}s"], face) for face in faces if tally[f"{face}s"]) or "nothing"
