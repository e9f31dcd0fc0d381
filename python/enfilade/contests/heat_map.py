"""The picture of a tournament: its cross table, with each entrant's rating beside its row."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator, PercentFormatter

from enfilade.contests.records import bounds
from enfilade.legion.analysis import drawing

if TYPE_CHECKING:
    from enfilade.contests.tournaments import Tournament

_RATINGS_INCHES, _GAP_INCHES = 2.6, 0.35


class _Framed(NamedTuple):
    setting: str
    unmodelled: tuple[str, ...]


@matplotlib.rc_context(drawing._STYLE)
def heat_map(result: Tournament) -> Figure:
    count = len(result.names)
    cell = 0.85 if count <= 10 else 0.5
    width, height = cell * count + _GAP_INCHES + _RATINGS_INCHES, 0.7 * cell * count
    figure = Figure(figsize=(width, height))
    table = figure.add_axes((0, 0, cell * count / width, 1))
    image = _cross_table(table, result)
    _ratings(figure.add_axes((1 - _RATINGS_INCHES / width, 0, _RATINGS_INCHES / width, 1)), result)
    key = figure.add_axes((0, -0.3 / height, min(cell * count, 4) / width, 0.13 / height))
    figure.colorbar(image, key, orientation="horizontal", label="The row's score", format=PercentFormatter(1))
    each = result.games // (count * (count - 1) // 2)
    setting = f"{each:,} games for each pair, {result.provenance['rules']}, seed {result.seed}"
    small_print = "A draw counts half. A score in brackets is within chance of 50%. "
    drawing._frame(figure, _Framed(setting, result.unmodelled), "Round robin", small_print)
    return figure


def _cross_table(axes: Axes, result: Tournament) -> AxesImage:
    order = [standing.entrant for standing in result.standings]
    scores = np.full((len(order), len(order)), np.nan)
    for row, column in np.ndindex(scores.shape):
        if record := result.cross_table[order[row]][order[column]]:
            score, low, high = bounds(result.standings[row].score if result.verdict else record.score)
            scores[row, column] = score
            shown = drawing._percent(score)
            colour = "white" if abs(score - 0.5) > 0.325 else "black"
            text = f"({shown})" if low <= 0.5 <= high else shown
            axes.text(column, row, text, ha="center", va="center", color=colour)
    colours = matplotlib.colormaps["RdBu"].with_extremes(bad="#dddddd")
    image = axes.imshow(scores, cmap=colours, vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    names = [
        drawing._wrapped(standing.name, 30, 2 if len(order) <= 10 else 1) for standing in result.standings
    ]
    axes.set_yticks(range(len(order)), names)
    axes.xaxis.tick_top()
    axes.set_xticks(range(len(order)), names, rotation=40, ha="left", rotation_mode="anchor")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    edges = np.arange(0.5, len(order) - 1)
    axes.hlines(edges, -0.5, len(order) - 0.5, color="white")
    axes.vlines(edges, -0.5, len(order) - 0.5, color="white")
    return image


def _ratings(axes: Axes, result: Tournament) -> None:
    means, lows, highs = np.array([bounds(standing.rating) for standing in result.standings]).T
    axes.axvline(0, color="#bbbbbb", linewidth=0.8)
    axes.errorbar(
        means, range(len(means)), xerr=[means - lows, highs - means], fmt="o", color="#333333", capsize=3
    )
    axes.set(ylim=(len(means) - 0.5, -0.5), yticks=[], xlabel="Rating, with its 95% interval")
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.spines[["top", "right", "left"]].set_visible(False)
