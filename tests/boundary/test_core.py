"""The private core may refuse a wrong argument with any exception, but it never crashes."""

import contextlib
import inspect
import pickle
from functools import partial

import numpy as np
import pytest

import enfilade
from enfilade import _core, cards
from enfilade.cli.card_text import describe
from tests.boundary import calls
from tests.boundary.wrong import WRONG

MODULES = [module for module in vars(_core).values() if inspect.ismodule(module)]
CLASSES = [value for module in MODULES for value in vars(module).values() if inspect.isclass(value)]
FUNCTIONS = {
    (holder.__name__ if holder in MODULES else f"{holder.__module__}.{holder.__name__}")[15:] + f".{name}": (
        holder,
        name,
    )
    for holder in MODULES + CLASSES
    for name, value in vars(holder).items()
    if inspect.isbuiltin(getattr(value, "__func__", value)) and (name == "__init__" or name[0] != "_")
}
# Making room for a huge range gives a MemoryError, but under the address sanitizer it ends the process.
VALUES = [value for value in WRONG.values() if not isinstance(value, range)]
INTEGERS = [-(2**31), -2, -1, 0, 1, 2, 7, 33, 65, 127, 255, 256, 65535, 2**31 - 1, 2**63 - 1]


def use_everything():
    for build in calls.CALLS.values():
        with contextlib.suppress(enfilade.Error):  # a busy machine may run out of time
            result = build()()
            if hasattr(result, "to_dict"):
                result.to_dict()
    _core.legion_attack.has_path(0)  # the public API remembers the answer
    _core.legion_battle.keyword_number("arsenal")  # only a migration asks
    card = calls.troopers().card._replace(points=1, name="Fresh")  # the public API remembers these too
    assert cards.FieldedUnit(card, (cards.builtin().upgrade("DLT-19")._replace(points=1),))._in_core
    describe(cards.builtin().upgrade("Force Push"))  # only the command line asks
    question = enfilade.load(calls.ATTACK)._question  # the solver's tests ask these
    question.odds_by(False, 0, 0, True)
    question.face_order(0)
    question.is_solved_worst_first(0)
    calls.stepping().menus()
    calls.choosing().copy()
    use_the_players(calls.choosing("helldorado"))


def use_the_players(state):
    engine, position = state.battle._setup.engine, state._position
    _core.play.search(position, 2, _core.play.Playout(1, 0), 1, 0.05)
    weights, _, horizon, trust = _core.play.weights(engine)
    _core.play.tuned(engine, [list(weights.values())] * 2, horizon, trust)
    _core.play.features(position)
    _core.play.rollout(position.copy(), 1, 1)
    _core.play.Field(engine, ["units", 0]).read(position)
    position.hash()


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """The arguments that the public API first gives to each function of the core."""
    seen = {}

    def spy(label, function):
        def spying(*arguments):
            result = function(*arguments)
            seen.setdefault(label, arguments)
            return result

        return spying

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("core"))
        patch.setenv("ENFILADE_DATA", "data")
        for label, (holder, name) in FUNCTIONS.items():
            patch.setattr(holder, name, spy(label, getattr(holder, name)))
        for name in ("examples/legion-2026-battle.toml", "examples/helldorado-battle.toml"):
            enfilade.load_battle(calls.EXAMPLES.parent / name)
        enfilade.odds(calls.EXAMPLES / "helldorado-exchange.toml")
        use_everything()
    return seen


def misaligned(array):
    return np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)


def spoiled_arrays(array):
    """Arrays that are nearly right, which get further than those that are plainly wrong."""
    yield from (array.astype(kind) for kind in (np.int8, np.uint64, np.float32, array.dtype.newbyteorder()))
    yield misaligned(array)
    yield np.broadcast_to(np.zeros((), array.dtype), array.shape)
    yield np.full_like(array, 127)
    if array.ndim:
        yield from (array[::-1], array[:1], array[..., :1].copy(), array.T, np.repeat(array, 2, 0)[::2])


