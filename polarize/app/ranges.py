"""The range editor's routes: text, files, other tools' formats, and named ranges."""

from fastapi import APIRouter

from polarize.app import named_ranges
from polarize.app.answers import Content, Form, answering
from polarize.core.board import Board
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, printable
from polarize.files.decoding import tidy
from polarize.files.document import Document
from polarize.ranges.filters import Recipe, as_typed, parse_filters, starts_with_filter
from polarize.ranges.formats import from_bytes, from_text, open_bytes, open_document
from polarize.ranges.formats.contents import Contents
from polarize.ranges.terms import Named
from polarize.reports.packing import Data
from polarize.strength.view import kinds_data

routes = APIRouter(prefix="/range")


class Typed(Form):
    """Range text as it stands in the editor."""

    text: str
    pick: str | None = None  # of several ranges in the text
    board: str = ""  # with which the text may name kinds of hand, as a lock's does


class Converted(Form):
    """Asks for a range in another tool's format."""

    text: str
    to: str


class NamedForm(Form):
    """Asks to keep a range under a name, or to forget one."""

    name: str
    text: str | None  # None forgets it


@routes.post("/text")
@answering
def typed(form: Typed) -> Data:
    may_be_several = form.pick is None and not starts_with_filter(form.text.lstrip("| "))
    several = may_be_several and _several(open_document(Document(tidy(form.text))))
    return several or _described(from_text(form.text, form.pick), form.board)


@routes.post("/file")
@answering
def dropped(content: Content, name: str, pick: str | None = None) -> Data:
    several = pick is None and _several(open_bytes(content, printable(name))[1])
    return several or _described(from_bytes(content, printable(name), pick))


@routes.post("/convert")
@answering
def convert(form: Converted) -> Data:
    return {"text": from_text(form.text).whole.convert(form.to)}


@routes.get("/named")
@answering
def named() -> Data:
    return _named()


@routes.post("/named")
@answering
def keep(form: NamedForm) -> Data:
    named_ranges.keep(form.name, None if form.text is None else from_text(form.text).whole)
    return _named()


def _named() -> Data:
    ranges, problems = named_ranges.read()
    return {"named": ranges, "problems": problems, "file": str(named_ranges.file())}


def _several(contents: Contents) -> Data:
    return {"choices": [entry.name for entry in contents.entries]} if contents.entries[1:] else {}


def _by_kind(recipe: Recipe, board: Board) -> Data | None:
    """Return the terms that are kinds, for painting to add to, or none if it cannot."""

    def has_a_kind(text: str) -> bool:
        terms = (term for one in parse_filters(text) for term in one.terms)
        return not all(isinstance(term.test, Named) for term in terms)

    if not any(has_a_kind(one.text) for one in recipe.filters):
        return None
    first, *later = recipe.filters
    is_plain = recipe.whole.combos == COMBOS and not (first.street or first.negated)
    text = ", ".join(filter(has_a_kind, filter(None, map(str.strip, first.text.split(",")))))
    if not (is_plain and starts_with_filter(text)) or any(has_a_kind(one.text) for one in later):
        return {"text": ""}
    return {"text": text, "weights": from_text(text).on(board).weights.tolist()}


def _described(recipe: Recipe, board: str = "") -> Data:
    if board:
        cards = Board.parse(board)
        text = as_typed(" | ".join([str(recipe.whole), *(one.text for one in recipe.filters)]))
        weights = recipe.on(cards).weights.tolist()
        found = {"weights": weights, "text": text, "kinds": kinds_data(cards)}
        return found | {"by_kind": _by_kind(recipe, cards)}
    if recipe.filters:
        raise InputError(
            "This box takes a whole range. On Board, filters have a box of their own.",
            token="|",
        )
    held = recipe.whole
    return {"weights": held.weights.tolist(), "text": str(held), "format": held.format}
