"""What abilities do in an attack by name, and what is said of those that do nothing."""

import pytest

import enfilade
from enfilade.cards import FieldedUnit, builtin, load
from enfilade.cards.model import Ability, Dice, Range, UpgradeCard, Weapon
from enfilade.legion import attack

TROOPERS, REBELS = "Stormtroopers", "Rebel Troopers"
PIERCE, AIM, DODGE = "attacker.keywords.pierce", "attacker.aim", "defender.dodge"
LUCKY_COIN = """
[[upgrades]]
name = "Lucky Coin"
slot = "gear"
points = 3
abilities = [
  { when = "activation start", do = "gain dodge 2" },
  { when = "form pool", do = "keyword Pierce 1", until = "attack" },
]
"""


def charmed(name, *abilities, **card):
    charm = UpgradeCard("charm", "Charm", "gear", 1, abilities=abilities, needs_no_slot=True, **card)
    return FieldedUnit(builtin().unit(name), (charm,))


def test_a_users_own_card_acts_and_is_named(tmp_path):
    (tmp_path / "house.toml").write_text(LUCKY_COIN)
    formed = attack("Stormtroopers + Lucky Coin", REBELS, cards=load(tmp_path / "house.toml"), strict=True)
    assert formed.values[PIERCE] == 1
    assert formed.pool == ("4 x E-11 Blaster Rifle (1 white)", "Lucky Coin: keyword Pierce 1")
    assert formed.notes == ("No bearing on one pool: Lucky Coin (activation start), Agile",)


@pytest.mark.parametrize(
    ("ability", "options", "pierce", "reason"),
    [
        (Ability("always", "keyword Pierce 1"), {}, 1, None),
        (Ability("activation start", "keyword Pierce 1; gain aim 1"), {}, 1, "Charm (gain aim 1)"),
        (Ability("free action", "keyword Pierce 1", cost="exhaust"), {}, 1, None),
        (Ability("free action", "keyword Pierce 1", cost="exhaust"), {"exhausted": True}, 0, "is exhausted"),
        (Ability("form pool", "keyword Pierce 1", condition="melee"), {"melee": True}, 1, None),
        (Ability("form pool", "keyword Pierce 1", condition="melee"), {}, 0, "does not hold"),
        (
            Ability("form pool", "keyword Pierce 1", condition="not contesting"),
            {},
            0,
            "only a battle can tell",
        ),
        (Ability("form pool", "keyword Pierce 1 per round"), {}, 0, "only a battle can tell"),
        (Ability("form pool", "keyword Pierce 1 per lost mini"), {"attacker_minis": 2}, 2, None),
        (Ability("form pool", "keyword Pierce 1", cost="spend surge 1"), {}, 0, "needs 1 surge"),
        (Ability("form pool", "keyword Pierce 1", cost="spend surge 1"), {"surge_tokens": 1}, 1, None),
        (Ability("form pool", "keyword Pierce 1", cost="spend aim 1"), {"aim": 1}, 0, "not worth using"),
        (Ability("form pool", "keyword Impact 1 | keyword Pierce 1"), {}, 1, None),
        (Ability("after attack", "keyword Pierce 1"), {}, 0, "one pool: Charm (after attack)"),
        (Ability("defend", "keyword Pierce 1"), {}, 0, "one pool: Charm (defend)"),
    ],
)
def test_an_attackers_ability_acts_or_says_why_not(ability, options, pierce, reason):
    formed = attack(charmed(TROOPERS, ability), REBELS, strict=True, **options)
    assert formed.values[PIERCE] == pierce
    assert formed.values["attacker.surge_tokens"] == 0
    assert reason in " ".join(formed.notes) if reason else "Charm" not in " ".join(formed.notes)


def test_an_ability_ends_with_its_mini():
    unit = charmed(TROOPERS, Ability("form pool", "keyword Pierce 1"), minis=1)
    assert attack(unit, REBELS, attacker_minis=2).values[PIERCE] == 1
    alone = attack(unit, REBELS, attacker_minis=1)
    assert alone.values[PIERCE] == 0
    assert "Not in effect: Charm (its mini is lost)" in alone.notes


def test_a_roll_is_unmodelled():
    unit = charmed(TROOPERS, Ability("form pool", "roll 1 red defense for block; gain aim 1 per success"))
    assert attack(unit, REBELS).unmodelled[0] == "Charm (roll 1 red defense for block)"
    with pytest.raises(enfilade.Error, match="are not modelled: Charm"):
        attack(unit, REBELS, strict=True)


def test_the_defender_and_the_guardian_choose_against_the_attacker():
    defender = charmed(REBELS, Ability("defend", "gain suppression 1 | gain dodge 2 | nothing"))
    formed = attack(TROOPERS, defender, melee=True)
    assert formed.values[DODGE] == 2
    assert formed.pool[-1] == "Charm: gain dodge 2, for the defender"

    lends = Ability("defend", "defender: gain dodge 1", on="allied")
    guardian = charmed(REBELS, Ability("always", "keyword Guardian 2"), lends)
    guarded = attack(TROOPERS, REBELS, guardian=guardian).values
    assert (guarded["guardian.keywords.guardian"], guarded[DODGE]) == (2, 1)


def test_a_weaker_weapon_is_fired_for_its_ability():
    dart = Weapon("Dart", Dice(), Range(1, 2))
    unit = charmed(TROOPERS, Ability("form pool", "add dice 2 red", condition="weapon used"), weapons=(dart,))
    assert attack(unit, REBELS).dice == {"red": 2, "black": 0, "white": 3}


def test_a_matchup_plays_the_same_abilities():
    ours = [charmed(TROOPERS, Ability("form pool", "keyword Impact 2 | keyword Pierce 1")), TROOPERS]
    theirs = [charmed(REBELS, Ability("defend", "nothing | gain dodge 1")), "AT-RT"]
    means = [[enfilade.odds(attack(one, other)).wounds.mean for other in theirs] for one in ours]
    assert enfilade.matchup(ours, theirs).mean_wounds.tolist() == [pytest.approx(row) for row in means]
    assert means[0][0] > means[1][0]
    assert means[0][1] > means[1][1]


def test_too_many_choices_are_refused():
    choices = Ability("form pool", "; ".join(["keyword Pierce 1 | keyword Impact 1"] * 8))
    with pytest.raises(enfilade.Error, match="more than 2000 ways"):
        attack(charmed(TROOPERS, choices, choices), REBELS)
