"""Every argument of everything public is given every wrong value. It works, or an Error names the field."""

import inspect
import pickle
from functools import partial
from types import ModuleType

import pytest

import enfilade
from enfilade.legion.pools.options import OPTIONS
from tests.boundary.calls import CALLS, PICKLED, choosing, made, troopers
from tests.boundary.wrong import WRONG, faults, unlike_parts
from tools.fuzz_saved import edited

# Only Enfilade makes these, out of parts that it has checked.
RESULTS = {"Battle", "State", "Replay", "Exchange", "ExchangeOdds", "AttackOdds", "AttackRolls"}
RESULTS |= {"Comparison", "Matchup", "Simulation", "ListSimulation", "Library"}
# `bench` takes seconds a call. The others are the refusal itself, and what inner loops ask of checked cards.
LEFT_OUT = {"bench", "Error", "Error.within", "Range.reaches", "Restriction.allows"}
# `scheduler` would open connections, so tests/runs tries it on a cluster of its own. `field` is only a label.
NOT_VARIED = {"scheduler", "field"}


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def public(module=enfilade):
    """Each function, method and hand-written constructor that takes an argument."""
    for value in (getattr(module, name) for name in module.__all__):
        if isinstance(value, ModuleType):
            yield from public(value) if hasattr(value, "__all__") else ()
        elif inspect.isfunction(value):
            yield from [value] if inspect.signature(value).parameters else ()
        elif inspect.isclass(value):
            if "enfilade" in getattr(getattr(value.__init__, "__code__", None), "co_filename", ""):
                yield value
            for name, method in inspect.getmembers(value, inspect.isroutine):
                ours = callable(method) and (getattr(method, "__module__", None) or "").startswith("enfilade")
                if ours and name[0] != "_" and set(inspect.signature(method).parameters) - {"self"}:
                    yield method


def test_the_calls_reach_everything_public():
    def name(function):
        return function.__module__, function.__qualname__

    called = {name(build().func) for build in CALLS.values()}
    assert [f for f in public() if name(f) not in called and f.__qualname__ not in RESULTS | LEFT_OUT] == []


def bound(call):
    return inspect.signature(call.func).bind(*call.args, **call.keywords)


def attempt(build, name, change):
    """Makes a call afresh with one argument changed, and shows its result."""
    call = build()
    given = bound(call)
    parameter = given.signature.parameters.get(name)
    if parameter is None:
        result = call(**{name: change(None)})
    else:
        value = change(given.arguments.get(name))
        given.arguments[name] = (value,) if parameter.kind is parameter.VAR_POSITIONAL else value
        result = call.func(*given.args, **given.kwargs)
    repr(result)


def attempts(build):
    given = bound(build())
    names = [p.name for p in given.signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    if len(names) < len(given.signature.parameters):
        names += ["wombat", *OPTIONS]
    for name in dict.fromkeys(name for name in names if name not in NOT_VARIED and name[0] != "_"):
        places = [place for place in unlike_parts(given.arguments.get(name)) if len(place) <= 3][:25]
        for number, (label, value) in enumerate(WRONG.items()):
            yield f"{name}={label}", partial(attempt, build, name, lambda _, value=value: value)
            for place in places[number % 3 :: 3]:  # the parts of an argument share the values out
                change = partial(edited, place=place, value=value)
                yield f"{name}{list(place)}={label}", partial(attempt, build, name, change)


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_is_refused_by_name(name):
    build = CALLS[name]
    build().func(
        *build().args, **build().keywords | ({"timeout": None} if "timeout" in build().keywords else {})
    )
    assert faults(attempts(build)) == []


@pytest.mark.parametrize("name", PICKLED)
def test_a_pickle_that_is_cut_short_gives_nothing(name):
    whole = pickle.dumps(choosing() if name == "State" else made(name))
    for length in range(0, len(whole), len(whole) // 20):
        with pytest.raises((pickle.UnpicklingError, EOFError)):
            pickle.loads(whole[:length])


def test_a_card_made_in_python_is_checked_like_one_in_a_file():
    card = troopers().card

    def use(key, value):
        enfilade.odds(enfilade.legion.attack(card._replace(**{key: value}), card), play="quick")

    tries = (
        (f"{key}={label}", partial(use, key, value)) for key in card._fields for label, value in WRONG.items()
    )
    assert faults(tries) == []
    with pytest.raises(enfilade.Error, match=r"cards\[0\]\.minis: must be between"):
        enfilade.cards.CardSet([card._replace(minis=-1)])
