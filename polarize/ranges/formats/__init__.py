"""Recognise a range file by its content, and pick one of its ranges.

Each format's reader takes a Document and returns its Contents, or None if it is another format.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np

from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, did_you_mean, listing, printable, quote
from polarize.core.limits import MAX_BYTES
from polarize.files.decoding import decode, tidy
from polarize.files.document import Document
from polarize.files.workbook import OLD_OFFICE, ZIP
from polarize.ranges.filters import Recipe, parse_filters, starts_with_filter
from polarize.ranges.formats import equilab, ini, name_tree, plain, solvers, spreadsheet
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.range import Range

_READERS: tuple[Callable[[Document], Contents | None], ...] = (
    equilab.read,
    name_tree.read_json,
    solvers.read_pio_tree,
    solvers.read_texas_solver,
    name_tree.read_yaml,
    ini.read,
    solvers.read_monker,
    solvers.read_upi,
    spreadsheet.read_csv,
)
_FLOPZILLA_LIBRARY = bytes.fromhex("39 30 00 00 65 00 00 00 FF FE FF")


def from_text(text: str, name: str | None = None) -> Recipe:
    if not isinstance(text, str):
        raise InputError(f"Range text must be a string, not {quote(text)}.")
    if len(text) > MAX_BYTES:
        raise InputError("The range text is over the limit of 16 MiB.")
    text = tidy(text)
    if starts_with_filter(text) or text.lstrip().startswith("|"):
        every = Range(np.ones(COMBOS), "random", "stove")
        return Recipe(every, parse_filters(text.strip().removeprefix("|")))
    document = Document(text)
    label = name or " ".join(text.partition("|")[0].split())
    contents = open_document(document)
    return _chosen(document, contents, name if len(contents.entries) > 1 else None, label)


def from_bytes(data: bytes, origin: str, name: str | None) -> Recipe:
    return _chosen(*open_bytes(data, origin), name, origin)


def open_bytes(data: bytes, origin: str) -> tuple[Document, Contents]:
    document = Document("", origin)
    if data.startswith(ZIP):
        return document, _numbered(spreadsheet.read_workbook(document, data))
    if data.startswith(OLD_OFFICE):
        raise document.error(0, "This is an old or locked Excel file. Save it as .xlsx or CSV.")
    if data.startswith(_FLOPZILLA_LIBRARY) or b"[CAT_HEADER1]" in data.replace(b"\0", b""):
        raise _encoded_library(document)
    document = decode(data, origin)
    return document, open_document(document)


def open_document(document: Document) -> Contents:
    if "\x14" in document.text:
        raise _encoded_library(document)
    contents = next(filter(None, (read(document) for read in _READERS)), None)
    contents = contents or plain.read(document)
    if not contents.entries:
        raise document.error(0, f"It reads as {contents.format}, but it holds no range.")
    return _numbered(contents)


def _chosen(document: Document, contents: Contents, name: str | None, label: str) -> Recipe:
    entry = _choose(document, contents.entries, name)
    label += f"#{entry.name}" if entry.name and document.origin else ""
    filters = () if entry.filters is None else parse_filters(entry.filters)
    return Recipe(Range(entry.read(), label, contents.format), filters)


def _choose(document: Document, entries: list[Entry], name: str | None) -> Entry:
    """Return the only range, or the one that a name or the ending of a name picks."""
    wanted = (name or "").strip()
    matches = _matches(entries, wanted) if wanted else entries
    if len(matches) == 1:
        return matches[0]
    names = [entry.name for entry in matches or entries]
    if not matches:
        endings = [name.rpartition("/")[2] for name in names[:2000]]
        problem = f"No range is named {quote(wanted)}. "
        problem += did_you_mean(wanted, [*names[:2000], *endings])
    elif wanted:
        problem = f"{quote(wanted)} ends {len(names):,} names. Give more of one."
    else:
        problem = f"It holds {len(names):,} ranges. Pick one with FILE#NAME."
    if not any(names):
        raise document.error(0, f"{problem}Its one range has no name, so leave the # out.")
    shown = listing(map(quote, names), 30)
    more = " (`polarize range list FILE` shows all)" if len(names) > 30 else ""
    raise document.error(0, f"{problem.strip()} The names: {shown}{more}.")


def _matches(entries: list[Entry], wanted: str) -> list[Entry]:
    folded = wanted.casefold()
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == wanted,
        lambda name: name.casefold() == folded,
        lambda name: name.casefold().endswith(f"/{folded}"),
        lambda name: name.casefold().endswith(folded),
    )
    for test in tests:
        found = [entry for entry in entries if test(entry.name)]
        if found := found or [entry for entry in entries if any(map(test, entry.aliases))]:
            return found
    return []


def _numbered(contents: Contents) -> Contents:
    """Number the ranges that share a name, so that each can be picked."""
    total, seen = Counter(entry.name for entry in contents.entries), Counter[str]()
    for place, entry in enumerate(contents.entries):
        if total[entry.name] > 1:
            seen[entry.name] += 1
            entry = entry._replace(name=f"{entry.name}/{seen[entry.name]}".lstrip("/"))
        contents.entries[place] = entry._replace(name=printable(entry.name))
    return contents


def _encoded_library(document: Document) -> InputError:
    return document.error(
        0, "This is an encoded Flopzilla or GTO+ library. Export the range from there as text."
    )
