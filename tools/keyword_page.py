"""Writes docs/legion-keywords.md from the core's keyword table: `python -m tools.keyword_page`."""

from pathlib import Path

from enfilade._core.legion_attack import RULE_SETS, SWITCHES
from enfilade.legion.keywords import FIELDS, Field

_INTRODUCTION = """\
# Legion keys, keywords and switches

Every key of an [attack scenario](legion-attacks.md), which is also a column of `odds_many` and `roll_many`.
`python -m tools.keyword_page` writes this page from the core's keyword table.
"""


def _row(field: Field) -> str:
    key = field.path.rpartition(".")[2]
    if field.kind == "choice":
        return f"| `{key}` | {', '.join(field.words)} | |"
    values = {"flag": "true, false", "stat": f'1 to {field.most}, "-"', "armor": f'0 to {field.most}, "all"'}
    return f"| `{key}` | {values.get(field.kind, f'0 to {field.most}')} | {field.help} |"


def page() -> str:
    tables: dict[str, list[str]] = {}
    for path, field in FIELDS.items():
        tables.setdefault(path.rpartition(".")[0], []).append(_row(field))
    lines = [_INTRODUCTION]
    for table, rows in tables.items():
        lines += [
            f"## `[{table}]`" if table else "## Top level",
            "",
            "| Key | Values | Meaning |",
            "|---|---|---|",
            *rows,
            "",
        ]
    lines += [
        "## `[switches]`",
        "",
        f"| Switch | {' | '.join(RULE_SETS)} | When on |",
        "|---|---|---|---|---|",
    ]
    for name, presets, meaning in SWITCHES:
        lines.append(f"| `{name}` | {' | '.join('on' if on else 'off' for on in presets)} | {meaning} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs" / "legion-keywords.md").write_text(page(), encoding="utf-8")
