"""Draws the report's charts with Matplotlib, as SVG that stands in the page."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from textwrap import shorten
from typing import Any

import matplotlib as mpl
import numpy as np
from lxml import etree
from markupsafe import Markup
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from triptych.tasks.arrays import Floats
from triptych.warehouse.session import Row

# analysis.css turns these very colours into the page's own, which follow the dark theme.
PANEL_COLOURS = ("#a8571b", "#5b55a5", "#17786b")
INK, FAINT, LINE = "#1f2024", "#66676d", "#dcd8cf"
DASHES = ((0, (5, 2)), (0, (1, 1.5)), "solid")

_STYLE: dict[Any, Any] = {
    "axes.edgecolor": LINE,
    "axes.labelcolor": FAINT,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 9,
    "grid.color": LINE,
    "svg.fonttype": "none",
    "svg.hashsalt": "triptych",
    "text.parse_math": False,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
}
_SETTINGS_IN_USE = threading.Lock()


@contextmanager
def chart(width: float, height: float) -> Iterator[Figure]:
    """Give an empty figure of so many inches, to be drawn and passed to `svg_of` within the block."""
    with _SETTINGS_IN_USE, mpl.rc_context(mpl.rcParamsDefault | _STYLE):
        yield Figure((width, height), layout="constrained")


def svg_of(figure: Figure, label: str) -> Markup:
    """Return a figure as an element. The pages forbid inline styles, so those become attributes."""
    figure.savefig(file := BytesIO(), format="svg", transparent=True)
    svg = etree.fromstring(file.getvalue())
    etree.strip_elements(svg, "{*}style", "{*}metadata")
    for element in svg.iterfind(".//{*}g"):
        element.attrib.pop("id", None)
    for element in svg.iterfind(".//*[@style]"):
        for declaration in element.attrib.pop("style").split(";"):
            name, _, value = declaration.partition(":")
            element.set(name.strip(), value.strip())
    svg.attrib.update({"class": "chart", "role": "img", "aria-label": label})
    return Markup(etree.tostring(svg, encoding="unicode"))


def shares_chart(periods: NDArray[np.datetime64], shares: Floats, period: str) -> Markup:
    """Draw a line over time for each panel. `shares` has a row a period and a column a panel, and NaN leaves a gap."""
    with chart(4.6, 1.8) as figure:
        axes = figure.subplots()
        for column, colour, dashes in zip(shares.T, PANEL_COLOURS, DASHES, strict=False):
            axes.plot(periods, column, color=colour, linestyle=dashes, marker="o", markersize=2, clip_on=False)
        axes.set(ylim=(0, None), ylabel=f"Share, by {period}")
        axes.grid(axis="y")
        axes.xaxis.set_major_locator(days := AutoDateLocator(minticks=3, maxticks=7))
        axes.xaxis.set_major_formatter(ConciseDateFormatter(days, show_offset=False))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
        return svg_of(figure, f"Each panel’s share of articles, by {period}.")


def contrasts_chart(rows: Sequence[Row], titles: Mapping[str, str]) -> Markup:
    """Draw rows of the view `contrasts`, of a measure that is a share, beside a line at zero."""
    with chart(4.6, 0.6 + 0.25 * len(rows)) as figure:
        axes, places = figure.subplots(), range(len(rows))
        estimates, lows, highs = ([100 * row[name] for row in rows] for name in ("estimate", "low", "high"))
        axes.axvline(0, color=FAINT, linewidth=0.8)
        axes.hlines(places, lows, highs, color=INK)
        axes.plot(estimates, places, "o", color=INK, markersize=4)
        names = ([shorten(titles[row[side]], 24, placeholder="…") for side in ("panel", "other_panel")] for row in rows)
        axes.set_yticks(places, list(map(" − ".join, names)))
        axes.set(xlabel="Percentage points, with 95% intervals", ylim=(len(rows) - 0.5, -0.5))
        return svg_of(figure, "The differences between panels. The table below has the numbers.")
