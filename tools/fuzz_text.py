"""The parsers of text that `tools.fuzz` feeds: lists, names and dice."""

import ast
import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import enfilade
from enfilade._common import files
from enfilade.cards import notation
from enfilade.helldorado import abilities, stats

ROOT = Path(__file__).parents[1]
ODD_TEXT = [
    *"\n\t\0\x1b\x7f\x85\xa0\xb2\xbd\xdf\u0130\u0301\u0663\u200b\u2022\u2028\u2460\ufb01\ufeff\U0001f3b2()[]{}+-,:;|/=x",
    *["0", "-1", "99", "256", "1e999", "NaN", "null", "true", "\\ud800", "9" * 20, "9" * 400, "9" * 4400],
]


def strings_in(*patterns: str) -> Iterator[str]:
    """The string literals of some of the project's files: tests hold examples, and parsers their words."""
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value:
                yield node.value


def answers(call: Callable[..., Any], *arguments: Any, **options: Any) -> bool:
    """Whether a call gives an answer and not a refusal. Either must be fit to print."""
    try:
        result = call(*arguments, **options)
    except enfilade.Error as error:
        str(error).encode()
        return False
    repr(result).encode()
    if hasattr(result, "to_dict"):
        json.dumps(result.to_dict(), allow_nan=False)
    return True


class Text:
    """A parser of text. Inputs are files' bytes, and change by words, lines and spans."""

    is_text = True

    def __init__(self, seeds: list[str], words: list[str]) -> None:
        self.seeds = [seed.encode(errors="replace") for seed in dict.fromkeys(seeds)]
        self.words = [word.encode(errors="replace") for word in dict.fromkeys(words) if len(word) < 50]

    def mutate(self, data: bytes, rng: random.Random) -> bytes:
        mark = rng.choice([b" ", b"\n", b'"', b""])
        parts = data.split(mark) if mark else [data[n : n + 1] for n in range(len(data))]
        start = rng.randint(0, len(parts))
        end = start + rng.choice([0, 0, 1, 1, 2, 5, len(parts)])
        other = rng.choice(self.seeds)
        parts[start:end] = rng.choice(
            [
                [],
                [rng.choice(self.words)],
                [rng.choice(self.words)],
                [rng.choice(ODD_TEXT).encode()],
                [rng.choice(other.split(mark or b"\n"))],
                parts[start:end][:5] * rng.choice([2, 2, 3, 30, 500]),
            ]
        )
        return mark.join(parts)

    def accepts(self, data: bytes) -> bool:
        try:
            text = files.decode(data, "input")
        except enfilade.Error:
            return False
        return self.read(text)

    def read(self, text: str) -> bool:
        raise NotImplementedError


def card_names() -> list[str]:
    return [
        card.full_name
        for rules in ("legion-2018", "legion-2026")
        for card in enfilade.cards.builtin(rules).cards
    ]


class Lists(Text):
    """Pasted lists, builders' exports and companies, read and checked."""

    def __init__(self) -> None:
        seeds = [
            path.read_text("utf-8")
            for folder in ("lists", "companies")
            for path in (ROOT / "examples" / folder).iterdir()
        ]
        seeds += [text for text in strings_in("tests/lists/*.py") if text.count("\n") > 1]
        unit = {"name": "Stormtroopers", "count": 2, "upgrades": ["DLT-19 Stormtrooper"], "loadout": []}
        export = {"listname": "A", "points": 120, "armyFaction": "empire", "battleForce": "Blizzard Force"}
        seeds.append(
            json.dumps(
                export | {"commandCards": ["Push"], "units": [unit], "battlefieldDeck": {"objective": []}}
            )
        )
        seeds.append("https://legionhq2.com/list/empire/1000:bf:1at000,2ayej000,1jg0+1ji,bj")
        super().__init__(
            seeds, [*card_names(), *strings_in("python/enfilade/legion/lists/*.py", "tests/lists/*.py")]
        )

    def read(self, text: str) -> bool:
        # Text of one line would be taken for a path.
        return answers(enfilade.check, text + "\n", rules="legion-2018" if len(text) % 4 == 0 else None)


class Names(Text):
    """Names of units, upgrades and weapons, and of keywords and abilities as cards print them."""

    def __init__(self) -> None:
        seeds = ["Stormtroopers + DLT-19", "AT-RT (Rebel) + rotary", "Vader, Dark Lord + Saber Throw", "E-11"]
        seeds += ["Weak Point 1: Rear, Sides", "Immune: Pierce; Impact 2", "Master at Arms 1, Prestige (2)"]
        sources = strings_in("python/enfilade/cards/glossary.py", "python/enfilade/helldorado/abilities.py")
        super().__init__(seeds + card_names()[::8], [*card_names(), *sources])
        attack = enfilade.legion.attack
        self.readers: list[Callable[[str], Any]] = [
            enfilade.cards.builtin().field,
            enfilade.cards.builtin("legion-2018").field,
            enfilade.cards.show,
            enfilade.cards.search,
            lambda name: attack(name, "Rebel Troopers"),
            lambda name: attack("AT-ST", name),
            lambda name: attack("Stormtroopers + DLT-19", "AT-RT", weapons=name),
            lambda name: enfilade.helldorado.load_profiles().find(name, "name"),
            partial(notation.keywords, field="keywords"),
            partial(abilities.read_abilities, field="abilities"),
        ]

    def read(self, text: str) -> bool:
        return answers(self.readers[len(text) % len(self.readers)], text)


class Dice(Text):
    """Pools, faces, ranges, damage tables and curses."""

    def __init__(self) -> None:
        seeds = [
            "2 red, 3 black",
            "2r 3b",
            "rrbbb",
            "red: hit, black: 2 blanks",
            "hit crit surge block blank",
        ]
        seeds += ["hit hit crit 3 blocks", "melee-2", "4+", "2/3/5/7/9", "2/3", "1 2 3 4 5 6 6 5 4 3 2"]
        super().__init__(
            seeds, [*strings_in("python/enfilade/legion/dice_text.py"), "red", "black", "white", *"123456"]
        )
        attack = enfilade.load({"attacker": {"dice": "r2b", "aim": 1}, "defender": {"defense": "red"}})
        exchange = enfilade.load(ROOT / "examples" / "helldorado-exchange.toml")
        self.readers: list[Callable[[str], Any]] = [
            lambda text: enfilade.load({"attacker": {"dice": text}}),
            lambda text: enfilade.advise(attack, text),
            lambda text: enfilade.throw(attack, faces=text, play="quick"),
            lambda text: enfilade.throw(exchange, faces=text),
            *(
                partial(read, field="dice")
                for read in (notation.dice, notation.reach, stats.damage, stats.curse)
            ),
        ]

    def read(self, text: str) -> bool:
        return sum(answers(read, text) for read in self.readers) > 0
