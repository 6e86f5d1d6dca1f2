"""The colours and the drawings that plots share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.image import AxesImage
from matplotlib.ticker import PercentFormatter

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, RANKS
from polarize.core.errors import listing, printable, shortened

# Okabe and Ito's palette, which readers with any colour vision can tell apart.
BLUE, RED, GREEN, ORANGE, SKY, PURPLE, YELLOW, GREY = COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#e69f00"),
    *("#56b4e9", "#cc79a7", "#f0e442", "#999999"),
)
SCALE = "viridis"
LONGEST_LABEL = 36
MOST_LABELS = 30
# The hues that players know, at lightnesses that any colour vision tells apart.
_DEEPEST_RED = 0.85
_PASSIVE = {"fold": "#7fb2e0", "check": "#b4e2b9", "call": "#b4e2b9"}


def literal(text: str, longest: int = LONGEST_LABEL) -> str:
    """Keep a user's words short, and from being read as mathematics."""
    return shortened(printable(text), longest).replace("$", r"\$")


def label_points(panel: Axes, x: pd.Series, y: pd.Series, names: pd.Series) -> None:
    """Name the points of a scatter if they are few, but for those too near another's label."""
    points = names.groupby([x.round(9).to_numpy(), y.round(9).to_numpy()]).unique()
    if not 0 < len(points) <= MOST_LABELS:
        return
    panel.margins(0.1)
    room = np.ptp([panel.get_xlim(), panel.get_ylim()], axis=1) * (0.09, 0.035)
    taken: list[tuple[float, float]] = []
    for place, same in points.items():
        if not any((np.abs(np.subtract(place, other)) < room).all() for other in taken):
            taken.append(place)
            text = literal(listing(same, 2))
            is_near_the_edge = place[0] > panel.get_xlim()[1] - 2.5 * room[0]
            offset, side = ((-4, 3), "right") if is_near_the_edge else ((4, 3), "left")
            panel.annotate(
                text, place, offset, textcoords="offset points", ha=side, size=7.5, in_layout=False
            )


def in_percent(panel: Axes, axes: str = "xy") -> None:
    for name in axes:
        getattr(panel, f"{name}axis").set_major_formatter(PercentFormatter(1))


def thinned(count: int, most: int) -> slice:
    """Pick evenly spaced ticks out of `count`, and no more than `most`."""
    return slice(None, None, -(-count // most))


def equity_curve(panel: Axes, hands: pd.DataFrame, **line: Any) -> None:
    """Draw hands from the lowest equity to the highest, each as wide as its probability."""
    hands = hands.dropna(subset="equity").sort_values("equity")
    edges = np.append(0, hands.probability.cumsum())
    panel.stairs(hands.equity, edges, baseline=None, linewidth=1.8, **line)
    panel.set(xlim=(0, 1), ylim=(-0.02, 1.02), xlabel="share of the range, weakest hands first")
    panel.grid(visible=True, alpha=0.25)
    in_percent(panel)


def class_heat(
    panel: Axes,
    values: Floats,
    low: float = 0,
    high: float = 1,
    form: str | list[str] = ".0%",
    scale: str = SCALE,
) -> AxesImage:
    """Draw the 13 x 13 grid, with each class's name and figure, in a format or as given."""
    colours = colormaps[scale].with_extremes(bad="#f2f2f2")
    image = panel.imshow(values.reshape(13, 13), cmap=colours, vmin=low, vmax=high)
    for cell, (name, value) in enumerate(zip(CLASS_NAMES, values, strict=True)):
        ink = _ink_on(image, value)
        written = format(value, form) if isinstance(form, str) else form[cell]
        text, ink = (name, GREY) if np.isnan(value) else (f"{name}\n{written}", ink)
        row, column = divmod(cell, 13)
        label = panel.text(column, row, text, ha="center", va="center", size=6.5, color=ink)
        label.set_in_layout(False)
    panel.set_axis_off()
    return image


def action_bars(
    panel: Axes, actions: Sequence[str], widths: Sequence[Floats], height: Floats, size: float = 8.5
) -> list[str]:
    """Draw each class's actions side by side on the 13 x 13 grid, and return their colours."""
    y, x = np.divmod(np.arange(len(CLASS_NAMES)), 13)
    panel.bar(x, 1, 1, y, align="edge", color="#f2f2f2", linewidth=0)
    wagers = sum(action not in _PASSIVE for action in actions)
    depths = np.linspace(0.5, _DEEPEST_RED, wagers)
    if list(actions)[-1] == "allin":  # the deepest, even where it is the only raise
        depths[-1] = _DEEPEST_RED
    reds = iter(colormaps["Reds"](depths))
    colours = [_PASSIVE.get(action) or to_hex(next(reds)) for action in actions]
    left = x * 1.0
    for width, colour in reversed(list(zip(widths, colours, strict=True))):
        panel.bar(left, height, width, y + 1 - height, align="edge", color=colour, linewidth=0)
        left = left + width
    panel.bar(x, 1, 1, y, align="edge", fill=False, edgecolor="white", linewidth=1.2)
    dark = np.array(widths)[len(widths) - wagers :][depths > 0.7].sum(axis=0)
    is_dark = (dark > 0.5) & (height > 0.8)
    for cell, name in enumerate(CLASS_NAMES):
        ink = "white" if is_dark[cell] else "black" if height[cell] > 0 else "#aaaaaa"
        panel.text(
            x[cell] + 0.08, y[cell] + 0.1, name, va="top", size=size, color=ink, in_layout=False
        )
    panel.set(xlim=(0, 13), ylim=(13, 0), aspect="equal")
    panel.set_axis_off()
    return colours


def card_heat(
    panel: Axes, values: pd.Series, low: float, high: float, form: str = ".0%", scale: str = SCALE
) -> AxesImage:
    """Draw the 4 x 13 grid of a figure that is indexed by card."""
    ranks = RANKS[::-1]
    cells = values.reindex([rank + suit for suit in "shdc" for rank in ranks]).to_numpy(float)
    colours = colormaps[scale].with_extremes(bad="#f2f2f2")
    image = panel.imshow(cells.reshape(4, 13), cmap=colours, vmin=low, vmax=high)
    for cell in np.flatnonzero(~np.isnan(cells)).tolist():
        text, ink = format(cells[cell], form), _ink_on(image, cells[cell])
        panel.text(cell % 13, cell // 13, text, ha="center", va="center", size=8, color=ink)
    panel.set_xticks(range(13), ranks)
    panel.set_yticks(range(4), "♠♥♦♣", size=13)
    for label, colour in zip(panel.get_yticklabels(), ("black", RED, BLUE, GREEN), strict=True):
        label.set_color(colour)
    panel.tick_params(length=0)
    panel.spines[:].set_visible(False)
    return image


def _ink_on(image: AxesImage, value: float) -> str:
    red, green, blue, _ = image.to_rgba(np.array([value]))[0]
    return "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 0.5 else "black"
