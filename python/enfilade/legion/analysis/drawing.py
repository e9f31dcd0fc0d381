"""The heat map of a matchup and the chart of a comparison."""

from __future__ import annotations

import io
import re
import textwrap
import warnings
from typing import TYPE_CHECKING, Any, Protocol

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from enfilade._common import limits
from enfilade.errors import Error

if TYPE_CHECKING:
    from enfilade.legion.analysis.comparison import Comparison
    from enfilade.legion.analysis.reports import Report

MOST_WITH_NUMBERS = 30

# Names stay text: no dollar sign starts mathematics, and an SVG holds letters in place of their outlines.
_STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "enfilade",
    "font.size": 9,
}
_GREY, _NO_ATTACK = "#555555", "#dddddd"
_COLOURS = ("#777777", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "osD^vP"


def rendered(figure: Figure, kind: str) -> bytes:
    out = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing")
        dpi = 130 if figure.get_figwidth() < 20 else 90
        figure.savefig(
            out, format=kind, dpi=dpi, bbox_inches="tight", pad_inches=0.25, metadata={"Date": None}
        )
    missing = {chr(int(code)) for one in caught for code in re.findall(r"Glyph (\d+)", str(one.message))}
    if missing and kind == "png":
        letters = " ".join(sorted(missing)[:10])
        warnings.warn(f"the picture's font lacks {letters}, drawn as boxes: an SVG keeps them", stacklevel=3)
    return out.getvalue()


@matplotlib.rc_context(_STYLE)
def heat_map(
    report: Report,
    cells: np.ma.MaskedArray[Any, Any],
    rows: list[str],
    columns: list[str],
    measure: str,
    percent: bool,
) -> Figure:
    """Attackers down the side and defenders along the top. A masked cell is an attack that cannot be made."""
    if max(cells.shape) > limits.PICTURE_UNITS:
        raise Error(f"a heat map can label at most {limits.PICTURE_UNITS} units on each side")
    roomy = max(cells.shape) <= MOST_WITH_NUMBERS
    cell_width, cell_height = (0.8, 0.5) if roomy else (0.15, 0.15) if min(cells.shape) > 3 else (0.2, 0.2)
    width, height = cell_width * len(columns), cell_height * len(rows)
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    grey = "Grey: no attack can be made. " * bool(np.ma.is_masked(cells))
    if np.isnan(cells.data).any():
        grey = "Grey: no attack can be made, or the attacker costs nothing. "
    cells = np.ma.masked_invalid(cells)
    top = float(cells.filled(0).max()) or 1.0
    colours = matplotlib.colormaps["YlGnBu"].with_extremes(bad=_NO_ATTACK)
    image = axes.imshow(cells, cmap=colours, vmin=0, vmax=top, aspect="auto", interpolation="nearest")

    size, letters, lines = (9, 44, 3) if roomy else (7, 70, 1)
    axes.set_yticks(range(len(rows)), [_wrapped(name, letters, lines) for name in rows], fontsize=size)
    slant: Any = {"rotation": 50, "ha": "left", "rotation_mode": "anchor"} if roomy else {"rotation": 90}
    axes.xaxis.tick_top()
    axes.set_xticks(
        range(len(columns)), [_wrapped(name, letters, lines) for name in columns], fontsize=size, **slant
    )
    axes.xaxis.set_label_position("top")
    axes.set_xlabel("Defender", weight="bold")
    axes.set_ylabel("Attacker", weight="bold")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if roomy:
        axes.hlines(np.arange(0.5, len(rows) - 1), -0.5, len(columns) - 0.5, color="white")
        axes.vlines(np.arange(0.5, len(columns) - 1), -0.5, len(rows) - 0.5, color="white")
        for (row, column), value in np.ndenumerate(cells.filled(np.nan)):
            shown = "\u2013" if np.isnan(value) else _percent(value) if percent else f"{value:.2f}"
            axes.text(
                column, row, shown, ha="center", va="center", color="white" if value > 0.55 * top else "black"
            )

    key = figure.add_axes((0, -0.35 / height, min(max(width, 2.5), 4) / width, 0.14 / height))
    figure.colorbar(
        image,
        key,
        orientation="horizontal",
        label=measure,
        format=PercentFormatter(1) if percent else None,
        ticks=MaxNLocator(5, steps=(1, 2, 5, 10)),
    )
    _frame(
        figure,
        report,
        f"{measure}: {report.title}",
        "Each cell is one attack by one unit. " + grey,
    )
    return figure


@matplotlib.rc_context(_STYLE)
def side_by_side(report: Comparison) -> Figure:
    rows = report.rows()
    figure = Figure(figsize=(12, max(3.2, 0.6 * len(rows))))
    value, spread = figure.subplots(1, 2, width_ratios=(1.1, 1), gridspec_kw={"wspace": 0.2})
    colours = [_COLOURS[place and (place - 1) % 6 + 1] for place in range(len(rows))]

    rates = [row["wounds_per_100_points"] or 0 for row in rows]
    bars = value.barh(range(len(rows)), rates, height=0.6, color=colours)
    answers = {None: "the baseline", True: "worth it", False: "not worth it"}
    sums = [f"{row['mean_wounds']:.2f} wounds for {row['points']} points" for row in rows]
    said = [
        f"{rate:.2f}, {answers[row['worth_it']]}\n{of}"
        for rate, row, of in zip(rates, rows, sums, strict=True)
    ]
    for bar, words in zip(bars, said, strict=True):
        value.text(
            max(bar.get_width(), rates[0]) + 0.03 * max(rates), bar.get_center()[1], words, va="center"
        )
    value.axvline(rates[0], color="black", linestyle="--", linewidth=0.8)
    value.set_yticks(range(len(rows)), [_wrapped(name, 40, 3) for name in report._captions])
    value.set(xlim=(0, 1.65 * max(rates) or 1), xlabel="Mean wounds per 100 points")
    value.set_title("Value for points", loc="left")
    value.invert_yaxis()

    likely = max(sum(chance > 0.001 for chance in chances) for chances in report.chances_at_least)
    for place, chances in enumerate(report.chances_at_least):
        shown = chances[1 : max(likely, 2)]
        style = {
            "marker": _MARKERS[place % 6],
            "linestyle": "--" if place > 6 else "-",
            "color": colours[place],
        }
        spread.plot(range(1, len(shown) + 1), shown, clip_on=False, **style)
    spread.set(ylim=(0, 1), xlabel="Wounds, at least")
    spread.set_title("Chance of so many wounds, in the same colours", loc="left")
    spread.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    spread.yaxis.set_major_formatter(PercentFormatter(1))
    spread.grid(axis="y", color="#e5e5e5")
    for axes in (value, spread):
        axes.spines[["top", "right"]].set_visible(False)
    _frame(figure, report, report.title, "Only this attack is weighed, not toughness or other uses. ")
    return figure


class _Framed(Protocol):
    @property
    def setting(self) -> str: ...
    @property
    def unmodelled(self) -> tuple[str, ...]: ...


def _frame(figure: Figure, report: _Framed, title: str, footnote: str) -> None:
    """Put a heading above, and the small print below, everything that has been drawn."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        box = figure.get_tightbbox()
    letters = max(int(box.width * 14), 70)
    width, height = figure.get_size_inches()

    def write(inches_up: float, text: str, **style: Any) -> None:
        figure.text(box.x0 / width, inches_up / height, text, **style)

    setting = report.setting[0].upper() + report.setting[1:]
    write(box.y1 + 0.2, _wrapped(setting, letters, 1), color=_GREY, size=10)
    write(box.y1 + 0.47, _wrapped(title, int(letters * 0.6), 2), size=13, weight="bold")
    if report.unmodelled:
        footnote += f"Not modelled: {', '.join(report.unmodelled)}."
    write(box.y0 - 0.15, _wrapped(footnote, letters, 4), color=_GREY, size=8, va="top")


def _wrapped(text: str, width: int, lines: int) -> str:
    """Text in a few lines, which break before an upgrade where they can."""
    parts = [part.replace(" ", "\0") if len(part) <= width else part for part in re.split(r" (?=\+ )", text)]
    wrapped = textwrap.wrap(" ".join(parts), width, break_on_hyphens=False)
    if len(wrapped) > lines:
        wrapped = textwrap.wrap(text, width, max_lines=lines, placeholder=" \u2026", break_on_hyphens=False)
    return "\n".join(wrapped).replace("\0", " ")


def _percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
