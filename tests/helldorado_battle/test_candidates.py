"""The menu offers the points that the manual lists, wherever the reference finds them legal."""

import pytest

from enfilade._common.terrain import INCH
from enfilade.play import Action, Dice
from enfilade.reference.common import table
from enfilade.reference.helldorado.battle.activation import NAMING_A_POINT, PACES
from enfilade.reference.helldorado.battle.stats import stats
from enfilade.reference.lockstep import Pair
from tests.helldorado_battle.brawls import brawl

ANGLES = (0, 45, -45, 90, -90, 135, -135, 180)


def alternatives(position, mover):
    """Lists of actions: the first legal one of each belongs on the menu."""

    def action(kind, to, target=0):
        return Action(kind, mover.number, target, 0, *to)

    def around(centre, facing, guest):
        return [table.ahead(centre.at, facing + angle, centre.radius + guest.radius + 3) for angle in ANGLES]

    enemies = position.enemies(mover)
    nearest = min(enemies, key=lambda enemy: table.gap(mover.base, enemy.base), default=None)
    onward = table.bearing(mover.at, nearest.at) if nearest else 0
    for kind in ("walk", "run", "disengage"):
        full = PACES[kind] * stats(position, mover).dpt * INCH - 2
        for facing in (*range(0, 360, 45), onward):
            yield [
                action(kind, table.ahead(mover.at, facing, length))
                for length in (full, full // 2)
                if full > 0
            ]
    for enemy in enemies:
        points = around(enemy, table.bearing(enemy.at, mover.at), mover)
        yield [action(kind, to, enemy.number) for kind in ("assault", "charge") for to in points]
    for lemure in position.figures:
        if lemure.summoner == mover.number:
            yield [action("summon", to, lemure.number) for to in around(mover, onward, lemure)]


@pytest.mark.parametrize("seed", range(12))
def test_candidate_moves(seed):
    pair, dice = Pair(brawl(seed)), Dice(seed)
    while not pair.state.finished:
        played = dice.choose(pair.state, "random")
        pair.apply(played)
        if played.kind == "activate":
            position = pair.twin_state.position
            expected = set()
            for actions in alternatives(position, position.figures[played.unit]):
                expected.update([action for action in actions if not pair.refusal(action)][:1])
            assert {
                action for action in pair.state.legal_actions() if action.kind in NAMING_A_POINT
            } == expected
