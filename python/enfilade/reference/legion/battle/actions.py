"""A unit's actions: which it may take, what they cost and what they do; and standby reactions."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.legion.abilities import CARD_ACTIONS
from enfilade.reference.legion.battle import (
    advantages,
    declaring,
    mobility,
    moving,
    notes,
    playing,
    powers,
    resolving,
    routes,
    suppression,
)
from enfilade.reference.legion.battle.conditions import Scene
from enfilade.reference.legion.battle.measuring import near, sees
from enfilade.reference.legion.battle.missions import assets
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose_freely
from enfilade.reference.legion.battle.routes import Route
from enfilade.reference.legion.battle.world import Turn, Unit, World

TRAVELS = ("move", "reverse", "climb", "jump", "withdraw", "strafe")
MOVES = (*TRAVELS, "pivot")
USES = ("use", "use_command", "use_keyword")
REACTIONS = ("attack", "move", "reverse", "strafe", "pivot")
MOST_CARD_ACTIONS = 16
MOST_REACTIONS = 2  # under way at once


class Actions:
    """The actions open to the unit whose turn it is."""

    def __init__(self, world: World, turn: Turn) -> None:
        self.world, self.switches, self.turn, self.unit = world, world.switches, turn, turn.unit

    def candidates(self) -> list[Action]:
        unit = self.unit
        found = [Action(kind, unit.number) for kind in ("aim", "dodge", "recover", "standby")]
        for enemy in self.world.enemies(unit):
            found += [Action("attack", unit.number, enemy.number, long_shot) for long_shot in (0, 1)]
        for route in filter(None, map(self._route, TRAVELS)):
            found += route.candidates()
        return (
            found + routes.pivots(unit) + list(self._card_actions()) + assets.open_to(self.world, self.turn)
        )

    def _card_actions(self) -> dict[Action, Scene]:
        """Every use of an ability as an action, whether or not the unit has an action left for it."""
        found: dict[Action, Scene] = {}
        for when in CARD_ACTIONS:
            for scene in powers.in_play(self.world, self.unit.side, Moment(when)):
                if scene.unit is self.unit and self._has_a_use_left(scene) and powers.is_ready(scene):
                    found |= {powers.use_of(scene, target): scene for target in self._targets(scene)}
        return found

    def _has_a_use_left(self, scene: Scene) -> bool:
        ability, used = scene.power.ability, self.turn.card_actions
        twice = self.unit.has("actions_twice") or (
            ability.when == "free action" and self.unit.has("free_actions_twice")
        )
        left = ability.once_per == "activation" or used[scene.power.key] <= bool(twice)
        if not self.switches.cards_act_in_full and scene.power.option in self.turn.cards:
            return False
        return left and used.total() < MOST_CARD_ACTIONS

    def _targets(self, scene: Scene) -> list[int]:
        ability = scene.power.ability
        if not ability.names_its_target:
            return [0]
        units = scene.candidates(ability.passages[0])
        if ability.first_step.verb == "throw":
            reach = scene.count(ability.first_step.amount)
            units = [unit for unit in units if declaring.may_throw(self.world, self.turn, unit, reach)]
        return [unit.number for unit in units]

    def possible(self, action: Action) -> bool:
        """Whether the unit could take an action, cost aside."""
        world, turn, unit = self.world, self.turn, self.unit
        if action.kind in TRAVELS:
            route = self._route(action.kind)
            return route is not None and route.allows(action)
        if action.kind == "pivot":
            return mobility.has_a_move_left(turn) and moving.may_pivot(world, unit, action)
        if action.kind == "attack":
            return self._may_attack() and declaring.may_attack(world, turn, action)
        if action.kind in assets.ACTIONS:
            return action in assets.open_to(world, turn)
        if action.kind in USES:
            usable = action in self._card_actions()
            return usable and (self._counts_as(action) != "attack" or self._may_attack())
        if action != Action(action.kind, unit.number) or action.kind in turn.taken:
            return False
        return (
            self._may_stand_by() if action.kind == "standby" else action.kind in ("aim", "dodge", "recover")
        )

    def _counts_as(self, action: Action) -> str:
        """An action's kind, but `attack` for a card that throws a weapon."""
        scene = self._card_actions().get(action) if action.kind in USES else None
        throws = scene and scene.power.ability.first_step.verb == "throw"
        return "attack" if throws else action.kind

    def _may_attack(self) -> bool:
        return declaring.has_an_attack_left(self.world, self.turn)

    def _may_stand_by(self) -> bool:
        turn = self.turn
        return self.world.can_stand_by(self.unit) and not turn.attacks and "withdraw" not in turn.taken

    def _route(self, kind: str) -> Route | None:
        return routes.move_action(self.world, self.turn, kind)

    def cost(self, action: Action) -> int:
        turn, unit = self.turn, self.unit
        if action.kind == "withdraw" and self.switches.withdrawal_takes_all:
            return turn.actions
        if action.kind in MOVES and turn.free_move:
            return 0
        if action.kind in TRAVELS and unit.damage == "disabled":
            return 2
        if self._counts_as(action) == "attack" and turn.free_attack:
            melee = declaring.Declaration(self.world, turn).is_melee(self.world.units[action.target])
            only_turned = turn.taken[-1:] == ["pivot"] and self.switches.large_troopers_move_freely
            allows = ("relentless", ("" if only_turned else "charge") if melee else "steady")
            if any(keyword in turn.free_attack for keyword in allows):
                return 0
        free = action.kind in USES and self._card_actions()[action].power.ability.when == "free action"
        return 0 if free or assets.is_free(self.world, action) else 1

    def is_demanded(self, action: Action) -> bool:
        """Whether AI binds the unit, and lists this action."""
        kind = "move" if action.kind in MOVES else self._counts_as(action)
        return self.turn.programmed and bool(self.unit.has(f"ai_{kind}"))

    def allows(self, action: Action) -> bool:
        if not self.possible(action):
            return False
        kept_back = self.turn.programmed and not self.is_demanded(action)
        return self.cost(action) <= max(0, self.turn.actions - kept_back)

    def take(self, action: Action) -> Flow[None]:
        """Pay for an action and perform it."""
        turn, kind, cost = self.turn, self._counts_as(action), self.cost(action)
        turn.programmed &= not self.is_demanded(action)
        turn.free_move = False
        turn.free_attack = ()
        if action.kind in MOVES:
            turn.begin_move()
        yield from self.perform(action, cost)
        turn.taken.append(kind)

    def perform(self, action: Action, cost: int = 0) -> Flow[None]:
        world, turn, unit = self.world, self.turn, self.unit
        scene = self._card_actions()[action] if action.kind in USES else None
        route = self._route(action.kind) if action.kind in TRAVELS else None
        turn.actions = max(0, turn.actions - cost)
        turn.begun.append(action.kind)
        world.lose(unit, "standby")
        match action.kind:
            case "aim" | "dodge":
                world.gain(unit, action.kind)
            case "recover":
                yield from suppression.recover(world, unit)
            case "standby":
                world.gain(unit, "standby")
                world.gain(unit, "aim", unit.has("ready"), by="ready")
            case "attack":
                yield from resolving.attack(world, turn, action)
            case "claim" | "operate" | "remove_token":
                assets.perform(world, action)
            case _ if scene:
                turn.card_actions[scene.power.key] += 1
                if action.kind == "use":
                    turn.cards.add(action.option)
                named = scene.power.ability.names_its_target
                yield from playing.play(scene, world.units[action.target] if named else None)
            case "pivot":
                turn.pivoted = True
                turn.chosen_moves += 1
                moving.pivot(world, unit, action)
                if world.switches.standby_comes_first:
                    yield from react(world, unit)
            case _:
                assert route
                yield from moving.move(route, action, is_action=True)
        turn.begun.pop()


