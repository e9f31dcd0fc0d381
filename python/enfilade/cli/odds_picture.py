"""Saves the odds of one attack or exchange as a picture or a table."""

import json
import textwrap
from typing import Any

from enfilade._common import files, spreadsheets
from enfilade._common.words import printable
from enfilade.cli import legion, output
from enfilade.cli.charts import percent
from enfilade.distribution import Distribution
from enfilade.legion.analysis import reports


def save(odds: Any, path: str) -> None:
    kind = reports.format_of(path)
    noun, harm = ("wounds", odds.wounds) if hasattr(odds, "wounds") else ("damage", odds.damage_to_defender)
    with output.saving(path):
        if kind == "json":
            content = json.dumps(odds.to_dict(), allow_nan=False)
        elif kind == "csv":
            rows = [{noun: n, "chance": p, "at_least": harm.at_least(n)} for n, p in enumerate(harm.pmf)]
            content = spreadsheets.to_csv(rows, list(rows[0]))
        else:
            drawing = reports.pictures()
            with drawing.matplotlib.rc_context(drawing._STYLE):
                content = drawing.rendered(_bars(drawing, harm, noun, _caption(odds)), kind)
        files.write_atomically(path, content)


def _caption(odds: Any) -> list[str]:
    """The title, and the lines under it."""
    if hasattr(odds, "attack"):
        lines = [legion.heading(odds.attack), *legion.sides(odds.attack, odds.dice)]
    else:
        attacker, defender = odds.exchange.names[:2]
        lines = [f"{attacker} {'shoots at' if odds.exchange.shot else 'fights'} {defender}"]
    if odds.unmodelled:
        lines.append(f"Not modelled: {', '.join(odds.unmodelled)}")
    return [
        textwrap.fill(printable(line), 100 if index else 70, max_lines=3) for index, line in enumerate(lines)
    ]


def _bars(drawing: Any, harm: Distribution, noun: str, caption: list[str]) -> Any:
    shown = range(harm.quantile(0.9999) + 1)
    figure = drawing.Figure(figsize=(8, 4))
    axes = figure.subplots()
    bars = axes.bar(shown, harm.pmf[: len(shown)], color="#0072b2", label="Exactly")
    axes.plot(shown, list(map(harm.at_least, shown)), "o-", color="#d55e00", markersize=4, label="At least")
    if len(shown) <= 16:
        axes.bar_label(bars, [percent(chance) if chance else "" for chance in harm.pmf[: len(shown)]], size=7)
    axes.set_xlabel(f"{noun.title()} (mean {harm.mean:.2f})")
    axes.xaxis.set_major_locator(drawing.MaxNLocator(16, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(drawing.PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    small_print = axes.set_title("\n".join(caption[1:]) or " ", loc="left", size=9, color="#555555")
    axes.annotate(
        caption[0], (0, 1), (0, 6), xycoords=small_print, textcoords="offset points", size=12, weight="bold"
    )
    return figure
