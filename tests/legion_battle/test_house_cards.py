"""The core against the reference, with made-up cards. `house_cards` has the long run."""

from tests.legion_battle import house_cards, vocabulary

LEAST, MOST = 6, 120


def test_house_cards_agree_until_every_key_moment_and_step_has_been_played():
    wanted = {word for word in vocabulary.documented() if not word.startswith("test")}
    with vocabulary.recording() as played:
        for number in range(MOST):
            if number >= LEAST and played >= wanted:
                break
            house_cards.play(number)
    assert wanted - played == set()