def take_actions(world: World, turn: Turn) -> Flow[None]:
    """Step 9 of an activation."""
    actions = Actions(world, turn)
    while turn.unit.alive:
        yield from notes.answer(world, advantages.catch_up)
        if not turn.unit.alive:
            return
        action = yield from choose_freely(
            turn.unit.side, actions.candidates, actions.allows, actions.is_demanded
        )
        if not action:
            return
        yield from actions.take(action)
        already_answered = world.switches.standby_comes_first and turn.taken[-1] in ("attack", *MOVES)
        if not already_answered:
            yield from react(world, turn.unit)
        if action.kind == "withdraw" and world.switches.withdrawal_takes_all:
            return
        kind = "move" if action.kind in MOVES else turn.taken[-1]
        if kind == "move":
            world.end_effects("move")
        yield from world.announce(Moment("after action", turn.unit, action=kind))


def react(world: World, trigger: Unit) -> Flow[None]:
    """Each enemy on standby may answer what a unit has just done."""
    if world.attacking or not world.round or world.reactions == MOST_REACTIONS:
        return
    world.reactions += 1
    for watcher in world.enemies(trigger):
        if not watcher.tokens["standby"] or watcher.may_not("standby") or world.turn_of(watcher):
            continue
        in_range = near(watcher, trigger, 3 if watcher.has("sentinel") else 2)
        if in_range and (not world.switches.standby_needs_sight or sees(world, watcher, trigger)):
            yield from _offer_reaction(world, watcher, trigger)
    world.reactions -= 1


def _offer_reaction(world: World, watcher: Unit, trigger: Unit) -> Flow[None]:
    actions = Actions(
        world, Turn(watcher, only_target=trigger if world.switches.standby_targets_trigger else None)
    )

    def allows(action: Action) -> bool:
        any_move = action.kind in MOVES and world.switches.standby_allows_any_move
        return (any_move or action.kind in REACTIONS) and actions.possible(action)

    if action := (yield from choose_freely(watcher.side, actions.candidates, allows)):
        yield from actions.perform(action)
