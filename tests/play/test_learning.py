"""The second versions of menus and observations, starts and mixes, and the Gymnasium environment."""

import pickle
import tomllib

import numpy as np
import pytest

import enfilade
from enfilade import Error
from enfilade.envs import ObservationLayout, VectorEnv, aec_env, gymnasium_env, menu
from enfilade.play import Dice, play_games
from tests.play.support import load, midgame, path_of, positions

LEGION, OLD_LEGION, HELL_DORADO = "legion-2026-battle", "legion-2018-battle", "helldorado-battle"
NEWEST = {"menu_version": 2, "observation_version": 2, "observations": True}


def column(layout, observation, part, name):
    return layout.split(observation)[part][..., layout.columns[part].index(name)]


def returns_of_first_games(env):
    """Each row always takes the first place on its menu."""
    batch, found, steps = env.reset(), {}, 0
    while len(found) < env.size:
        assert batch.offered.min() > env._skip_forced
        steps += 0 not in found
        games, batch = batch.game, env.step(np.zeros(env.size, int))
        found |= {
            games[row]: batch.rewards[row, 0] for row in np.flatnonzero(batch.done) if games[row] < env.size
        }
    return [found[game] for game in range(env.size)], steps


def test_the_first_layouts_keep_the_names_and_sizes_that_they_were_released_with():
    sizes = {name: VectorEnv(load(name), 1) for name in (LEGION, HELL_DORADO)}
    assert [env.observation_version for env in sizes.values()] == ["legion/1", "helldorado/1"]
    assert sizes[LEGION].observation_size == 121 + 27 * len(load(LEGION).units)


def test_the_second_menu_is_the_first_with_the_heuristics_action_in_front(battle):
    added = 0
    for state in positions(battle, "heuristic"):
        first, second = state.legal_actions(), menu(state)
        assert menu(state, 1) == first
        if state.side is not None:
            assert second == [state.heuristic(2), *(one for one in first if one != state.heuristic(2))][:256]
            added += second[0] not in first
    assert added


def test_always_taking_the_first_place_plays_the_heuristics_games_with_or_without_forced_steps(battle):
    winners = play_games(battle, 4, seed=3, players="heuristic/2", swap=True)["winner"]
    (plain, steps), (skipping, fewer) = (
        returns_of_first_games(VectorEnv(battle, 4, seed=3, swap=True, menu_version=2, skip_forced=skip))
        for skip in (False, True)
    )
    assert plain == skipping == [{0: 1, 1: -1, -1: 0}[winner] for winner in winners]
    states = positions(battle, "heuristic/2", seed=3)
    forced = sum(state.side is not None and len(menu(state)) == 1 for state in states)
    assert steps - fewer == forced


def test_a_row_shows_what_the_layout_shows_of_its_state(battle):
    env, generator = VectorEnv(battle, 40, seed=1, swap=True, **NEWEST), np.random.default_rng(0)
    batch, layout = env.reset(), pickle.loads(pickle.dumps(env.layout))
    for step in range(80):
        state = env.state(step % 40)
        assert np.array_equal(batch.observations[step % 40], layout.observe(state, state.side))
        assert np.abs(batch.observations).max() <= 1
        batch = env.step(generator.integers(batch.offered))
    assert all(len(set(names)) == len(names) for names in layout.columns.values())


def test_legions_observation_has_the_cards_the_terrain_and_the_mission():
    battle = load(LEGION)
    layout = ObservationLayout(battle)

    def changed_columns(changes):
        before, after = (
            layout.split(layout.observe(one.start(), 0)) for one in (battle, battle.changed(changes))
        )
        return {
            name
            for part, names in layout.columns.items()
            for place, name in enumerate(names)
            if (before[part][..., place] != after[part][..., place]).any()
        }

    assert changed_columns({"cards.Snowtroopers.courage": 3}) == {"courage"}
    assert changed_columns({"cards.Snowtroopers.keywords.armor": 2}) == {"keyword.armor"}
    assert changed_columns({"terrain.0.height": 7.5}) == {"height"}
    assert changed_columns({"mission.winning_score": 7}) == {"mission.winning_score"}
    seen = layout.observe(battle.start(), 1)
    assert column(layout, seen, "units", "own").tolist() == [unit.side for unit in battle.units]
    assert column(layout, seen, "areas", "point_of_interest").any()


def test_hell_dorados_observation_has_the_cards_and_the_terrain():
    battle = load(HELL_DORADO)
    layout = ObservationLayout(battle)
    seen = layout.observe(battle.start(), 0)
    terrain = battle.to_dict()["terrain"]
    assert column(layout, seen, "areas", "x")[1:] * 120 == pytest.approx(
        [one["at"][0] for one in terrain], abs=0.02
    )
    costs = [battle.to_dict()["cards"][name]["cost"] for name in ("Lantern Abbot", "Bell Warden")]
    assert column(layout, seen, "units", "cost")[:2] * 100 == pytest.approx(costs)


def test_the_other_sides_hand_is_hidden_until_a_card_is_revealed():
    def seen_by_side(hand, card):
        data = tomllib.loads(path_of(LEGION).read_text("utf-8"))
        data["sides"][1]["hand"] = [
            {"name": f"Card {n}", "pips": pips, "orders": pips} for n, pips in enumerate(hand)
        ]
        battle = enfilade.load_battle(data)
        state, dice, layout, views = battle.start(), Dice(1), ObservationLayout(battle), []
        for _ in range(2):
            while state.side is None or state.legal_actions()[-1].kind != "command":
                dice.step(state, "heuristic/1")
            views.append([layout.observe(state, side).tobytes() for side in (0, 1)])
            state.apply(state.legal_actions()[card if state.side == 1 else 0])
        views.append([layout.observe(state, side).tobytes() for side in (0, 1)])
        return views

    one, other = seen_by_side([1, 1, 2], 0), seen_by_side([3, 3, 4], 2)
    assert [mine[0] == theirs[0] for mine, theirs in zip(one, other, strict=True)] == [True, True, False]
    assert one[0][1] != other[0][1]


