import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from enfilade import Error
from enfilade.envs import VectorEnv, aec_env
from enfilade.play import Dice, play_games
from tests.play.support import load, positions


def random_choices(batch, generator):
    return generator.integers(batch.offered)


def test_the_vector_environment_plays_what_single_states_play(battle):
    env = VectorEnv(battle, 2, seed=4, start=10, swap=True, observations=True)
    batch, generator, kinds = env.reset(), np.random.default_rng(0), list(battle.action_kinds)
    state, dice = battle.start(swapped=True), Dice(4, 11)
    dice.roll(state)
    while not state.finished:
        menu = state.legal_actions()
        assert (batch.game[1], batch.side[1], batch.done[1]) == (11, state.side, False)
        assert not batch.rewards[1].any()
        assert np.flatnonzero(batch.mask[1]).tolist() == list(range(len(menu)))
        assert [(kinds[kind], *rest) for kind, *rest in env.menus()[1].tolist() if kind >= 0] == menu
        assert np.array_equal(batch.observations[1], state.observation(state.side))
        choices = random_choices(batch, generator)
        state.apply(menu[choices[1]])
        dice.roll(state)
        batch = env.step(choices)
    assert (batch.done[1], batch.game[1]) == (True, 13)
    assert batch.rewards[1].tolist() == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[state.outcome.winner]


def test_a_built_in_player_can_take_a_side(battle):
    def first_on_the_menu(state):
        return state.legal_actions()[0]

    env = VectorEnv(battle, 3, seed=4, players=("heuristic", None))
    batch, rewards = env.reset(), {}
    while len(rewards) < 3:
        assert (batch.side == 1).all()
        assert batch.observations is None
        games, batch = batch.game, env.step([0, 0, 0])
        rewards |= {games[row]: batch.rewards[row, 0] for row in np.flatnonzero(batch.done) if games[row] < 3}
    winners = play_games(battle, 3, seed=4, players=("heuristic", first_on_the_menu))["winner"]
    assert [rewards[game] for game in range(3)] == [{0: 1, 1: -1, -1: 0}[winner] for winner in winners]


@pytest.mark.threads
def test_threads_and_resets_do_not_change_the_games(battle):
    def last_batch(env):
        batch, generator = env.reset(), np.random.default_rng(0)
        for _ in range(12):
            batch = env.step(random_choices(batch, generator))
        return batch

    one, three = (VectorEnv(battle, 600, seed=1, observations=True, threads=threads) for threads in (1, 3))
    expected = last_batch(one)
    for batch in (last_batch(one), last_batch(three)):
        assert all(map(np.array_equal, batch, expected))


@pytest.mark.threads
def test_threads_that_share_an_environment_cannot_break_it(battle):
    env = VectorEnv(battle, 300, seed=1, threads=1)
    env.reset()

    def step(_):
        try:
            env.step(np.zeros(300, int))
        except Error as error:
            return str(error)
        return None

    with ThreadPoolExecutor(3) as pool:
        refusals = list(pool.map(step, range(20)))
    assert all("in use" in refusal for refusal in refusals if refusal)
    alone = VectorEnv(battle, 300, seed=1, threads=1)
    alone.reset()
    for _ in range(refusals.count(None)):
        alone.step(np.zeros(300, int))
    assert env.state(299) == alone.state(299)


@pytest.mark.parametrize(
    "choices", [[0, -1], [0, 256], [0], [[0, 0]], [0.0, 0.0], [0, 2**70], [[0], 0], None, "00", [True, False]]
)
def test_a_bad_choice_changes_no_game(battle, choices):
    env = VectorEnv(battle, 2, seed=1)
    env.reset()
    before = env.state(0)
    with pytest.raises(Error, match="choices"):
        env.step(choices)
    assert env.state(0) == before


def test_choices_may_be_strided_read_only_and_of_any_integer_type(battle):
    env = VectorEnv(battle, 2, seed=1)
    env.reset()
    for choices in (np.array([0, 999, 0, 999], ">i2")[::2], np.broadcast_to(np.uint8(0), 2)):
        assert env.step(choices).offered.min() > 0


def test_a_call_that_was_cut_short_asks_for_a_reset(battle):
    env = VectorEnv(battle, 2000, seed=1, threads=1)
    with pytest.raises(Error, match="time ran out"):
        env.reset(timeout=1e-9)
    for call in (lambda: env.step([0] * 2000), env.menus, lambda: env.state(0)):
        with pytest.raises(Error, match="needs a reset"):
            call()


@pytest.mark.parametrize("players", ["random", (None, print), (None, "clever")])
def test_the_caller_must_play_a_side_against_a_built_in_player(battle, players):
    with pytest.raises(Error, match="players"):
        VectorEnv(battle, 2, players=players)


@pytest.mark.parametrize("name", ["legion-2018-battle", "legion-2026-battle"])
def test_a_chosen_command_card_is_hidden_from_the_other_side(name):
    def cards(state):
        return [action for action in state.legal_actions() if "command" in action.kind]

    state = next(state for state in positions(load(name)) if len(cards(state)) > 1)
    chooser, seen, own = state.side, set(), set()
    for card in cards(state):
        after = state.copy()
        after.apply(card)
        assert after.side == 1 - chooser
        seen.add((after.observation(after.side).tobytes(), *after.legal_actions(), after.heuristic()))
        own.add(repr(after.fields))
    assert len(seen) == 1
    assert len(own) > 1


# PettingZoo warns of any dict observation, unless the environment is on a list of its own.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo", "ignore::DeprecationWarning")
def test_pettingzoo_accepts_the_environment(battle):
    checks = pytest.importorskip("pettingzoo.test")
    checks.api_test(aec_env(battle), num_cycles=1000)
    checks.seed_test(lambda: aec_env(battle), num_cycles=100)


def test_the_aec_environment_plays_the_games_of_a_run(battle):
    pytest.importorskip("pettingzoo")
    env = aec_env(battle, swap=True, render_mode="ansi")
    env.reset(seed=6)
    env.reset()
    returns = {}
    for agent in env.agent_iter():
        observation, returns[agent], ended, _, _ = env.last()
        other = env.observe("side_1" if agent == "side_0" else "side_0")
        assert not other["action_mask"].any()
        assert (other["menu"] == -1).all()
        env.step(None if ended else observation["action_mask"].sum() - 1)
    rows = play_games(battle, 1, seed=6, start=1, swap=True, players=lambda state: state.legal_actions()[-1])
    assert list(env.position.outcome.damage) == rows["damage"][0].tolist()
    assert (returns["side_0"], returns["side_1"]) == {0: (1, -1), 1: (-1, 1), -1: (0, 0)}[rows["winner"][0]]
    assert battle.units[0].name in env.render()


def test_a_missing_extra_says_what_to_install(battle, monkeypatch):
    monkeypatch.delitem(sys.modules, "enfilade.envs.aec", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(Error, match=r"pip install '\.\[learn\]'"):
        aec_env(battle)
