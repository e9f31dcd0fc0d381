"""The core's Legion attack against the reference's."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import enfilade
from enfilade import reference
from enfilade.reference.common.options import objective
from enfilade.reference.common.tree import Choice, Shown, drive
from enfilade.reference.legion import START, Attack, attacking, quick_attack, tree_of
from tests.differential.agreement import assert_agree, assert_same, examples
from tests.differential.legion_scenarios import EVERY_KEY, THEMES, loaded, random_keys, small

BLANK_ATTACK = enfilade.load({"rules": "legion-2026"})
COMPARED = list(vars(reference.odds(BLANK_ATTACK)))
OBJECTIVES = st.sampled_from([None, None, 1, 2, 3])
SEEDS = st.integers(0, 2**64 - 1)


@st.composite
def attacks(draw, most_dice, theme=None):
    random = draw(st.randoms(use_true_random=True))
    themes = [theme or random.choice(sorted(THEMES)), *random.sample(sorted(THEMES), random.randint(0, 3))]
    keys = random_keys(random, themes, draw(st.integers(0, most_dice).map(lambda fewer: most_dice - fewer)))
    assume(loaded(keys) and (most_dice > 4 or small(loaded(keys))))
    return keys


@pytest.mark.parametrize("theme", THEMES)
@examples(0.2)
@given(data=st.data(), at_least=OBJECTIVES)
def test_best_play_has_the_same_odds(theme, data, at_least):
    """The reference tries every option in exact fractions, so the core's play is also shown optimal."""
    attack = loaded(data.draw(attacks(3, theme)))
    assert_agree(enfilade.odds(attack, at_least=at_least), reference.odds(attack, at_least=at_least))


@pytest.mark.parametrize("theme", THEMES)
@examples(0.2)
@given(data=st.data())
def test_quick_play_has_the_same_odds(theme, data):
    attack = loaded(data.draw(attacks(3, theme)))
    assert_agree(enfilade.odds(attack, play="quick"), reference.odds(attack, play="quick"))


@pytest.mark.parametrize("theme", THEMES)
@examples(0.3)
@given(data=st.data(), seed=SEEDS, start=st.sampled_from([0, 5, 60, 2**40 - 3]))
def test_quick_play_rolls_the_same(theme, data, seed, start):
    attack, options = (
        loaded(data.draw(attacks(10, theme))),
        {"seed": seed, "start": start, "play": "quick", "threads": 1},
    )
    assert_agree(enfilade.roll(attack, 20, **options), reference.roll(attack, 20, **options))


@examples(0.5)
@given(keys=attacks(100), seed=SEEDS, random=st.randoms(use_true_random=True))
def test_quick_play_rolls_the_same_near_the_limits(keys, seed, random):
    counts = [key for key in EVERY_KEY if type(keys.get(key)) is int]
    attack = loaded(keys | {key: random.choice([keys[key], 7, 20]) for key in counts})
    assume(attack)
    options = {"seed": seed, "play": "quick", "threads": 1}
    assert_agree(enfilade.roll(attack, 3, **options), reference.roll(attack, 3, **options))


@examples(0.5)
@given(keys=attacks(3), seed=SEEDS, at_least=OBJECTIVES)
def test_best_play_rolls_the_same(keys, seed, at_least):
    attack, options = loaded(keys), {"seed": seed, "at_least": at_least, "threads": 1}
    assert_agree(enfilade.roll(attack, 70, **options), reference.roll(attack, 70, **options))


@examples(0.5)
@given(keys=attacks(3), seed=SEEDS, index=st.integers(0, 2**40), play=st.sampled_from(["best", "quick"]))
def test_one_seeded_throw_is_the_same(keys, seed, index, play):
    attack, options = loaded(keys), {"seed": seed, "index": index, "play": play}
    assert_agree(enfilade.throw(attack, **options), reference.throw(attack, **options))


def script_for(attack, random):
    """Faces that take the attack to its end at quick play. Rare faces are as likely as common ones."""
    faces = []

    def face(wanted):
        faces.append(random.choice(sorted(set(wanted.die.sides))))
        return faces[-1]

    drive(quick_attack(attack.values, attack.switches), face)
    return faces


@examples(3)
@given(keys=attacks(8), random=st.randoms(use_true_random=True))
def test_a_script_ends_the_same(keys, random):
    attack = loaded(keys)
    options = {"faces": script_for(attack, random), "play": "quick"}
    assert_agree(enfilade.throw(attack, **options), reference.throw(attack, **options))


