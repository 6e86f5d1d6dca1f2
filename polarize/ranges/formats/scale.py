"""Numbers in CSV and JSON, which may be fractions or percents."""

from collections.abc import Iterable
from functools import cached_property

from polarize.core.arrays import Floats
from polarize.core.errors import quote
from polarize.files.document import Document
from polarize.files.workbook import refuse_formulas
from polarize.ranges.text import ROUNDED, Weights, as_weight, number_of
from polarize.ranges.tokens import hands_of

HandRow = tuple[int, str, str]  # line, hand, weight as written


class Scale:
    """The unit of one grid, table or map: if any bare number is above 1, all are percents."""

    def __init__(self, document: Document, cells: Iterable[str]) -> None:
        self._document = document
        self._cells = cells

    @cached_property
    def _percents(self) -> bool:
        cells = {cell for cell in set(self._cells) if "%" not in cell}
        bare = {number for cell in cells if (number := number_of(cell)) is not None}
        if not bare or not 1 + ROUNDED < max(bare) <= 100:
            return any(1 + ROUNDED < number <= 100.1 for number in bare)
        message = f"Its weights go up to {max(bare):g}, so all of them are read as percents."
        if bare <= set(range(10)):
            message += " If they are action codes, write letters or weights in their place."
        self._document.warn(0, message)
        return True

    def weight(self, line: int, hand: str, cell: str) -> float:
        weight = as_weight(number_of(cell or "0", self._percents))
        if weight is None:
            refuse_formulas(self._document, [(line, [cell])])
            problem = f"{quote(cell)} for {hand} is not a weight from 0 to 1, or a percent."
            raise self._document.error(line, problem, cell)
        return weight

    def read(self, rows: Iterable[HandRow]) -> Floats:
        weights = Weights(self._document)
        for line, hand, cell in rows:
            weight = self.weight(line, quote(hand), cell)
            if weight or hands_of(hand) or not cell:  # a stray name with no weight does no harm
                weights.add(hand.removesuffix("."), weight, line)
        return weights.finish()
