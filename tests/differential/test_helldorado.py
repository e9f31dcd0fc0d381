"""The core's exchanges and duels against the reference's, and the reference against known figures."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import enfilade
from enfilade import reference
from enfilade.reference.common.tree import drive
from enfilade.reference.helldorado import exchange as exchanges
from tests.differential.agreement import assert_agree, examples

RULES = "helldorado-1635"
SEEDS = st.integers(0, 2**64 - 1)
SWITCHES = enfilade.load({"rules": RULES, "attacker": {"cbt": 0}, "defender": {}}).to_dict()["switches"]
CASES = json.loads((Path(__file__).parents[1] / "helldorado" / "exchanges.json").read_text())
ABILITIES = ["circular_strike", "enlightened", "fanatic", "teleportation"]


def some_of(random, keys):
    """About half of the keys, each with one of its values."""
    return {key: random.choice(options) for key, options in keys.items() if random.randrange(2)}


def fighter(random, lives):
    life = random.choice(lives)
    abilities = {"master_at_arms": [1, 2, 5], "bloodthirsty": [1]} | dict.fromkeys(ABILITIES, (True,))
    return {
        "cbt": random.choice(["-", 0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 13]),
        "tir": random.choice(["-", 0, 1, 3, 5, 6, 10, 12]),
        "defense": random.choice([1, 2, 3, 3, 4, 4, 5, 6, 7]),
        "damage": [random.randint(0, 3 + 2 * hits) for hits in range(5)],
        "abilities": some_of(random, abilities),
        **(
            {"life": life, **some_of(random, {"wounds_taken": [life // 2], "wounded_at": [1, 2, 4]})}
            if life
            else {}
        ),
        **some_of(
            random,
            {
                "pr": [1, 2, 3, 12],
                "shot_damage": [[1, 1, 4, 4, 8]],
                "vae_victis": [1, 1, 2, 2, 3],
                "cursed": [1, 2, 6, "1/1", "3/2"],
                "support": [1, 2, 3],
                "charge": [True],
                "modifier": [-3, -1, 2],
                "cover": [1, 2, 4],
            },
        ),
    }


def melee(random, lives):
    changes = {stat: [-2, -1, 1] for stat in ("cbt", "tir", "defense", "pr")}
    switches = {
        name: [not default] if isinstance(default, bool) else [1, 3] for name, default in SWITCHES.items()
    }
    return {
        "rules": RULES,
        "attacker": fighter(random, lives),
        "defender": fighter(random, lives),
        "switches": some_of(random, switches),
        "effects": {name: some_of(random, changes) for name in ("fanatic", "teleportation")},
    }


def accepted(scenario):
    """False where a Vae Victis is above its cap."""
    try:
        enfilade.load(scenario)
    except enfilade.Error as refusal:
        if not refusal.field.endswith("vae_victis"):
            raise
        return False
    return True


@st.composite
def scenarios(draw):
    random = draw(st.randoms(use_true_random=True))
    bystander = {"pr": [1, 2], "life": [1, 3], "side": ["attacker"], "abilities": [{"enlightened": True}]}
    scenario = melee(random, [None, 1, 4, 9]) | {
        "shot": random.randrange(3) == 0,
        "bystanders": [some_of(random, bystander) for _ in range(random.randrange(4))],
    }
    assume(accepted(scenario))
    return scenario


@st.composite
def duels(draw):
    random = draw(st.randoms(use_true_random=True))
    scenario = melee(random, [1, 2, 4, 6])
    for side in ("attacker", "defender"):
        scenario[side]["cmd"] = random.choice([1, 2, 3, 7])
    assume(accepted(scenario))
    return scenario


@examples(2)
@given(scenarios())
def test_an_exchange_has_the_same_odds(scenario):
    assert_agree(enfilade.odds(scenario), reference.odds(scenario))


@examples(1)
@given(scenarios(), SEEDS, st.sampled_from([0, 7, 2**40]))
def test_an_exchange_rolls_the_same(scenario, seed, start):
    options = {"seed": seed, "start": start, "threads": 1}
    assert_agree(enfilade.roll(scenario, 20, **options), reference.roll(scenario, 20, **options))


@examples(1)
@given(scenarios(), st.randoms(use_true_random=True))
def test_a_script_ends_the_same_and_must_fit(scenario, random):
    faces = []

    def face(wanted):
        faces.append(random.choice(wanted.die.sides))
        return faces[-1]

    drive(exchanges.play(exchanges.read(enfilade.load(scenario).to_dict())), face)
    assert_agree(enfilade.throw(scenario, faces=faces), reference.throw(scenario, faces=faces))
    for script in ([*faces, 1], [*faces[:-1], 7], faces[:-1] if faces else [0]):
        for engine in (enfilade, reference):
            with pytest.raises(enfilade.Error) as refusal:
                engine.throw(scenario, faces=script)
            assert refusal.value.field == "faces"


@examples(0.3)
@given(duels(), SEEDS)
def test_a_duel_has_the_same_odds_and_rolls(scenario, seed):
    core, exact = enfilade.duel(scenario), reference.duel(scenario)
    assert_agree(core, exact)
    assert_agree(core.roll(10, seed=seed), exact.roll(10, seed=seed))


@pytest.mark.parametrize("case", CASES)
def test_a_separate_solver_agrees_with_the_reference(case):
    odds = reference.odds(case["scenario"])
    for name in ("damage_to_defender", "damage_to_attacker"):
        assert getattr(odds, name).pmf == pytest.approx(case[name], abs=1e-11)


def plain(**keys):
    return {"defense": 4, "damage": [1, 2, 3, 4, 5], **keys}


@pytest.mark.parametrize(
    ("pool", "defense", "forced", "weights"),
    [
        (4, 5, 0, [16, 32, 24, 8, 1, 0]),
        (5, 4, 0, [1, 5, 10, 10, 5, 1]),
        (6, 3, 0, [1, 12, 60, 160, 240, 256]),
        (7, 4, 0, [1, 7, 21, 35, 40, 24]),
        (10, 4, 0, [1, 15, 90, 270, 405, 243]),
        (5, 4, 1, [7, 15, 20, 15, 6, 1]),
        (5, 4, 2, [24, 40, 35, 21, 7, 1]),
        (7, 4, 2, [3, 11, 18, 18, 11, 3]),
    ],
)
def test_the_core_and_the_reference_have_the_known_odds_of_hits(pool, defense, forced, weights):
    scenario = {
        "rules": RULES,
        "attacker": plain(cbt=pool, cursed=forced),
        "defender": plain(defense=defense),
    }
    known = [Fraction(n, sum(weights)) for n in weights]
    assert reference.odds(scenario).attacker_hits.pmf == known
    assert enfilade.odds(scenario).attacker_hits.pmf == pytest.approx(list(map(float, known)), abs=1e-15)


def test_support_and_vae_victis_become_rerolls():
    scenario = {"rules": RULES, "attacker": plain(cbt=4, support=1, vae_victis=2), "defender": plain()}
    assert reference.throw(scenario, faces=[1, 1, 1, 1, 1, 6, 6]).attacker_hits == 2


def test_a_pool_of_twelve_deals_two_damage_without_a_hit():
    scenario = {"rules": RULES, "attacker": plain(cbt=12), "defender": plain(pr=3)}
    scenario["switches"] = {"automatic_damage": True}
    assert reference.throw(scenario, faces=[1] * 10).damage_to_defender == 2


def test_circular_strike_halves_before_pr():
    attacker = plain(cbt=1, damage=[7] * 5, abilities={"circular_strike": True})
    scenario = {"rules": RULES, "attacker": attacker, "defender": plain(pr=3), "bystanders": [{"pr": 1}]}
    assert list(reference.throw(scenario, faces=[6]).bystanders) == [2]


def test_a_duel_of_coin_tosses():
    duel = reference.duel(plain(cbt=1, life=1), plain(cbt=1, life=1))
    assert [*duel.wins, duel.both_die, duel.stalemate] == [Fraction(1, 3)] * 3 + [0]
    assert duel.mean_exchanges == Fraction(4, 3)
    assert duel.exchanges.pmf[:3] == [0, Fraction(3, 4), Fraction(3, 16)]


def test_fighters_who_cannot_hurt_each_other_reach_a_stalemate():
    duel = reference.duel(plain(cbt=5, life=1, pr=5), plain(cbt=5, life=1, pr=5))
    assert (duel.stalemate, duel.mean_exchanges, duel.exchanges) == (1, None, None)
