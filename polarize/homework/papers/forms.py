"""A form with a row for each student, or a workbook with a sheet for each answer."""

import re

from polarize.core.errors import listing, quote
from polarize.files.document import Document
from polarize.files.sheets import Row
from polarize.files.workbook import Sheet, refuse_formulas
from polarize.homework.papers import lines
from polarize.homework.papers.paper import Paper
from polarize.homework.papers.words import is_name, is_one_part, question_of
from polarize.ranges.formats.spreadsheet import entries_in
from polarize.ranges.range import Range
from polarize.ranges.text import hand_share

_NO_STUDENT = re.compile(
    r"(?i)(your |my )?(answers?|ranges?|hands?|combos?|notes?|%|share|percent)"
)


def in_form(rows: list[Row]) -> list[Paper]:
    rows = [row for row in rows if any(row[1])]
    return _by_columns(rows) or _by_rows(rows)


def _by_columns(rows: list[Row]) -> list[Paper]:
    """Read a sheet that has the questions down its side, and a column for each student."""
    first = min((next(c for c, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    table = [cells[first:] for _, cells in rows]
    asked = [
        place
        for place, (title, *_) in enumerate(table)
        if ":" not in title[:-1] and question_of(title)
    ]
    headers = table[: asked[0]] if asked else []
    names = next((cells for cells in headers if is_name(cells[0])), headers[-1] if headers else [])
    students = [
        column
        for column, name in enumerate(names)
        if column
        and name
        and not (_is_aside(name) or _NO_STUDENT.fullmatch(name) or question_of(name))
    ]
    # Lines of words that were cut at their spaces or commas are ragged, and a sheet is not.
    widths = [len(table[place]) for place in asked]
    if (
        len(students) < 2
        or max(widths) != len(names)
        or any(":" in title for title, *_ in headers[-1:])
    ):
        return []
    header = ["name", *(table[place][0] for place in asked)]
    questions = {c: question for c, title in enumerate(header) if (question := question_of(title))}
    papers = []
    for column in students:
        answers = ["".join(table[place][column : column + 1]) for place in asked]
        papers.append(_row(header, (0, [names[column], *answers]), [0], questions))
    return papers


def _by_rows(rows: list[Row]) -> list[Paper]:
    for top, (_, header) in enumerate(rows[:20]):
        asked = {
            c: q
            for c, title in enumerate(header)
            if (q := question_of(title)) and not _is_aside(title)
        }
        names = [c for c, title in enumerate(header) if is_name(title)]
        names = (
            names
            or [c for c, title in enumerate(header) if re.search("mail|user", title, re.I)][:1]
        )
        below = [row for row in rows[top + 1 :] if row[1] != header and row[1][0][:3] != "```"]
        is_header = (names or len(asked) > 1) and not any(hand_share(t) > 0.5 for t in header)
        if below and below[0][1][0].endswith(":"):  # lines such as "Open: 22+", cut at spaces
            continue
        if asked and is_header and below and len(below[0][1]) > max([*asked, *names]):
            return [_row(header, row, names, asked) for row in below]
    return []


def _is_aside(title: str) -> bool:
    return re.search(r"score|feedback|points|comment|why|explain", title, re.IGNORECASE) is not None


def _row(header: list[str], row: Row, names: list[int], asked: dict[int, tuple[str, str]]) -> Paper:
    line, cells = row
    cells = cells + [""] * (len(header) - len(cells))
    paper = Paper(" ".join(filter(None, (cells[c] for c in names))) or None, row=line)
    if any(cells[len(header) :]):
        paper.fault = "It has more cells than the header. An answer with commas needs quotes."
    titles = [header[column].casefold() for column in names if cells[column]]
    if len(set(titles)) < len(titles):
        paper.fault = "It has several students side by side. Give each a row, or each a column."
    for column, question in asked.items():
        answer = cells[column]
        if re.fullmatch(r"0\.\d+|1", answer):  # a spreadsheet keeps 44% as 0.44
            answer = f"{100 * float(answer):g}%"
        paper.add(question, answer, is_one_part(header[column]))
    return paper


def in_workbook(sheets: list[Sheet], name: str) -> list[Paper]:
    if papers := [paper for sheet in sheets for paper in in_form(sheet.rows)]:
        return papers
    paper = Paper()
    typed = []
    for sheet in sheets:
        if question := question_of(sheet.title):
            paper.add(question, _answer(sheet, question[1]))
        else:
            typed += ["\t".join(filter(None, cells)) for _, cells in sheet.rows]
    if not paper.answers:
        text = "\n".join(line.replace("\t", ": ", 1).replace("::", ":") for line in typed)
        return lines.read(Document(text, name), None)
    named = (text.split("\t") for text in typed)
    paper.student = next(
        (cells[1] for cells in named if len(cells) == 2 and is_name(cells[0])), None
    )
    return [paper]


def _answer(sheet: Sheet, action: str) -> Range | str:
    entries = entries_in(sheet)
    if len(entries) > 1:  # then one is of the hands that fold, or of another action
        entries = [e for e in entries if e.name.lower() not in ("f", "fold", "no", "n", "false")]
    if len(entries) > 1:
        names = listing(quote(entry.name) for entry in entries)
        raise sheet.document.error(
            0, f"It holds several ranges: {names}. Keep the one to {action}."
        )
    if entries:
        return Range(entries[0].read(), f"the sheet {sheet.title}")
    refuse_formulas(sheet.document, sheet.rows)
    return " ".join(sheet.document.text.split())
