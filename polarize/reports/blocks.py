"""The pieces of a report. A view puts them together once, for the terminal and the page alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

# Three steps of one hue for amounts, and two hues for things that oppose each other.
Tone = Literal["", "low", "mid", "high", "cool", "warm"]


class Heading(NamedTuple):
    """The title of a part of a report."""

    text: str


class Text(NamedTuple):
    """A paragraph. A quiet one is an aside."""

    text: str
    quiet: bool = False


class Verbatim(NamedTuple):
    """Text for another program to read, which must not be wrapped."""

    text: str


class Facts(NamedTuple):
    """Labels, each with text that may run over several lines."""

    rows: Sequence[tuple[str, str]]


class Table(NamedTuple):
    """A header may have two lines. `align` has < or > for each column; by default <>>>..."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = "<"

    def side(self, column: int) -> str:
        return self.align[column] if column < len(self.align) else ">"


class Cell(NamedTuple):
    """One square of a grid."""

    text: str = "."
    tone: Tone = ""
    figure: str | None = None  # in place of a text that names the class, as a page's grid does


class Grid(NamedTuple):
    """Rows of 13 cells under the ranks A to 2: one row for each rank, or for each suit."""

    row_labels: str
    cells: Sequence[Cell]
    caption: str

    def rows(self) -> list[tuple[str, Sequence[Cell]]]:
        return [
            (label, self.cells[13 * r : 13 * r + 13]) for r, label in enumerate(self.row_labels)
        ]


class Step(NamedTuple):
    """One of several views that a reader goes through in turn."""

    name: str  # on its button
    blocks: Sequence["Block"]
    title: str = ""
    details: Sequence["Block"] = ()  # which only the page shows
    stands_out: bool = False


class Steps(NamedTuple):
    """A page shows one at a time, and the terminal all in a row."""

    steps: Sequence[Step]
    start: int = 0  # the one that a page opens on


Block = Heading | Text | Verbatim | Facts | Table | Grid | Steps


class Explorer(NamedTuple):
    """A part of a page that answers clicks."""

    data: Callable[[], Mapping[str, Any]]


class Deferred(Sequence[Any]):
    """Blocks that are slow to make, and so are made only if they are shown."""

    def __init__(self, make: Callable[[], Sequence[Any]]) -> None:
        self._made = cache(make)

    def __getitem__(self, place: Any) -> Any:
        return self._made()[place]

    def __len__(self) -> int:
        return len(self._made())


class Copyable(str):
    """A fact's text, beside which a page has a button that copies something else."""

    copy: str

    def __new__(cls, text: str, copy: str = "") -> Self:
        made = super().__new__(cls, text)
        made.copy = copy
        return made


@dataclass(frozen=True)
class Report:
    """What to show of a result. The functions run only for `--out`, which alone needs them."""

    title: str
    blocks: Sequence[Block]
    figures: Callable[[], Mapping[str, "Figure"]] = dict
    extra_files: Callable[[], Mapping[str, "str | pd.DataFrame"]] = dict
    sortable: tuple[str, ...] = ()  # the tables that the page lets a reader sort and filter
    page: Sequence[Block | Explorer] = ()  # in place of the blocks and details, where scripts run
    pages: Callable[[], Mapping[str, "Report"]] = dict  # more pages, by file name
    hint: str = ""  # at flags to try next, which only the terminal shows
    details: Sequence[Block] = ()  # which follow on the page, and would crowd a terminal