def test_a_chosen_card_is_hidden_from_the_side_that_chooses_second():
    battle = load(LEGION)
    layout = ObservationLayout(battle)
    state = next(
        s for s in positions(battle) if s.side is not None and s.legal_actions()[-1].kind == "command"
    )
    seen = set()
    for card in state.legal_actions():
        after = state.copy()
        after.apply(card)
        seen.add((layout.observe(after, after.side).tobytes(), *menu(after)))
    assert len(state.legal_actions()) > len(seen) == 1


def test_games_start_from_a_state_with_dice_of_their_own(battle):
    start = midgame(battle)
    env = VectorEnv(start, 6, seed=2, menu_version=2)
    env.reset()
    assert env.state(5) == start
    winners = enfilade.play.rollouts(start, 6, seed=2, players="heuristic/2")["winner"]
    assert returns_of_first_games(env)[0] == [{0: 1, 1: -1, -1: 0}[winner] for winner in winners]
    with pytest.raises(Error, match="swap"):
        VectorEnv(start, 2, swap=True)
    Dice(1).finish(start)
    with pytest.raises(Error, match="ends before"):
        VectorEnv(start, 2).reset()


@pytest.mark.threads
def test_a_mix_takes_its_battles_in_turn_and_pads_the_smaller():
    battles = [load(LEGION), load(OLD_LEGION)]
    env = VectorEnv(battles, 70, seed=1, swap=True, threads=2, **NEWEST)
    batch = env.reset()
    assert [env.state(row).battle for row in range(6)] == [battles[n] for n in (0, 0, 1, 1, 0, 0)]
    present = column(env.layout, batch.observations, "units", "present").sum(axis=1)
    assert present[[0, 2]].tolist() == [len(battle.units) for battle in battles]
    assert present[0] != present[2]
    own = ObservationLayout(battles[1])
    assert own.name == env.observation_version
    alone, mixed = (
        own.split(own.observe(env.state(2), batch.side[2])),
        env.layout.split(batch.observations[2]),
    )
    assert all(np.array_equal(alone[part], mixed[part][: len(alone[part])]) for part in alone)


def test_a_mix_is_of_one_game_and_needs_the_second_layout():
    with pytest.raises(Error, match="all of Legion or all of Hell Dorado"):
        VectorEnv([load(LEGION), load(HELL_DORADO)], 2)
    with pytest.raises(Error, match="observation_version"):
        VectorEnv([load(LEGION), load(OLD_LEGION)], 2, observations=True)
    small, large = sorted(map(load, (LEGION, OLD_LEGION)), key=lambda battle: len(battle.units))
    for other in (large, load(HELL_DORADO)):
        with pytest.raises(Error, match="state"):
            ObservationLayout(small).observe(other.start(), 0)


def test_gymnasiums_wrappers_count_the_games_of_a_run(battle):
    wrappers = pytest.importorskip("gymnasium.wrappers.vector")
    env = wrappers.RecordEpisodeStatistics(gymnasium_env(battle, 3, side=1, opponent="heuristic/2"))
    observations, info = env.reset(seed=5)
    returns, ended = {}, np.zeros(3, bool)
    while not returns.keys() >= {0, 1, 2}:
        assert observations in env.observation_space
        games = info["game"]
        observations, rewards, terminated, truncated, info = env.step(np.where(ended, 255, 0))
        assert (info["game"] == games + 3 * ended).all()
        assert not truncated.any()
        assert not rewards[~terminated].any()
        returns |= {games[row]: info["episode"]["r"][row] for row in np.flatnonzero(terminated)}
        ended = terminated
    winners = play_games(battle, 3, seed=5, players="heuristic/2")["winner"]
    assert [returns[game] for game in range(3)] == [{1: 1, 0: -1, -1: 0}[winner] for winner in winners]
    assert env.reset()[1]["game"].min() > info["game"].max()
    assert env.reset(seed=5)[1]["game"].tolist() == [0, 1, 2]


def test_gymnasium_refuses_an_action_off_the_menu_unless_told_to_forgive_it(battle):
    pytest.importorskip("gymnasium")
    strict, forgiving = (gymnasium_env(battle, 2, seed=1, off_menu=way) for way in ("refuse", "first"))
    strict.reset(), forgiving.reset()
    with pytest.raises(Error, match="choices"):
        strict.step([0, 256])
    assert np.array_equal(strict.step([0, 0])[0]["observation"], forgiving.step([-1, 256])[0]["observation"])


def test_pettingzoo_takes_the_second_versions(battle):
    pytest.importorskip("pettingzoo")
    env = aec_env(battle, menu_version=2, observation_version=2, skip_forced=True)
    env.reset(seed=6)
    for agent in env.agent_iter():
        observation, _, ended, _, _ = env.last()
        assert observation in env.observation_space(agent)
        assert ended or observation["action_mask"].sum() > 1
        env.step(None if ended else 0)
    rows = play_games(battle, 1, seed=6, players="heuristic/2")
    assert list(env.position.outcome.damage) == rows["damage"][0].tolist()