def spoiled(value, seen, path=()):
    """Copies of a value with one thing wrong, at any depth. Parts that are alike share one turn."""
    if path in seen:
        return
    if isinstance(value, tuple | list | dict):
        yield from _spoiled_container(value, seen, path)
        return
    seen.add(path)
    if isinstance(value, np.ndarray):
        yield from spoiled_arrays(value)
    elif isinstance(value, bytes):
        yield from (value[1:], value * 2, b"\xff" * len(value))
        yield from (
            value[:n] + byte + value[n + 1 :] for n in range(len(value)) for byte in (b"\x64", b"\xff")
        )
    elif isinstance(value, int | float):
        yield from [*INTEGERS, float("nan")] if not isinstance(value, bool) else [not value]
    yield from (None, "wombat")


def _spoiled_container(value, seen, path):
    named = hasattr(value, "_fields")
    items = value._asdict() if named else value if isinstance(value, dict) else dict(enumerate(value))

    def rebuilt(parts):
        return (
            type(value)(**parts)
            if named
            else parts
            if isinstance(value, dict)
            else type(value)(parts.values())
        )

    if items and not named and (*path, len) not in seen:
        seen.add((*path, len))
        yield from (rebuilt({}), rebuilt(dict(list(items.items())[:-1])), None)
        yield dict(zip(INTEGERS, items.values(), strict=False)) if isinstance(value, dict) else value * 300
    for key, item in items.items():
        alike = isinstance(key, int) and len({type(item) for item in items.values()}) == 1 and len(items) > 7
        for other in spoiled(
            item, seen, (*path, None if alike or (hasattr(item, "_fields") and not named) else key)
        ):
            yield rebuilt(items | {key: other})


def wrong_arguments(label, arguments):
    holder, name = FUNCTIONS[label]
    function, arguments = (
        (holder, arguments[1:]) if name == "__init__" else (getattr(holder, name), arguments)
    )
    for place, given in enumerate(arguments):
        for value in [*VALUES, *spoiled(given, set())]:
            # It would fill gigabytes, or play for ever, because it was asked to.
            if label not in ("dice.sample", "play.play_games", "play.play_from") or (
                value is not None and not (type(value) is int and 65535 <= value < 2**32)
            ):
                yield partial(function, *arguments[:place], value, *arguments[place + 1 :])


def put_to_work(made):
    """A wrong value that a constructor lets through shows only later."""
    if isinstance(made, _core.play.Engine):
        _core.play.play_games(made, _core.play.Run(1, 0, (0, 1), False), 1, 1, 0.05)
    elif isinstance(made, _core.legion_attack.Question):
        made.throw_seeded(1, 0, True, 0, 0.05)
        made.odds(False, 0, 0.05)
    elif isinstance(made, _core.legion_attack.Batch):
        made.most_wounds(1, 0.05)
    elif isinstance(made, _core.helldorado.Scene):
        made.odds()
        made.throw(1, 0, None)
        made.duel_odds(0.05)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("label", FUNCTIONS)
def test_no_argument_crashes_the_core(good, label):
    holder, name = FUNCTIONS[label]
    if label not in good:
        assert getattr(holder, name).__doc__.startswith(f"{name}()"), (
            "tests/boundary/calls.py never gets here"
        )
        return
    refused = 0
    for call in wrong_arguments(label, good[label]):
        try:
            put_to_work(call())
        except Exception:
            refused += 1
    assert refused or not good[label]


@pytest.mark.parametrize("label", ["dice.roll", "helldorado.odds_many", "helldorado.Scene.duel_roll"])
def test_a_misaligned_array_for_results_is_refused(good, label):
    arguments = [misaligned(one) if isinstance(one, np.ndarray) else one for one in good[label]]
    with pytest.raises(enfilade.Error, match="aligned"):
        getattr(*FUNCTIONS[label])(*arguments)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_the_cores_own_objects_refuse_to_be_pickled(good, protocol):
    objects = {type(given): given for arguments in good.values() for given in arguments}
    for kind in CLASSES:
        with pytest.raises(TypeError):
            pickle.dumps(objects[kind], protocol)


@pytest.mark.parametrize("kind", CLASSES)
def test_no_object_of_the_core_is_made_without_its_constructor(kind):
    with pytest.raises(TypeError):
        kind.__new__(kind)
