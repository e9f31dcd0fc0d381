"""Building a mission from two battle decks (rulebook, page 19), and Recon's draw."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from enfilade._common import limits, values
from enfilade.legion.missions import battle_cards

KINDS = ("objective", "secondary", "advantage")
MODIFICATIONS = ("objective", "secondary", "advantage", "enemy advantage", "blue", "pass")
_BLACK_DIE = ("crit", "hit", "hit", "hit", "surge", "blank", "blank", "blank")
_PLAYERS = ("The first player", "The second player")


class Deck(NamedTuple):
    """As much of an army list as building a mission needs."""

    battle_cards: Sequence[str]
    faction: str = ""


class Dashboard(NamedTuple):
    """The mission so far, as a player who must choose sees it. `deck` is that player's own, by kind."""

    player: int
    blue: int
    objective: str | None
    secondary: str | None
    advantages: tuple[str | None, str | None]
    deck: dict[str, tuple[str, ...]]


class BuiltMission(NamedTuple):
    """A mission. `advantages` and `blue` go by the order of the decks, and `steps` tell how it came about."""

    objective: str
    secondary: str
    advantages: tuple[str, str]
    blue: int
    steps: tuple[str, ...]


Chooser = Callable[[Dashboard, Sequence[str]], str]


def prefer_own_cards(board: Dashboard, options: Sequence[str]) -> str:
    """Replaces an objective, then a secondary, that the player did not bring. Otherwise it takes blue."""
    wanted = {
        "objective": board.objective not in board.deck["objective"],
        "secondary": board.secondary not in board.deck["secondary"],
        "blue": board.blue != board.player,
    }
    return next((option for option in options if wanted.get(option)), "pass")


def build(
    first: Any = (),
    second: Any = (),
    *,
    seed: int | None = None,
    format: str = "standard",
    choose: Chooser = prefer_own_cards,
) -> BuiltMission:
    """Build a mission as two players do. The same decks and seed give the same mission.

    A deck is an army list, or the names of its battle cards. A player who has no card of a kind draws from
    all that their faction may take. `choose` is given the dashboard and the options, and returns one. Recon
    has one fixed deck and no choices.
    """
    format_, chance = battle_cards.read_format(format), random.Random(values.seed(seed))
    if format_ == "recon":
        return _draw_for_recon(chance)
    return _Builder([_deck(first, "first"), _deck(second, "second")], chance, choose).build()


def _pick(chance: random.Random, items: Sequence[str]) -> str:
    return items[int(chance.random() * len(items))]  # only random() is the same in every Python


def _draw_for_recon(chance: random.Random) -> BuiltMission:
    blue = int(chance.random() >= 0.5)
    objective = _pick(chance, battle_cards.objectives("recon"))
    secondary = _pick(chance, battle_cards.secondaries("recon"))
    blues = _pick(chance, battle_cards.advantages("recon"))
    reds = _pick(chance, [name for name in battle_cards.advantages("recon") if name != blues])
    steps = (
        f"{_PLAYERS[blue]} is blue.",
        f"The cards drawn are {objective}, {secondary}, {blues} and {reds}.",
    )
    return BuiltMission(objective, secondary, (reds, blues) if blue else (blues, reds), blue, steps)


def read_deck(names: object, field: str) -> list[str]:
    """The cards of a deck that someone has typed, as we spell them."""
    known = (*battle_cards.objectives(), *battle_cards.secondaries(), *battle_cards.advantages())
    return [values.word(name, where, known) for where, name in values.entries(names, field, limits.CARD_LIST)]


def _deck(given: Any, field: str) -> dict[str, tuple[str, ...]]:
    # A list may hold first-edition battle cards, which are passed over.
    deck = given if hasattr(given, "battle_cards") else Deck(read_deck(given, field))
    pools = battle_cards.objectives(), battle_cards.secondaries(), battle_cards.advantages()
    spare = *pools[:2], battle_cards.advantages(faction=deck.faction)
    held = set(map(values.fold, deck.battle_cards))
    return {
        kind: tuple(name for name in pool if values.fold(name) in held) or fallback
        for kind, pool, fallback in zip(KINDS, pools, spare, strict=True)
    }


class _Builder:
    def __init__(
        self, decks: list[dict[str, tuple[str, ...]]], chance: random.Random, choose: Chooser
    ) -> None:
        self.decks, self.chance, self.choose = decks, chance, choose
        self.undrawn = [{kind: list(cards) for kind, cards in deck.items()} for deck in decks]
        self.shown: dict[str, str] = {}
        self.advantages: dict[int, str] = {}
        self.steps: list[str] = []
        self.blue = self._roll_off()

    def build(self) -> BuiltMission:
        starter, other = self.blue, 1 - self.blue
        self.steps.append(f"{_PLAYERS[starter]} wins the roll and is blue.")
        kind = self._ask(starter, KINDS[:2])
        self._reveal(starter, kind)
        self._reveal(other, "secondary" if kind == "objective" else "objective")
        for player in (starter, other):
            self._reveal(player, "advantage")
        for player in (starter, other) * 2:
            self._modify(player, self._ask(player, MODIFICATIONS))
        advantages = self.advantages[0], self.advantages[1]
        return BuiltMission(
            self.shown["objective"], self.shown["secondary"], advantages, self.blue, tuple(self.steps)
        )

    def _roll_off(self) -> int:
        while True:
            rolls = [[_pick(self.chance, _BLACK_DIE) for _ in range(4)] for _ in self.decks]
            first, second = ([roll.count(face) for face in ("crit", "hit", "surge")] for roll in rolls)
            if first != second:
                return int(second > first)

    def _ask(self, player: int, options: Sequence[str]) -> str:
        advantages = self.advantages.get(0), self.advantages.get(1)
        board = Dashboard(
            player,
            self.blue,
            self.shown.get("objective"),
            self.shown.get("secondary"),
            advantages,
            self.decks[player],
        )
        return values.word(self.choose(board, options), "choose", options)

    def _modify(self, player: int, change: str) -> None:
        if change == "pass":
            self.steps.append(f"{_PLAYERS[player]} passes.")
        elif change == "blue":
            self.blue = player
            self.steps.append(f"{_PLAYERS[player]} becomes blue.")
        elif change == "enemy advantage":
            self.steps.append(f"{_PLAYERS[player]} has the other's advantage replaced.")
            self._reveal(1 - player, "advantage")
        else:
            self._reveal(player, change)

    def _reveal(self, player: int, kind: str) -> None:
        pile = self.undrawn[player][kind]
        if not pile:  # the discards, with the card that is being replaced, make a new deck
            pile += self.decks[player][kind]
        card = _pick(self.chance, pile)
        pile.remove(card)
        if kind == "advantage":
            self.advantages[player] = card
        else:
            self.shown[kind] = card
        self.steps.append(f"{_PLAYERS[player]} reveals the {kind} {card}.")
