"""Cut an Excel workbook into sheets of rows, as they look on the screen."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_BYTES
from polarize.files.decoding import tidy
from polarize.files.document import Document
from polarize.files.sheets import Row

ZIP = b"PK\x03\x04"
OLD_OFFICE = bytes.fromhex("D0 CF 11 E0")
MOST_CELLS = 2_000_000
GRID_REACH = 13  # no grid has a cell further than this from one that is written in

Place = tuple[int, int]


class Filled(str):
    """The text of a cell that has a background colour."""

    colour: str


class Sheet(NamedTuple):
    """One sheet of a workbook, as text and as rows of cells."""

    document: Document
    title: str
    rows: list[Row]


def sheets_of(data: bytes, origin: str) -> list[Sheet]:
    import openpyxl  # slow to import, and few files need it

    document = Document("", origin)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _refuse_huge(document, archive)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about parts that we do not read
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), data_only=computed)
                for computed in (True, False)
            )
        pairs = list(zip(values.worksheets, formulas.worksheets, strict=True))
        stored = [shown._cells[place].value for shown, raw in pairs for place in _formulas(raw)]
        asks = re.search(rb'fullCalcOnLoad="(1|true)', archive.read("xl/workbook.xml"))
        calculated = not (asks and 0 in stored and not any(stored))
        return [_sheet(document, shown, _formulas(raw), calculated) for shown, raw in pairs]
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets every kind of zip and XML error through
        raise document.error(0, "This is not a readable .xlsx file. Save it as CSV.") from None


def refuse_formulas(document: Document, rows: Iterable[Row]) -> None:
    for line, cells in rows:
        if formula := next((cell for cell in cells if cell.startswith("=")), None):
            advice = "Open the file in a spreadsheet and save it again."
            problem = f"{quote(formula)} is a formula that was never calculated. {advice}"
            raise document.error(line, problem, formula)


def _refuse_huge(document: Document, archive: zipfile.ZipFile) -> None:
    from openpyxl.utils import range_boundaries

    if sum(part.file_size for part in archive.filelist) > MAX_BYTES:
        raise document.error(0, "Unpacked, this workbook is over the limit of 16 MiB.")
    pattern = rb'<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*ref="(\w+:\w+)"'  # openpyxl fills these
    areas = (a for part in archive.filelist for a in re.findall(pattern, archive.read(part)))
    bounds = (range_boundaries(area.decode()) for area in areas)
    if sum((right - x + 1) * (bottom - y + 1) for x, y, right, bottom in bounds) > MOST_CELLS // 10:
        raise document.error(0, "Its merged cells are too large. Copy the range to a new file.")


def _formulas(sheet: Any) -> dict[Place, str]:
    cells = sheet._cells.items()  # openpyxl's public ways make every empty cell as well
    return {
        place: str(getattr(c.value, "text", c.value)) for place, c in cells if c.data_type == "f"
    }


def _sheet(document: Document, sheet: Any, formulas: dict[Place, str], calculated: bool) -> Sheet:
    cells = {place: _text(cell) for place, cell in sheet._cells.items()}
    for place, formula in formulas.items():
        cell = sheet._cells[place]
        if cell.data_type == "n" and (cell.value is None or not calculated):
            cells[place] = formula  # which is then an error wherever it is read, and never 0
    _repeat_merged(cells, [area.bounds for area in sheet.merged_cells.ranges])
    rows, columns = (_in_use(cells, axis) for axis in range(2))
    if len(rows) * len(columns) > MOST_CELLS:
        raise document.error(0, f"A sheet has over {MOST_CELLS:,} cells. Copy the range out.")
    table = [(row, [cells.get((row, column), "") for column in columns]) for row in rows]
    lines = {row: " ".join(texts) for row, texts in table}
    text = "\n".join(lines.get(row, "") for row in range(1, max(rows, default=0) + 1))
    return Sheet(Document(text, f"{document.origin}, sheet {sheet.title}"), sheet.title, table)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():  # as some programs store the pair 99
        value = int(value)
    text = "" if value is None else " ".join(tidy(str(value)).split())
    if not cell.has_style or getattr(cell.fill, "patternType", None) is None:
        return text
    colour = cell.fill.fgColor
    if colour.type == "theme":
        name = f"theme {colour.theme}" + (f" {colour.tint:+.0%}" if colour.tint else "")
    else:
        name = colour.rgb[-6:].upper() if colour.type == "rgb" else f"colour {colour.value}"
    if name in ("FFFFFF", "theme 0", "colour 9"):  # white is no colour
        return text
    filled = Filled(text)
    filled.colour = name
    return filled


def _repeat_merged(cells: dict[Place, str], areas: list[tuple[int, int, int, int]]) -> None:
    """Give a merged cell's value to all that it covers. A title stands only once in its row."""
    written = Counter(row for (row, _), text in cells.items() if text)
    wide = Counter(top for left, top, right, _ in areas if right > left)
    for left, top, right, bottom in areas:
        value = cells.get((top, left), "")
        for column in range(left, right + 1 if written[top] > wide[top] else left + 1):
            cells |= {(row, column): value for row in range(top, bottom + 1)}


def _in_use(cells: dict[Place, str], axis: int) -> list[int]:
    """Return the rows or columns near some text, so that far-away cells cost nothing."""
    written = {place[axis] for place, text in cells.items() if text}
    last = max((place[axis] for place in cells), default=0)
    near = {n + step for n in written for step in range(-GRID_REACH, GRID_REACH + 1)}
    return sorted(n for n in near if 1 <= n <= last)
