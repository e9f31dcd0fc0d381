"""Asks the JavaScript package and the Python package the same question."""

import json
from pathlib import Path

import enfilade

ROOT = Path(__file__).parents[2]
DIST = ROOT / "web" / "dist"
TOOLS = ROOT / "build" / "web" / "emscripten" / "bin"
TOLERANCE = 2e-12  # a cost is rounded to twelve places, and a tie may go either way


class Engine:
    """The package, in a Node process."""

    def __init__(self, node):
        self.node = node

    def ask(self, method, *arguments):
        print(json.dumps([method, *arguments]), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def agrees(self, method, scenario, *arguments, cards=(None, None), **options):
        """Asserts that both give the same answer or the same refusal. Returns the answer, if any."""
        card_set, path = cards
        try:
            result = _in_python(method, scenario, arguments, card_set, options)
            expected = {"answer": json.loads(json.dumps(result.to_dict()))}
        except enfilade.Error as error:
            expected = {"refusal": {key: getattr(error, key) for key in ("field", "cause", "suggestions")}}
        found = self.ask(method, scenario, *arguments, options | {"cards": path and str(path)})
        assert_same(found, expected, f"{method}({scenario}, {arguments}, {options})")
        return found.get("answer")


def _in_python(method, scenario, arguments, cards, options):
    if method == "focus":
        return enfilade.focus(scenario, cards=cards, **options)
    if method == "duel":
        return enfilade.duel(scenario, **options)
    loaded = enfilade.load(scenario, cards=cards, strict=options.get("strict", False))
    return getattr(enfilade, method)(
        loaded, *arguments, **{k: v for k, v in options.items() if k != "strict"}
    )


def assert_same(found, expected, where):
    if isinstance(expected, dict) and isinstance(found, dict) and found.keys() == expected.keys():
        for key, item in expected.items():
            assert_same(found[key], item, f"{where}.{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        for place, item in enumerate(expected):
            assert_same(found[place], item, f"{where}[{place}]")
    elif isinstance(expected, float) and type(found) in (int, float):
        assert abs(found - expected) <= TOLERANCE * max(1, expected), f"{where}: {found} is not {expected}"
    else:
        assert (found, type(found)) == (expected, type(expected)), f"{where}: {found} is not {expected}"
