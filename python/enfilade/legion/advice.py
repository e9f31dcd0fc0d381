"""What to do with attack dice as they fell."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from enfilade._common.words import counted
from enfilade._core.legion_attack import COLOURS, FACES
from enfilade.errors import Error
from enfilade.legion.dice_text import pool_text, read_faces

if TYPE_CHECKING:
    from enfilade.legion.scenario import Attack

_ATTACK_FACES = FACES[:4]


@dataclass(frozen=True)
class AdviceOption:
    """One way to go on, and what it is worth under best play from there.

    `token` is "aim", "observation", or None to keep the roll. `reroll` counts dice by colour and face.
    `cost` and `chance_cost` are what it gives up beside the best. The chances are of `at_least` wounds.
    """

    token: str | None
    reroll: dict[str, dict[str, int]]
    mean: float
    cost: float
    chance: float | None
    chance_cost: float | None

    def __str__(self) -> str:
        if self.token is None:
            return "keep the roll"
        dice = [
            counted(n, f"{colour} {face}")
            for colour, faces in self.reroll.items()
            for face, n in faces.items()
        ]
        return f"{self.token}: reroll {', '.join(dice) or 'nothing'}"


@dataclass(frozen=True)
class Advice:
    """Every option, best first. `if_kept` is the rest of the step, should the roll be kept."""

    attack: Attack = field(repr=False)
    at_least: int | None
    options: list[AdviceOption] = field(repr=False)
    if_kept: list[str]

    @property
    def best(self) -> AdviceOption:
        return self.options[0]

    @property
    def next_best(self) -> AdviceOption | None:
        return self.options[1] if len(self.options) > 1 else None

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self.attack.unmodelled

    @property
    def provenance(self) -> dict[str, object]:
        return self.attack._provenance(False, self.at_least or 0)

    def to_dict(self) -> dict[str, Any]:
        options = [{"advice": str(option), **asdict(option)} for option in self.options]
        report = self.attack._report(self.provenance)
        return {"best": options[0], "options": options, "if_kept": list(self.if_kept), **report}

    def __repr__(self) -> str:
        return f"<Advice: {self.best}, for {self.best.mean:.6f} wounds on average>"


def advise(attack: Attack, faces: object, at_least: int, timeout: float | None) -> Advice:
    """The attack must hold the tokens that are still unspent."""
    roll = _read_roll(attack, faces)
    try:
        ranked, kept = attack._question.advise(roll, at_least, timeout)
    except Error as error:
        if error.field != "faces":
            raise
        given = pool_text(zip(COLOURS, map(sum, roll), strict=True))
        raise Error(f"these are {given}, but the pool is {pool_text(attack.dice.items())}", "faces") from None

    _, _, best_chance, best_mean = ranked[0]
    options = []
    for token, lifted, chance, mean in ranked:
        reroll = {
            colour: {face: n for face, n in zip(_ATTACK_FACES, counts, strict=True) if n}
            for colour, counts in zip(COLOURS, lifted, strict=True)
            if any(counts)
        }
        chances = (chance, max(best_chance - chance, 0.0)) if at_least else (None, None)
        options.append(
            AdviceOption(
                None if token == "none" else token, reroll, mean, round(best_mean - mean, 12) + 0.0, *chances
            )
        )

    critical, tokens, blanks, hits, snipe = kept
    steps = {
        f"turn {counted(critical, 'surge')} to crits with Critical": critical,
        f"spend {counted(tokens, 'surge token')}": tokens,
        f"improve {counted(blanks, 'blank')} to hits": blanks,
        f"improve {counted(hits, 'hit')} to crits": hits,
        "take Sniper Team's single wound": snipe,
    }
    return Advice(attack, at_least or None, options, [step for step, taken in steps.items() if taken])


def _read_roll(attack: Attack, faces: object) -> list[list[int]]:
    dice = read_faces(faces)
    if all(colour is None for colour, _ in dice):
        colours = [colour for colour, count in attack.dice.items() for _ in range(count)]
        if len(colours) != len(dice):
            raise Error(f"{len(dice)} are given, but the pool is {pool_text(attack.dice.items())}", "faces")
        dice = [(colour, face) for colour, (_, face) in zip(colours, dice, strict=True)]
    if any(colour is None for colour, _ in dice):
        raise Error("give the colour of every die, or of none", "faces")
    if any(face not in _ATTACK_FACES for _, face in dice):
        raise Error("an attack die has no block", "faces", _ATTACK_FACES)
    return [[min(dice.count((colour, face)), 255) for face in _ATTACK_FACES] for colour in COLOURS]
