"""The report's charts, as inline SVG. Text stays text, so the browser finds fonts for it."""

from __future__ import annotations

import contextlib
import io
import math
import re
import threading
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from rich.cells import cell_len, set_cell_size

from boardwright.diagnostics import printable
from boardwright.lab.stats.intervals import Interval

INK, MUTED, FAINT, GREY = "#1d2630", "#5d6977", "#e4e7eb", "#9aa4b0"
UP, DOWN = "#0b7285", "#c2570c"
SERIES = (UP, DOWN, "#6741d9", "#5c940d", "#c2255c", "#1971c2", "#8a6d1d", MUTED)
_WIDTH, _ROW, _LETTER = 4.3, 0.25, 0.078  # inches; a wider chart's text is too small on a phone
_LONGEST_LABEL = 24
LETTERS_ACROSS = 44
_MOST_BINS = 40
_LEGEND_COLUMNS = 3
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "boardwright",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.left": False,
    "ytick.labelcolor": INK,
    "grid.color": FAINT,
    "legend.frameon": False,
}
_DRAWING = threading.Lock()  # matplotlib's settings are global


class Point(NamedTuple):
    label: str
    value: float | None
    ci: Interval | None
    clear: bool = False


@contextlib.contextmanager
def new_axes(height: float, left: float, top: float = 0.1) -> Iterator[Axes]:
    """Margins are set by hand, since matplotlib cannot measure letters that its font lacks."""
    with _DRAWING, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        below, right = 0.52, 0.2
        total = height + below + top
        box = left / _WIDTH, below / total, 1 - (left + right) / _WIDTH, height / total
        yield Figure((_WIDTH, total)).add_axes(box)


def to_svg(axes: Axes) -> Markup:
    text, figure = io.StringIO(), axes.get_figure()
    assert isinstance(figure, Figure)
    blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(text, format="svg", metadata=blank, transparent=True)
    svg = text.getvalue()
    svg = re.sub(r'<g id="[^"]*"|<style.*?</style>', _without_names, svg[svg.index("<svg") :])
    return Markup(re.sub(r"(?<=; )font-family: [^;\"<>]*;?|(?<=>)\s+(?=<)", "", svg))


def _without_names(match: re.Match[str]) -> str:
    """Ids and styles would apply to the whole page."""
    return "<g" if match[0].startswith("<g") else ""


def shortened(label: str, cells: int = _LONGEST_LABEL) -> str:
    label = printable(label).replace("\ufffe", "").replace("\uffff", "")
    return label if cell_len(label) <= cells else set_cell_size(label, cells - 1).rstrip() + "…"


def set_ticks(axis: Any, share: bool, signed: bool = False, whole: bool = False) -> None:
    def write(value: float, _: object) -> str:
        shown = round(value * (100 if share else 1), 8)
        return f"{shown:{'+' if signed and shown else ''}z,.10g}" + "%" * (share and not signed)

    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole))
    axis.set_major_formatter(FuncFormatter(write))


def add_legend(axes: Axes, names: Sequence[str], handles: Sequence[Any]) -> None:
    axes.legend(
        handles,
        [shortened(name, 12 if len(names) > 2 else 18) for name in names],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=_LEGEND_COLUMNS,
        borderpad=0,
        handlelength=1,
        handletextpad=0.5,
        columnspacing=1,
    )


def legend_height(entries: int) -> float:
    return 0.1 + 0.22 * math.ceil(entries / _LEGEND_COLUMNS) * (entries > 1)


@contextlib.contextmanager
def _rows(labels: Sequence[str], row: float, top: float = 0.1) -> Iterator[Axes]:
    labels = [shortened(label) for label in labels]
    with new_axes(row * len(labels), 0.25 + _LETTER * max(map(cell_len, labels)), top) as axes:
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.grid(axis="x")
        yield axes


def intervals(
    points: Sequence[Point], title: str, reference: float = 0, share: bool = True
) -> Markup:
    """A dot and a line for each. Those that clearly differ from the reference have colour."""
    with _rows([point.label for point in points], _ROW if len(points) > 6 else 0.4) as axes:
        axes.axvline(reference, color=INK, linewidth=0.9, linestyle=(0, (3, 3)))
        for row, (_, value, ci, clear) in enumerate(points):
            if value is not None:
                colour = GREY if not clear else UP if value > reference else DOWN
                if ci:
                    axes.hlines(row, *ci, color=colour, linewidth=2.2, alpha=0.55)
                axes.plot(value, row, "o", color=colour, markersize=6.5)
        set_ticks(axes.xaxis, share, signed=not reference)
        axes.set_xlabel(title)
        return to_svg(axes)


