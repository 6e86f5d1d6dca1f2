"""Homework as students send it: TOML, lines of text, a workbook, or a form's sheet of many."""

from polarize.core.errors import InputError
from polarize.files import toml
from polarize.files.decoding import decode
from polarize.files.document import Document
from polarize.files.sheets import rows_of
from polarize.files.workbook import OLD_OFFICE, ZIP, sheets_of
from polarize.homework.papers import forms, lines
from polarize.homework.papers.paper import Paper, paper_of_table
from polarize.homework.papers.table_words import TableQuestions
from polarize.homework.papers.words import asking


def papers_in(data: bytes, name: str, questions: TableQuestions | None = None) -> list[Paper]:
    """Return each student's paper in a file.

    `questions` are those of the teacher's exercise, if that is at a table.
    """
    with asking(questions):
        return _papers_in(data, name)


def _papers_in(data: bytes, name: str) -> list[Paper]:
    if data.startswith(ZIP):
        return forms.in_workbook(sheets_of(data, name), name)
    if data.startswith((OLD_OFFICE, b"%PDF", b"{\\rtf")):
        raise Document("", name).error(0, "This kind of file is not read. Ask for plain text.")
    document = decode(data, name)
    try:
        table = toml.parse_toml(document)
    except InputError as broken:
        papers = forms.in_form(rows_of(document, comments=False))
        return papers or lines.read(document, broken if lines.is_like_toml(document) else None)
    return [paper_of_table(toml.of_this_format(table, document))]