@examples(0.5)
@given(keys=attacks(4), random=st.randoms(use_true_random=True))
def test_both_refuse_a_script_that_does_not_fit(keys, random):
    attack = loaded(keys)
    faces = script_for(attack, random)
    assume(any(attack.dice.values()))  # so that the first face cannot be a block
    for script in (faces[:-1], [*faces, "blank"], ["block", *faces[1:]], [*faces[:-1], "skull"]):
        for engine in (enfilade, reference):
            with pytest.raises(enfilade.Error) as refusal:
                engine.throw(attack, faces=script, play="quick")
            assert refusal.value.field == "faces"


@examples(0.5)
@given(keys=attacks(3, "rerolls"), at_least=OBJECTIVES, random=st.randoms(use_true_random=True))
def test_advice_weighs_each_reroll_as_the_reference_does(keys, at_least, random):
    attack = loaded(keys)
    rules, worth = Attack(attack.values, attack.switches), objective("best", at_least)
    tree = tree_of(rules, lambda outcome: worth(outcome.wounds))
    in_hand = next(state for state, _, _ in tree.moves(START) if state.step is attacking.roll_attack)
    assume(in_hand.hand)
    roll = [Shown(die, random.choice(die.sides)) for die in in_hand.hand]
    fallen = attacking.roll_attack(rules, in_hand).then(tuple(roll))
    choice = attacking.choose_reroll(rules, fallen)
    assume(isinstance(choice, Choice))

    def named(dice):
        return Counter((shown.die.name.split()[0], shown.face) for shown in dice)

    tokens = {attacking.roll_aim: "aim", attacking.roll_observation: "observation"}
    exact = {
        (tokens.get(state.step), frozenset((named(roll) - named(state.roll)).items())): tree.value(state)
        for state in choice.options
    }
    faces = {colour: [] for colour, _ in named(roll)}
    for colour, face in named(roll).elements():
        faces[colour].append(face)
    advised = {}
    for option in enfilade.advise(attack, faces, at_least=at_least).options:
        lifted = {(colour, face): n for colour, counts in option.reroll.items() for face, n in counts.items()}
        advised[option.token, frozenset(lifted.items())] = (
            (option.mean,) if at_least is None else (option.chance, option.mean)
        )
    assert_same(advised, {option: exact[option] for option in advised})
    # The advice lists rerolls of faces that are worth the same only once.
    assert {(token, value) for (token, _), value in exact.items()} == {
        (key[0], exact[key]) for key in advised
    }
    assert next(iter(advised)) == max(exact, key=exact.get)


@pytest.mark.parametrize(
    ("question", "options", "field"),
    [
        ("odds", {"play": "bset"}, "play"),
        ("odds", {"at_least": -1}, "at_least"),
        ("odds", {"at_least": 1.5}, "at_least"),
        ("odds", {"timeout": 0}, "timeout"),
        ("roll", {"n": -1}, "n"),
        ("roll", {"seed": 2**64}, "seed"),
        ("roll", {"start": -1}, "start"),
        ("roll", {"threads": 0}, "threads"),
        ("roll", {"lanes": "wide"}, "lanes"),
        ("roll", {"out": [0]}, "out"),
        ("throw", {"index": -1}, "index"),
        ("throw", {"seed": 1, "faces": []}, "faces"),
    ],
)
@pytest.mark.parametrize("engine", [enfilade, reference])
def test_both_refuse_a_bad_argument(engine, question, options, field):
    with pytest.raises(enfilade.Error) as refusal:
        getattr(engine, question)(BLANK_ATTACK, **options)
    assert refusal.value.field == field


def differ(one, other):
    """Whether two attacks have different odds, by more than rounding."""

    def rounded(attack):
        odds = enfilade.odds(attack).to_dict()
        text = json.dumps([odds[name] for name in COMPARED])
        return json.loads(text, parse_float=lambda number: round(float(number), 9))

    return rounded(one) != rounded(other)


KEYWORDS = [key for key in BLANK_ATTACK.values if ".keywords." in key]


@pytest.mark.parametrize("key", [*KEYWORDS, *(f"switches.{name}" for name in BLANK_ATTACK.switches)])
def test_each_keyword_and_switch_changes_a_compared_result(key):
    random = Random(key)
    homes = [theme for theme in THEMES if key in THEMES[theme]]
    for _ in range(10_000):
        keys = random_keys(random, [random.choice(homes), random.choice(sorted(THEMES))], 2)
        on, off = (True, False) if key.startswith("switches.") else (EVERY_KEY[key][0], 0)
        pair = [loaded(keys | {key: on}), loaded(keys | {key: off})]
        if all(pair) and all(map(small, pair)) and differ(*pair):
            break
    else:
        pytest.fail("no scenario tells it from its absence")
    for attack in pair:
        for play in ("best", "quick"):
            assert_agree(enfilade.odds(attack, play=play), reference.odds(attack, play=play))
