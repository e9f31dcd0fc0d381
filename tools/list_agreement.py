"""How often `check` agrees with Legion HQ's builder: `python -m tools.list_agreement CARDS LISTS`.

LISTS has a JSON object on each line, with the builder's `units`, `points` and `legal` for one list, and its
`exports` of that list in each layout. With `-v`, each disagreement is printed.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import enfilade
from enfilade.cards import CardSet

LAYOUTS = ("json", "link", "standard", "tournament", "minimal")


def disagreement(row: dict[str, Any], layout: str, cards: CardSet) -> str:
    """How our units, points and verdict differ from the builder's, or "" if they do not."""
    theirs = (row["units"], row["points"], row["legal"])
    try:
        verdict = enfilade.check(row["exports"][layout], cards=cards)
    except enfilade.Error as error:
        return f"refused: {error}"
    ours = (len(verdict.units), verdict.points, verdict.legal)
    problems = "; ".join(problem.message for problem in verdict.problems)
    return "" if ours == theirs else f"{ours} for {theirs}: {problems}"


def disagreements(rows: list[dict[str, Any]], cards: CardSet) -> Iterator[tuple[str, int, str]]:
    for number, row in enumerate(rows, 1):
        for layout in LAYOUTS:
            if how := disagreement(row, layout, cards):
                yield layout, number, how


def read_rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def main(cards: str, lists: str, *flags: str) -> None:
    rows = read_rows(Path(lists))
    missed: Counter[str] = Counter()
    for layout, number, how in disagreements(rows, enfilade.cards.load(cards)):
        missed[layout] += 1
        if "-v" in flags:
            print(f"line {number}, {layout}: {how}")
    for layout in LAYOUTS:
        agreed = len(rows) - missed[layout]
        print(f"{layout:<11}{agreed} of {len(rows)}  {agreed / len(rows):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
