"""The core's dice layer against the reference's."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from enfilade import dice, reference
from tests.differential.agreement import assert_same, examples

PLAYS = st.sampled_from([{}, {}, {"play": "quick"}, {"at_least": 2}, {"at_least": 4}])


@st.composite
def questions(draw):
    """A small pool with up to three reroll steps, and a table for it."""
    random = draw(st.randoms(use_true_random=True))
    alphabet = random.choice([[0, 1, 2, 3], ["miss", "hit", "crit"], [1, 2, "skull"]])
    kinds = [dice.Die(random.choices(alphabet, k=random.randint(1, 5))) for _ in range(random.randint(1, 2))]
    pool = dice.Pool({die: random.randint(1, 4 // len(kinds)) for die in kinds})
    faces = list(dict.fromkeys(face for die in kinds for face in die.faces))

    def some_faces():
        return random.sample(faces, random.randint(1, len(faces)))

    for _ in range(random.randint(0, 3)):
        pool = pool.reroll(
            random.choice([None, some_faces(), some_faces()]),
            budget=random.choice([None, 0, 1, 1, 2, 3]),
            times=random.choice([1, 1, 2]),
            forced=random.randrange(3) == 0,
        )
    tables = [
        dice.ByCount([random.randint(0, 6) for _ in range(random.randint(1, 5))], of=some_faces()),
        dice.ByFace({face: random.randint(0, 3) for face in some_faces()}),
    ]
    if all(isinstance(face, int) for face in faces):
        tables.append(dice.ByFace())
    return pool, random.choice(tables)


@examples(2)
@given(questions(), PLAYS)
def test_a_pool_has_the_same_odds(question, play):
    pool, table = question
    assert_same(pool.odds(table, **play), reference.dice.odds(pool, table, **play))


@examples(1)
@given(questions(), PLAYS, st.integers(0, 2**64 - 1), st.sampled_from([0, 2**40]))
def test_a_pool_rolls_the_same(question, play, seed, start):
    pool, table = question
    options = {"seed": seed, "start": start, "threads": 1, **play}
    assert_same(pool.roll(table, 30, **options), reference.dice.roll(pool, table, 30, **options))


def test_the_reference_keeps_a_four_only_on_its_last_reroll():
    once, twice = (dice.Pool({dice.d(6): 1}).reroll(times=times) for times in (1, 2))
    assert reference.dice.odds(once, dice.ByFace()).mean == Fraction(17, 4)
    assert reference.dice.odds(twice, dice.ByFace()).mean == Fraction(14, 3)
