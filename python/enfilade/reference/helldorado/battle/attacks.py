"""Attacks on the table: who takes part, Vae Victis, the dice and the damage."""

from __future__ import annotations

from enfilade.reference.helldorado import exchange
from enfilade.reference.helldorado.battle import command, shooting
from enfilade.reference.helldorado.battle.position import Figure, Position
from enfilade.reference.helldorado.battle.questions import CHANCE, Asking, pick
from enfilade.reference.helldorado.battle.stats import abilities, stats
from enfilade.reference.helldorado.exchange import Exchange, Fighter, Outcome


def melee(
    position: Position, attacker: Figure, defender: Figure, *, charge: bool = False, one_sided: bool = False
) -> Asking[None]:
    blow = _in_melee(position, attacker, defender)._replace(charge=charge)
    answer = _in_melee(position, defender, attacker)
    if one_sided:
        answer = answer._replace(cbt=None)
    blow = blow._replace(vae_victis=(yield from _vae_victis(position, attacker)))
    if answer.cbt is not None and position.switches["vae_victis_defending"]:
        answer = answer._replace(vae_victis=(yield from _vae_victis(position, defender)))
    near = [*position.in_contact(attacker), *position.in_contact(defender)]
    bystanders = [figure for figure in near if figure not in (attacker, defender)]
    exposed = tuple(
        _fighter(position, figure)._replace(side="attacker" if figure.side == attacker.side else "defender")
        for figure in bystanders
    )
    fight = Exchange(blow, answer, position.switches, bystanders=exposed)
    yield from _resolve(position, fight, attacker, defender, bystanders)


def shot(position: Position, shooter: Figure, target: Figure) -> Asking[None]:
    blow = _fighter(position, shooter)
    if not position.switches["vae_victis_melee_only"]:
        blow = blow._replace(vae_victis=(yield from _vae_victis(position, shooter)))
    answer = _fighter(position, target)._replace(tir=None, cover=shooting.cover(position, shooter, target))
    yield from _resolve(position, Exchange(blow, answer, position.switches, shot=True), shooter, target, [])


def _fighter(position: Position, figure: Figure) -> Fighter:
    now = stats(position, figure)
    return Fighter(
        cbt=now.cbt,
        tir=now.tir,
        defense=now.defense,
        pr=now.pr,
        life_left=figure.life,
        wounded_at=figure.profile.wounded_at,
        damage=figure.profile.damage,
        shot_damage=figure.profile.shot_damage,
        cursed=figure.cursed,
        master_at_arms=figure.printed("master_at_arms"),
        circular_strike=bool(figure.printed("circular_strike")),
    )


def _in_melee(position: Position, figure: Figure, opponent: Figure) -> Fighter:
    supporters = [ally for ally in position.in_contact(opponent) if ally is not figure]
    return _fighter(position, figure)._replace(support=len(supporters))


def _vae_victis(position: Position, figure: Figure) -> Asking[int]:
    """The bonus that a figure's side buys for it."""
    switches, side = position.switches, figure.side
    led = any(friend.profile.rank == "officer" for friend in position.standing(side))
    cap = switches["vae_victis_cap"]
    if "bloodthirsty" in abilities(position, figure):
        cap = max(cap, switches["bloodthirsty_vae_victis_cap"])
    most = min(cap, position.companies[side].current.total // switches["vae_victis_cost"])
    if most == 0 or (switches["vae_victis_needs_officer"] and not led):
        return 0
    bonus = yield from pick(side, "vae_victis", range(most + 1), figure.number)
    if bonus:
        position.tell("vae_victis", figure.number, option=bonus)
    yield from command.spend(position, side, bonus * switches["vae_victis_cost"])
    return bonus


def _resolve(
    position: Position, fight: Exchange, attacker: Figure, defender: Figure, bystanders: list[Figure]
) -> Asking[None]:
    """Both fighters' results are known before either is applied, so both can fall."""
    pools = {attacker: exchange.pool(fight, fight.attacker), defender: exchange.pool(fight, fight.defender)}
    opponent = {attacker: defender, defender: attacker}
    rollers = [figure for figure in (attacker, defender) if pools[figure]]
    for roller in rollers:
        position.tell("pool", roller.number, opponent[roller].number, pools[roller])
    outcome = yield from _throw(position, fight, rollers)
    hits = {attacker: outcome.attacker_hits, defender: outcome.defender_hits}
    damage = {attacker: outcome.damage_to_defender, defender: outcome.damage_to_attacker}
    for roller in rollers:
        position.tell("hits", roller.number, option=hits[roller])
        harm(position, roller, opponent[roller], damage[roller])
        for bystander, swept in zip(bystanders, outcome.bystanders, strict=True):
            if bystander.side != roller.side:
                harm(position, roller, bystander, swept, "circular_strike")


def _throw(position: Position, fight: Exchange, rollers: list[Figure]) -> Asking[Outcome]:
    """Ask chance for each die that the exchange wants."""
    dice, still_to_roll = exchange.play(fight), iter(rollers)
    try:
        wanted = next(dice)
        while True:
            if wanted.throw == wanted.position == 0:  # the first die of a first roll
                roller = next(still_to_roll)
            face = yield from pick(CHANCE, "roll", wanted.die.sides)
            position.tell("die", roller.number, option=face, x=wanted.throw)
            wanted = dice.send(face)
    except StopIteration as finished:
        outcome: Outcome = finished.value
        return outcome


def harm(position: Position, striker: Figure, victim: Figure, damage: int, event: str = "damage") -> None:
    if damage > 0:
        position.tell(event, striker.number, victim.number, damage)
        striker.hurt(victim, damage)
