"""Where a plot is drawn, and what a writer may ask of it. Only `show` touches pyplot."""

import io
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypedDict, TypeVar, cast

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from polarize.core import checks
from polarize.core.errors import InputError
from polarize.core.result import Result
from polarize.core.signatures import spelled_out
from polarize.reports.style import literal

LONGEST_TITLE = 200
_PLAIN_TEXT: Any = {"text.usetex": False}  # TeX may be missing, and would take % for a comment

Drawing = TypeVar("Drawing", bound=Callable[..., Figure])
Player = TypeVar("Player")


class Look(TypedDict, total=False):
    """The keywords that every plot takes."""

    ax: Axes | None  # to draw on, where the plot has one panel
    player: str | int | None  # the only one to show
    title: str | None


class Plot(Figure):
    """A figure that shows itself, in a notebook or a window, though pyplot did not make it."""

    def draw(self, renderer: Any) -> None:
        with rc_context(_PLAIN_TEXT):
            super().draw(renderer)

    def show(self, warn: bool = True) -> None:
        from matplotlib import pyplot

        if self.canvas.manager is None:
            pyplot.figure(FigureClass=cast(Any, lambda **_: self))
        pyplot.show()

    def _repr_png_(self) -> bytes:
        self.savefig(png := io.BytesIO(), format="png")
        return png.getvalue()


def plot_of(*kinds: type[Result], made_by: str) -> Callable[[Drawing], Drawing]:
    """Make a function a plot of these kinds of result, which the calls in `made_by` return."""

    def decorate(draw: Drawing) -> Drawing:
        @wraps(draw)
        def plot(result: Result, *arguments: Any, **options: Any) -> Figure:
            if not isinstance(result, kinds):
                given = type(result).__name__
                raise InputError(f"{draw.__name__} plots a result of {made_by}, not this {given}.")
            with rc_context(_PLAIN_TEXT):
                return draw(result, *arguments, **options)

        return cast(Drawing, spelled_out(plot))

    return decorate


class Canvas:
    """One plot's title and panels."""

    def __init__(self, result: Result, look: Look, title: str) -> None:
        own = look.get("title")
        lines = [title, result.setting] if own is None else str(own).splitlines()
        self._title = "\n".join(literal(line, LONGEST_TITLE) for line in lines if line)
        self._ax, self._player, self._titled = look.get("ax"), look.get("player"), own is not None

    @property
    def is_borrowed(self) -> bool:
        return self._ax is not None

    def players(self, names: Sequence[Player]) -> list[Player]:
        """Return those to show."""
        if self._player is None:
            return list(names)
        written = [str(name) for name in names]
        return [names[written.index(checks.choice("a player here", self._player, written))]]

    def panels(
        self,
        names: Sequence[str] = ("",),
        size: tuple[float, float] = (8, 4.8),
        columns: int | None = None,
        **shared: Any,
    ) -> list[Axes]:
        """Return a panel for each name, in one row unless there are fewer `columns`."""
        if self._ax is not None:
            if len(names) > 1:
                problem = f"This plot has {len(names)} panels, and `ax` is one. Leave it out"
                advice = "." if self._player else ", or see if one `player` needs only one."
                raise InputError(problem + advice)
            self.figure = self._ax.figure.figure  # the whole, even of a subfigure
            named = [self._title, ("" if self._titled else names[0])]
            self._ax.set_title("\n".join(filter(None, named)), size=10)
            return [self._ax]
        columns = min(columns or len(names), len(names))
        self.figure = Plot(figsize=size, dpi=100, layout="constrained")
        self.figure.suptitle(self._title, fontweight="bold", size=11, wrap=True)
        grid = self.figure.subplots(-(-len(names) // columns), columns, squeeze=False, **shared)
        panels = list(grid.flat)
        for panel, name in zip(panels, names, strict=False):
            panel.spines[["top", "right"]].set_visible(False)
            panel.set_title(name)
        for panel in panels[len(names) :]:
            panel.set_axis_off()
        return panels[: len(names)]

    def side_by_side(self, names: Sequence[str], height: float = 4.8) -> list[Axes]:
        return self.panels(names, (4 + 3.5 * len(names), height), sharey=True)

    def legend(self, handles: Sequence[Artist]) -> None:
        """Put a key under the panels."""
        style: dict[str, Any] = {
            "handles": handles,
            "ncols": min(len(handles), 4),
            "frameon": False,
        }
        if self._ax is None:
            self.figure.legend(loc="outside lower center", **style)
        else:
            below = -0.14 if self._ax.axison else 0
            self._ax.legend(loc="upper center", bbox_to_anchor=(0.5, below), fontsize=8, **style)
