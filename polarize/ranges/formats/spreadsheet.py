"""Find the ranges in a sheet of cells, which are in grids or in a table."""

from polarize.core.errors import InputError
from polarize.files.document import Document
from polarize.files.sheets import Row, rows_of
from polarize.files.workbook import Sheet, refuse_formulas, sheets_of
from polarize.ranges.formats import grid, hand_table, plain, range_table
from polarize.ranges.formats.contents import Contents, Entry, under, unreadable
from polarize.ranges.text import hand_share


def read_csv(document: Document) -> Contents | None:
    rows = rows_of(document)
    whole = rows_of(document, comments=False) if "#" in document.text else rows
    return _headed(document, rows, whole) or grid.read_without_headers(document, rows)


def read_workbook(document: Document, data: bytes) -> Contents:
    sheets = sheets_of(data, document.origin)
    found = [(s.title, entries) for s in sheets if (entries := entries_in(s, len(sheets) == 1))]
    if not found:
        for sheet in sheets:
            refuse_formulas(sheet.document, sheet.rows)
            grid.read_without_headers(sheet.document, sheet.rows)  # for what is wrong with it
        raise document.error(0, "No sheet holds a 13 x 13 grid or a table of hands and weights.")
    if len(found) > 1:
        return Contents("xlsx", [under(title, e) for title, entries in found for e in entries])
    ((title, entries),) = found
    return Contents(
        "xlsx", [e._replace(aliases=(*e.aliases, under(title, e).name)) for e in entries]
    )


def entries_in(sheet: Sheet, alone: bool = True) -> list[Entry]:
    document, _, rows = sheet
    try:
        contents = _headed(document, rows, rows)
    except InputError as error:
        return [unreadable("", error)]
    try:
        contents = contents or grid.read_without_headers(document, rows)
        if not contents and hand_share(document.text.strip()) >= 0.5:
            contents = plain.read(document)
    except InputError as error:  # any wide table of figures looks a little like a grid
        if alone:
            raise
        document.warn(0, f"This sheet is passed over. {error.reason}")
    return contents.entries if contents else []


def _headed(document: Document, rows: list[Row], with_comments: list[Row]) -> Contents | None:
    """Try the layouts in which headers or hands say what each cell is."""
    return (
        range_table.read_by_header(document, with_comments, needs_the_word=True)
        or grid.read_placed(document, rows)
        or hand_table.read(document, rows)
        or range_table.read_by_header(document, with_comments, needs_the_word=False)
        or range_table.read_by_shape(document, rows)
    )