def bars(series: Mapping[str, Sequence[Point]], title: str) -> Markup:
    """Each series has the same labels."""
    labels, thickness = [point.label for point in next(iter(series.values()))], 0.72 / len(series)
    with _rows(labels, _ROW + 0.11 * (len(series) - 1), legend_height(len(series))) as axes:
        handles = []
        for index, points in enumerate(series.values()):
            rows = [row - 0.36 + thickness * (index + 0.5) for row in range(len(points))]
            colour = GREY if index < len(series) - 1 else UP
            handles.append(axes.barh(rows, [p.value or 0 for p in points], thickness, color=colour))
            spans = [(row, *p.ci) for row, p in zip(rows, points, strict=True) if p.ci]
            if spans:
                axes.hlines(*zip(*spans, strict=True), color=INK, linewidth=1.2)
        if len(series) > 1:
            add_legend(axes, list(series), handles)
        set_ticks(axes.xaxis, share=False)
        axes.set_xlabel(title)
        return to_svg(axes)


def histograms(series: Mapping[str, Counter[int]], title: str, tenths: bool = False) -> Markup:
    """With `tenths`, a value is so many tenths of a whole."""
    values = [value for bins in series.values() for value in bins]
    low, high = min(values), max(values)
    width = math.ceil((high - low + 1) / _MOST_BINS)
    edges = [low - 0.5 + width * step for step in range((high - low) // width + 2)]
    with new_axes(1.6, 0.55, legend_height(len(series))) as axes:
        handles = []
        for index, bins in enumerate(series.values()):
            heights, games = [0.0] * (len(edges) - 1), bins.total()
            for value, count in sorted(bins.items()):
                heights[(value - low) // width] += count / games
            if index:
                handles.append(axes.stairs(heights, edges, color=UP, linewidth=1.8))
            else:
                colour, alpha = (GREY, 0.6) if len(series) > 1 else (UP, 0.85)
                handles.append(axes.stairs(heights, edges, fill=True, color=colour, alpha=alpha))
        if len(series) > 1:
            add_legend(axes, list(series), handles)
        axes.set_xlim(edges[0] - width / 4, edges[-1] + width / 4)
        axes.grid(axis="y")
        set_ticks(axes.xaxis, share=False, whole=True)
        if tenths:
            axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value / 10:z.0%}"))
        set_ticks(axes.yaxis, share=True)
        axes.set_xlabel(title)
        return to_svg(axes)


def trends(
    series: Mapping[str, Sequence[Point]], title: str, share: bool, reference: float | None = None
) -> Markup:
    """Each series has a point for each value of an option."""
    labels = [point.label for point in next(iter(series.values()))]
    with new_axes(1.8, 0.65, legend_height(len(series))) as axes:
        handles = []
        if reference is not None:
            axes.axhline(reference, color=INK, linewidth=0.9, linestyle=(0, (3, 3)))
        for index, points in enumerate(series.values()):
            colour, shift = SERIES[index % len(SERIES)], 0.04 * (index - (len(series) - 1) / 2)
            places = [place + shift for place in range(len(points))]
            values = [math.nan if point.value is None else point.value for point in points]
            handles += axes.plot(places, values, "o-", color=colour, markersize=5, linewidth=1.4)
            if spans := [(at, *p.ci) for at, p in zip(places, points, strict=True) if p.ci]:
                axes.vlines(*zip(*spans, strict=True), color=colour, linewidth=2.2, alpha=0.4)
        if len(series) > 1:
            add_legend(axes, list(series), handles)
        shown = range(0, len(labels), math.ceil(len(labels) / 8))
        axes.set_xticks(
            shown, [shortened(labels[at], LETTERS_ACROSS // len(shown)) for at in shown]
        )
        axes.set_xlim(-0.4, len(labels) - 0.6)
        axes.grid(axis="y")
        set_ticks(axes.yaxis, share)
        axes.set_xlabel(shortened(title, LETTERS_ACROSS))
        return to_svg(axes)
