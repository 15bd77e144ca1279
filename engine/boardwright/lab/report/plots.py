"""Charts with two numeric axes: curves through a game, scatter plots and heat maps."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, Normalize

from boardwright.lab.report import charts
from boardwright.lab.report.charts import DOWN, GREY, INK, LETTERS_ACROSS, UP, Point

_MOST_WRITTEN = 7, 12  # columns and rows of a heat map whose cells show their figures
_MOST_TICKS = 12
_GOLDEN = 0.618034


def curves(
    series: Mapping[str, Sequence[Point]], share: bool, reference: float | None = None
) -> Markup:
    """Each series has evenly spaced points, from the start of a game to its end."""
    with charts.new_axes(1.8, 0.65, charts.legend_height(len(series))) as axes:
        if reference is not None:
            axes.axhline(reference, color=INK, linewidth=0.9, linestyle=(0, (3, 3)))
        handles = []
        for index, points in enumerate(series.values()):
            colour = GREY if index < len(series) - 1 else UP  # as in the bars beside it
            at = np.linspace(0, 1, len(points))
            handles += axes.plot(at, [p.value or 0 for p in points], color=colour, linewidth=1.8)
            if all(point.ci for point in points):
                low, high = np.array([point.ci for point in points]).T
                axes.fill_between(at, low, high, color=colour, alpha=0.2, linewidth=0)
        if len(series) > 1:
            charts.add_legend(axes, list(series), handles)
        axes.set_xlim(0, 1)
        axes.grid(axis="y")
        charts.set_ticks(axes.xaxis, share=True)
        charts.set_ticks(axes.yaxis, share)
        axes.set_xlabel("Share of the game played")
        return charts.to_svg(axes)


def scatter(dots: Sequence[tuple[float | str, Point]], title: str, share: bool) -> Markup:
    """Effects against a number, with the line that fits them, or against a word."""
    groups = sorted({place for place, _ in dots if isinstance(place, str)})
    across = np.array([groups.index(at) if isinstance(at, str) else at for at, _ in dots], float)
    effects = np.array([point.value or 0 for _, point in dots])
    if groups:  # or dots of the same word would hide each other
        across += 0.5 * (np.arange(len(dots)) * _GOLDEN % 1 - 0.5)
    with charts.new_axes(2.4, 0.65, 0.2) as axes:
        axes.axhline(0, color=INK, linewidth=0.9, linestyle=(0, (3, 3)))
        colours = [GREY if not p.clear else UP if (p.value or 0) > 0 else DOWN for _, p in dots]
        axes.scatter(across, effects, 22, colours, alpha=0.7, linewidths=0)
        if groups:
            axes.set_xticks(range(len(groups)), _staggered(groups), fontsize=8.5)
            axes.set_xlim(-0.5, len(groups) - 0.5)
        else:
            ends = np.array([across.min(), across.max()])
            axes.plot(
                ends, np.polyval(np.polyfit(across, effects, 1), ends), color=INK, linewidth=1
            )
            charts.set_ticks(axes.xaxis, share=False, whole=True)
            axes.set_xlabel(charts.shortened(title, LETTERS_ACROSS))
        for index in {int(effects.argmin()), int(effects.argmax())}:
            side = 1 if across[index] <= (across.min() + across.max()) / 2 else -1
            axes.annotate(
                charts.shortened(dots[index][1].label),
                (across[index], effects[index]),
                (5 * side, 0),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="center",
                fontsize=8.5,
            )
        axes.grid(axis="y")
        charts.set_ticks(axes.yaxis, share=share, signed=True)
        axes.set_ylabel(f"Effect ({'percentage ' * share}points)")
        return charts.to_svg(axes)


def _staggered(labels: Sequence[str]) -> list[str]:
    """On two lines, if one is too short."""
    room = LETTERS_ACROSS // len(labels)
    if max(map(len, labels)) <= room:
        return [charts.shortened(label, room) for label in labels]
    return ["\n" * (at % 2) + charts.shortened(label, 2 * room) for at, label in enumerate(labels)]


def heat_map(
    cells: Sequence[Sequence[Point]],
    columns: tuple[str, Sequence[str]],
    rows: tuple[str, Sequence[str]],
    write: Callable[[float], str],
    is_signed: bool,
) -> Markup:
    """Each axis has a name and values. White is 0 if the figures are signed, or else the least.
    A signed figure that is not `clear` is grey, so that luck does not look like a pattern."""
    grid = np.array([[cell.value for cell in row] for row in cells], float)
    is_grey = np.array([[is_signed and not cell.clear for cell in row] for row in cells])
    low, high = float(np.nanmin(grid)), float(np.nanmax(grid))
    reach = max(-low, high)
    scale = Normalize(-reach, reach) if is_signed else Normalize(low, high)
    colours = LinearSegmentedColormap.from_list("", [DOWN] * is_signed + ["#f7f7f5", UP])
    labels = [charts.shortened(label, 12) for label in rows[1]]
    left = 0.45 + 0.085 * max(map(len, labels))
    with charts.new_axes(min(3.2, max(1, 0.36 * len(labels))), left, 0.3) as axes:
        shades = np.where(is_grey, np.nan, grid)
        colours.set_bad(charts.FAINT)
        axes.pcolormesh(shades, cmap=colours, norm=scale, edgecolors="white", linewidth=0.5)
        axes.set_ylim(len(labels), 0)
        if len(columns[1]) <= _MOST_WRITTEN[0] and len(labels) <= _MOST_WRITTEN[1]:
            for row, column in np.argwhere(~np.isnan(grid)):
                value = grid[row, column]
                depth = abs(value) / reach if is_signed else (value - low) / (high - low)
                ink = "white" if depth > 0.7 and not is_grey[row, column] else INK
                axes.text(
                    column + 0.5, row + 0.5, write(value), ha="center", va="center", color=ink
                )
        key = "Grey may be luck" if is_signed else "Darker is higher"
        axes.set_title(
            f"{write(low)} to {write(high)}. {key}", fontsize=9, color=charts.MUTED, loc="left"
        )
        for axis, (name, values) in (axes.xaxis, columns), (axes.yaxis, (rows[0], labels)):
            shown = range(0, len(values), math.ceil(len(values) / _MOST_TICKS))
            room = 12 if axis is axes.yaxis else max(3, LETTERS_ACROSS // len(shown))
            axis.set_ticks(
                [at + 0.5 for at in shown], [charts.shortened(values[at], room) for at in shown]
            )
            axis.set_label_text(
                charts.shortened(name, max(16, 5 * len(labels)) if axis is axes.yaxis else 40)
            )
        axes.tick_params(length=0, labelcolor=INK)
        axes.spines["bottom"].set_visible(False)
        return charts.to_svg(axes)
