"""Read a solve's whole strategy, in the form that the dense best response takes."""

import numpy as np
import pytest

from polarize.betting.line import Move
from polarize.betting.tree import NodeKind
from polarize.core.cards import CARD_NAMES, COMBO_NAMES, RENAMED_CARD, RENAMED_COMBO


def node_after(tree, history):
    node = tree.streets[0][0]
    for total in history:
        (node,) = (
            child
            for child in tree.children(node)
            if (total is None) == (child.line[-1].move is Move.FOLD)
            and (total is None or child.put_in[node.player] == pytest.approx(total))
        )
        while node.kind is NodeKind.CHANCE:
            (node,) = tree.children(node)
    return node


def strategy_of(solver, ranges):
    spot, game = solver.game.spot, solver.game
    tables = [
        [solver.backend.strategy(street, range(len(deals)), player) for player in range(2)]
        for street, deals in enumerate(game.deals)
    ]
    known, places = len(spot.board), {}  # each board's deal, and the renaming that leads from it
    for deals in game.deals:
        for renaming in game.renamings:
            for k, deal in enumerate(deals):
                cards = [*spot.board, *RENAMED_CARD[renaming, list(deal.board[known:])]]
                places.setdefault(tuple(CARD_NAMES[cards]), (k, renaming))
    columns = {}
    for player, hands in enumerate(ranges):
        for renaming in game.renamings:
            names = list(COMBO_NAMES[RENAMED_COMBO[renaming, spot.combos[player]]])
            columns[player, renaming] = [names.index(hand) for hand in hands]

    def strategy(history, boards):
        node = node_after(spot.tree, history)
        if len(node.children) == 1:
            return np.ones((1, len(boards), len(ranges[node.player])))
        earlier = (n for n in spot.tree.streets[node.street][: node.place] if n.has_choice)
        row = sum(len(n.children) for n in earlier if n.player == node.player)
        table = tables[node.street][node.player][:, row : row + len(node.children)]
        found = [table[k][:, columns[node.player, r]] for k, r in map(places.get, boards)]
        return np.stack(found, axis=1)

    return strategy
