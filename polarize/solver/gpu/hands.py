"""The two ranges as the shaders hold them, in quads of four columns. See hands.wgsl."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBO_BITS, HIGH, LOW, Cards, bits_of, renamed_places
from polarize.solver.game import Game
from polarize.strength.tables import strengths_on

QUAD = 4
MOST_RENAMINGS = 6  # of three suits; a flop fixes the fourth
ORDER_BYTES = 7 * 16  # of a quad on a board
_PADDING_CARDS = 52, 53  # which no real hand holds


class Columns:
    """The combos that both players have come first, so that one thread holds both twins."""

    def __init__(self, game: Game) -> None:
        self._game, combos = game, game.spot.combos
        is_alone = [~np.isin(combos[player], combos[1 - player]) for player in range(2)]
        self.in_both = int(np.count_nonzero(~is_alone[0]))
        self._combo_in = [np.argsort(alone, kind="stable") for alone in is_alone]
        self._column_of = [np.argsort(order) for order in self._combo_in]
        self.quads = [-(-len(held) // QUAD) for held in combos]

    def spread(self, player: int, by_combo: Any, quads: int = 0, fill: int = 0) -> Any:
        """Put the last axis into the player's columns, padded to their quads or to so many."""
        shape = *by_combo.shape[:-1], QUAD * (quads or self.quads[player])
        columns = np.full(shape, fill, by_combo.dtype)
        columns[..., : by_combo.shape[-1]] = by_combo[..., self._combo_in[player]]
        return columns

    def gathered(self, player: int, by_column: Floats) -> Floats:
        return by_column.take(self._column_of[player], axis=-1)

    def hands(self) -> Any:
        """Return the `Hands` of both players."""
        cards = [
            [
                self.spread(player, card[held], fill=fill)
                for card, fill in zip((HIGH, LOW), _PADDING_CARDS, strict=True)
            ]
            for player, held in enumerate(self._game.spot.combos)
        ]
        starts = [
            np.cumsum([0, len(high), *np.bincount([*high, *low], minlength=54)])
            for high, low in cards
        ]
        tables = []
        for player, (high, low) in enumerate(cards):
            lists, theirs = np.array([0 * high, 1 + high, 1 + low]), starts[1 - player]
            spans = theirs[lists] | theirs[lists + 1] << 16
            fields = np.vstack([high, low, starts[player][lists], spans, self._renamed(player)])
            tables.append(fields.reshape(len(fields), -1, QUAD).transpose(1, 0, 2))
        return np.concatenate(tables).astype(np.uint32, order="C")

    def strengths(self, boards: Sequence[Cards]) -> Ints:
        """Return [boards, both players' columns]. Before the river, every live hand has 1."""
        found, is_a_river = [], np.array([len(board) == 5 for board in boards])
        rivers, bits = [b for b in boards if len(b) == 5], np.array([[bits_of(b)] for b in boards])
        for player, held in enumerate(self._game.spot.combos):
            strength = (bits & COMBO_BITS[held] == 0).astype(np.uint32)
            strength[is_a_river] *= strengths_on(np.array(rivers), held)
            found.append(self.spread(player, strength))
        return np.hstack(found)

    def _renamed(self, player: int) -> Ints:
        places = renamed_places(self._game.spot.combos[player], self._game.renamings)
        columns = self.spread(player, self._column_of[player][places])
        return np.pad(columns, ((0, MOST_RENAMINGS - len(columns)), (0, 0)))
