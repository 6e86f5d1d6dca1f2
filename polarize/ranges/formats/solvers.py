"""Solvers' own files: Pio trees and UPI lists, TexasSolver scripts, MonkerSolver ranges."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import quote
from polarize.files.document import Document, TextLine
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.formats.solver_settings import Setting, pio_settings, texas_settings
from polarize.ranges.formats.titles import body_of
from polarize.ranges.text import Weights, as_weight, number_of
from polarize.ranges.tokens import hands_of

_SEATS = {"range0": "OOP", "range1": "IP", "set_range_oop": "OOP", "set_range_ip": "IP"}


def read_pio_tree(document: Document) -> Contents | None:
    return _seats_ranges(document, pio_settings, "pio-tree")


def read_texas_solver(document: Document) -> Contents | None:
    return _seats_ranges(document, texas_settings, "texassolver")


def _seats_ranges(
    document: Document, settings_of: Callable[[Document], list[Setting]], name: str
) -> Contents | None:
    if "range" not in document.text.lower():
        return None
    entries = [
        Entry(_SEATS[setting.key.lower()], partial(setting.weights, document))
        for setting in settings_of(document)
        if setting.key.lower() in _SEATS
    ]
    return Contents(name, entries) if entries else None


def read_monker(document: Document) -> Contents | None:
    lines = body_of(document)
    if len(lines) < 2 or not hands_of(lines[0][1]) or ";" not in lines[1][1]:
        return None
    weight = lines[1][1].partition(";")[0].strip()
    if number_of(weight) is None or hands_of(weight):
        return None
    return Contents("monker", [Entry("", partial(_monker_weights, document, lines))])


def _monker_weights(document: Document, lines: list[TextLine]) -> Floats:
    weights = Weights(document)
    for (line, hand), (next_line, figures) in zip(lines[::2], lines[1::2], strict=False):
        weights.add(hand, _fraction(document, next_line, figures.partition(";")[0].strip()), line)
    if len(lines) % 2:
        line, hand = lines[-1]
        raise document.error(line, f"{quote(hand)} has no weight after it. Is the file cut short?")
    return weights.finish()


def read_upi(document: Document) -> Contents | None:
    if document.lines and document.lines[0][1].lower() == "preflopcharts":
        raise document.error(0, "This is a Pio chart file. Copy one range from Pio as text.")
    body = body_of(document)
    if not body or number_of(re.split(r"[\s,;]", body[0][1])[0]) is None:
        return None
    words = [(line, w) for line, text in body for w in re.findall(r"[^\s;]+", text)]
    if len(words) < COMBOS / 2:  # then commas part the numbers, and are not decimal
        words = [(line, part) for line, word in words for part in word.split(",") if part]
    words = words[:-1] if words[-1][1].upper() == "END" else words  # as Pio closes its replies
    numbers = sum(number_of(word) is not None and not hands_of(word) for _, word in words)
    one_list = len({line for line, _ in words}) == 1 or len(body) >= len(words) / 2
    if len(words) != COMBOS and not (one_list and len(words) > 100):
        return None
    if numbers < 0.9 * len(words):
        return None
    return Contents("upi", [Entry("", partial(upi_weights, document, words))])


def upi_weights(document: Document, words: list[TextLine]) -> Floats:
    weights = np.array([_fraction(document, line, word) for line, word in words])
    if len(words) != COMBOS:
        problem = f"A Pio UPI range is 1,326 numbers, and this list has {len(words):,}."
        raise document.error(words[-1][0], problem)
    return weights


def _fraction(document: Document, line: int, word: str) -> float:
    if (weight := as_weight(number_of(word))) is None:
        raise document.error(line, f"{quote(word)} is not a weight from 0 to 1.", word)
    return weight
