"""Cut CSV text and Excel workbooks into rows of cells, and find the ranges in them."""

import csv
import io
import re
import warnings
import zipfile
from functools import partial
from typing import Any

from polarize.core.arrays import Floats
from polarize.core.errors import InputError
from polarize.core.limits import MAX_BYTES
from polarize.formats.decoding import tidy
from polarize.formats.ranges import grid, hand_table, plain, range_table
from polarize.formats.ranges.contents import Contents, Entry, Row
from polarize.ranges.document import Document, uncommented
from polarize.ranges.text import hand_share

MAX_CELLS = 2_000_000


def read_csv(document: Document) -> Contents | None:
    return _ranges_in(document, rows_of(document))


def rows_of(document: Document) -> list[Row]:
    """Cut lines at the separator that most of them have. Text that is no CSV gives no rows."""
    lines = [
        (number, text)
        for number, raw in document.all_lines
        if (text := uncommented(raw)).strip(" ") and not re.fullmatch('"?sep=."?', text, re.I)
    ]
    sample = [text for _, text in lines[:200]]
    marks = (mark for mark in "\t;|," if 2 * sum(mark in text for text in sample) >= len(sample))
    delimiter = next(marks, " ")
    try:
        return [(number, _cells(text, delimiter)) for number, text in lines]
    except csv.Error:
        return []


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return text.split()
    quoted = '"' in text
    cells = (
        next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        if quoted
        else text.split(delimiter)
    )
    return [cell.strip() for cell in cells]


def _ranges_in(document: Document, rows: list[Row]) -> Contents | None:
    return (
        grid.read_with_headers(document, rows)
        or hand_table.read(document, rows)
        or range_table.read(document, rows)
        or grid.read_without_headers(document, rows)
    )


def read_workbook(document: Document, data: bytes) -> Contents:
    sheets: list[tuple[str, list[Entry]]] = []
    for title, rows in _sheets(document, data):
        text = "\n".join(" ".join(cells) for _, cells in rows)
        sheet = Document(text, f"{document.origin}, sheet {title}")
        try:
            contents = _ranges_in(sheet, rows)
            if not contents and hand_share(text) >= 0.5:
                contents = plain.read(sheet)
        except InputError as error:  # one odd sheet must not hide the others
            contents = Contents("", [Entry("", partial(_fail, error))])
        if contents:
            sheets.append((title, contents.entries))
    if not sheets:
        raise document.error(0, "No sheet holds a 13 x 13 grid or a table of hands and weights.")
    entries = [
        entry._replace(name=f"{title}/{entry.name}".rstrip("/")) if len(sheets) > 1 else entry
        for title, found in sheets
        for entry in found
    ]
    return Contents("xlsx", entries)


def _fail(error: InputError) -> Floats:
    raise error


def _sheets(document: Document, data: bytes) -> list[tuple[str, list[Row]]]:
    import openpyxl  # slow to import, and few ranges need it

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist) > MAX_BYTES:
            raise document.error(0, "Unpacked, this workbook is over the limit of 16 MiB.")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about parts that we do not read
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
                for computed in (True, False)
            )
            return [
                (sheet.title, _rows(document, sheet, formulas[sheet.title]))
                for sheet in values.worksheets
            ]
    except InputError:
        raise
    except Exception:  # openpyxl lets every kind of zip and XML error through
        raise document.error(0, "This is not a readable .xlsx file. Save it as CSV.") from None


def _rows(document: Document, values: Any, formulas: Any) -> list[Row]:
    rows: list[list[str]] = []
    width = 0
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs record a wrong size
    for shown, written in zip(values.values, formulas.values, strict=True):
        # A formula that was never calculated stays as its text, so that it is an error and not 0.
        cells = [raw if cell is None else cell for cell, raw in zip(shown, written, strict=True)]
        rows.append(["" if cell is None else tidy(str(cell)).strip() for cell in cells])
        width = max(width, len(cells))
        if width * len(rows) > MAX_CELLS:
            raise document.error(0, f"A sheet has over {MAX_CELLS:,} cells. Copy the range out.")
    padded = (cells + [""] * (width - len(cells)) for cells in rows)
    return list(enumerate(padded, start=1))
