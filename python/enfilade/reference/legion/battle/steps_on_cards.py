"""The steps of abilities that act on upgrades and command cards."""

from __future__ import annotations

from collections.abc import Iterable

from enfilade._common.values import fold
from enfilade.play.actions import Action
from enfilade.reference.legion import cards
from enfilade.reference.legion.abilities import Step
from enfilade.reference.legion.battle.catalogue import CommandCard
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.questions import Flow, choose
from enfilade.reference.legion.battle.world import Unit, World

VERBS = (
    *("ready", "flip card", "expend card", "discard upgrade", "cancel card", "return card"),
    *("return card named", "return card of", "keep in play", "discard card", "play first", "swap in"),
    *("reselect", "lock pips"),
)
DISCARDABLE = ("heavy_weapon", "gear", "armament")


def take(scene: Scene, step: Step, unit: Unit) -> Flow[None]:
    world, card = scene.world, scene.power.option
    match step.verb:
        case "ready" if step.words:
            slots = {number: unit.printed.cards[number].slot for number in unit.resting}
            wanted = (n for n, slot in slots.items() if step.words[0] in ("any", slot, _unless_force(slot)))
            world.ready(unit, (yield from _pick(scene, unit, wanted)))
        case "ready":
            world.ready(scene.unit, [card] if card in scene.unit.resting else [])
        case "flip card":
            scene.unit.flipped ^= {card}
            world.tell("flip", scene.unit, 0, card)
        case "expend card":
            world.exhaust(scene.unit, card, "expend")
        case "discard upgrade":
            for number in (yield from _pick(scene, unit, _discardable(unit))):
                unit.discarded.add(number)
                world.tell("discard", unit, 0, number)
        case "cancel card":
            scene.moment.cancelled = True
        case "return card named" | "return card of":
            for number in (yield from _pick(scene, scene.unit, _returnable(world, scene.power.side, step))):
                _return_card(world, scene.power.side, number)
        case _:
            _handle_command_card(scene, step.verb)


def _unless_force(slot: str) -> str:
    return "" if slot == "force" else "upgrade"


def _pick(scene: Scene, unit: Unit, numbers: Iterable[int]) -> Flow[list[int]]:
    """One of some cards, or none if there are none."""
    options = [Action("option", unit.number, option=number) for number in numbers]
    return [(yield from choose(scene.power.side, options)).option] if options else []


def _discardable(unit: Unit) -> list[int]:
    return [
        number
        for number, card in enumerate(unit.printed.cards)
        if card.upgrade and card.slot in DISCARDABLE and not card.upgrade.limit and unit.in_force(number)
    ]


def _returnable(world: World, side: int, step: Step) -> list[int]:
    def is_meant(card: CommandCard) -> bool:
        if step.verb == "return card named":
            return fold(card.name) == fold(step.words[0])
        return any(cards.is_called(world.units[one].printed.card, step.words[0]) for one in card.characters)

    held = world.sides[side].hand | world.sides[side].in_play
    return [number for number, card in enumerate(world.hands[side]) if number not in held and is_meant(card)]


def _return_card(world: World, side: int, card: int) -> None:
    if card not in world.sides[side].hand:
        world.sides[side].hand.add(card)
        world.tell("return_card", side, 0, card)


def _take_back(world: World, side: int) -> None:
    """The card that a side has chosen goes back to its hand."""
    player = world.sides[side]
    if player.card is not None:
        player.hand.add(player.card)
        player.in_play.discard(player.card)
        player.card = None


def _discard(world: World, side: int, card: int) -> None:
    player = world.sides[side]
    for pile in (player.hand, player.in_play, player.kept):
        pile.discard(card)
    world.tell("discard_card", side, 0, card)


def _handle_command_card(scene: Scene, verb: str) -> None:
    world, side, card = scene.world, scene.power.side, scene.power.option
    player, enemy = world.sides[side], world.sides[1 - side]
    match verb:
        case "return card":
            _return_card(world, side, card)
        case "keep in play":
            player.hand.discard(card)
            player.in_play.add(card)
            player.kept.add(card)
        case "discard card":
            _discard(world, side, card)
        case "play first":
            player.barred |= set(range(len(world.hands[side]))) - {card}
        case "lock pips":
            enemy.barred |= {n for n, one in enumerate(world.hands[1 - side]) if one.pips == scene.successes}
        case "swap in" if player.card is not None and card in player.hand:
            _take_back(world, side)
            world.reveal(side, card)
        case "reselect" if enemy.card is not None:
            _take_back(world, side)
            _discard(world, side, card)
            enemy.barred.add(enemy.card)
            _take_back(world, 1 - side)
            scene.moment.cancelled = True
