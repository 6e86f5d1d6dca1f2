"""A solution file: what it holds, key by key, and opening or saving one that a user names."""

import zipfile
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from polarize.betting.spot import method
from polarize.betting.tree import Node, NodeKind, Tree
from polarize.core import job
from polarize.core.arrays import Ints
from polarize.core.board import parse_cards
from polarize.core.cards import cards_text
from polarize.core.errors import InputError, printable, quote
from polarize.files import paths, writing
from polarize.files.archives import ArchiveKind, array_in, digest_of
from polarize.files.writing import write_stored
from polarize.solver.backend import CPU, StreetSolution, first_rows_of
from polarize.solver.consistency import is_consistent
from polarize.solver.deals import deals_of
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.spots.record import read_spot_record, spot_record

SOLUTION = ArchiveKind("solution", 3, "polarize solve BOARD --save FILE")
TURNS = "turns.npy"


def solution_bytes(solved: SolvedSpot) -> bytes:
    orders = _stored_orders(solved.spot.tree)[: len(solved.streets)]
    about = {
        **spot_record(solved.spot),
        "nodes": _lines(orders),
        "renamings": solved.renamings.tolist(),
        "next_cards": cards_text(solved.next_cards),
        "iterations": solved.iterations,
        "exploitability": solved.exploitability,
        "accuracy": solved.accuracy,
        "stopped": solved.stopped,
        "device": solved.device,
        "method": method(solved.is_fast),
    }
    arrays = {}
    for street, (order, each) in enumerate(zip(orders, solved.streets, strict=True)):
        for player, own in enumerate(each):
            tables = {"frequency": own.frequency, "value": own.value}
            for table, rows in _stored_rows(solved.spot.tree, order, player).items():
                arrays[_member(street, solved.spot.seats[player], table)] = tables[table].take(
                    rows, axis=1
                )
    if solved.turn_figures is not None:
        arrays[TURNS] = solved.turn_figures[_stored_ends(solved.spot.tree, orders[0])]
    return SOLUTION.packed(about, arrays)


def is_solution(stream: IO[bytes]) -> bool:
    return SOLUTION.holds(stream)


def read_solution(stream: IO[bytes], name: str) -> SolvedSpot:
    return SOLUTION.unpacked(stream, name, _solved)


def _solved(about: dict[str, Any], archive: zipfile.ZipFile) -> SolvedSpot:
    if about.pop("digest", None) != (digest_of(about) if about["format"] > 1 else None):
        raise ValueError("the description was changed")
    spot = read_spot_record(about)
    renamings, cards = np.array(about["renamings"], int), parse_cards(about["next_cards"])
    is_fast = about["format"] > 2 and {"whole": False, "fast": True}[about["method"]]
    orders = _stored_orders(spot.tree)[: 1 if is_fast else Game(spot).kept_streets]
    turns = deals_of(spot.board, renamings)[1] if len(orders) > 1 or is_fast else []
    if (
        len(spot.tree.streets) != 6 - len(spot.board)
        or (is_fast and len(spot.board) != 3)
        or about["nodes"] != _lines(orders)
        or cards != tuple(deal.board[-1] for deal in turns)
    ):
        raise ValueError("the arrays are not those of this tree")

    def read_street(street: int, player: int) -> StreetSolution:
        tables = {}
        for table, rows in _stored_rows(spot.tree, orders[street], player).items():
            shape = (len(cards) if street else 1, len(rows), len(spot.combos[player]))
            stored = array_in(archive, _member(street, spot.seats[player], table), shape)
            tables[table] = stored.take(np.argsort(rows), axis=1)
        return StreetSolution(frequency=tables["frequency"], value=tables["value"])

    streets = [tuple(read_street(street, p) for p in spot.players) for street in range(len(orders))]
    effort = int(about["iterations"]), float(about["exploitability"]), float(about["accuracy"])
    stopped, device = bool(about["stopped"]), printable(str(about.get("device", CPU)))
    solved = SolvedSpot(spot, renamings, cards, streets, *effort, stopped, device)
    if is_fast:
        ends = _stored_ends(spot.tree, orders[0])
        figures = array_in(archive, TURNS, (len(ends), len(cards), len(spot.ranges), 2))
        solved = replace(solved, turn_figures=figures[np.argsort(ends)])
    if not is_consistent(solved):
        raise ValueError("the arrays do not fit the description")
    return solved


def _member(street: int, seat: str, table: str) -> str:
    return f"{street}/{seat}/{table}.npy"


def _stored_orders(tree: Tree) -> list[list[Node]]:
    """Return each street's nodes in the file's order, which is breadth first."""
    orders, order = [], [tree.streets[0][0]]
    while order:
        for node in order:  # which grows as it goes
            if node.kind is NodeKind.DECISION:
                order += _stored_actions(tree, node)
        orders.append(order)
        order = [tree.children(node)[0] for node in order if node.kind is NodeKind.CHANCE]
    return orders


def _stored_actions(tree: Tree, node: Node) -> list[Node]:
    """Return a decision's children by what the player has then put in, the least first."""
    return sorted(tree.children(node), key=lambda child: child.put_in[node.player])


def _stored_rows(tree: Tree, order: list[Node], player: int) -> dict[str, Ints]:
    """For each table, return which of a StreetSolution's rows is in each of the file's."""
    first_rows = first_rows_of(tree.streets[order[0].street])
    actions = [
        first_rows[node] + node.children.index(child.place)
        for node in order
        if node.has_choice and node.player == player
        for child in _stored_actions(tree, node)
    ]
    return {"frequency": np.array(actions, int), "value": np.array([node.place for node in order])}


def _stored_ends(tree: Tree, order: list[Node]) -> list[int]:
    """Return which of the flop's ends is in each row of the file's figures of turns."""
    ends = tree.ends_of(0)
    return [ends.index(node) for node in order if node.kind is NodeKind.CHANCE]


def _lines(orders: list[list[Node]]) -> list[list[str]]:
    return [[str(node.line) for node in order] for order in orders]


def load_solution(file: paths.FilePath) -> SolvedSpot:
    with paths.opened(paths.locate(file)) as stream:
        return read_solution(stream, printable(str(file)))


def place_for_solution(file: paths.FilePath, kind: ArchiveKind = SOLUTION) -> Path:
    path = paths.locate(file)
    writing.check_writable(path.parent)
    with job.current().afresh().running():  # looking at it does not make it an input
        if path.exists() and (path.is_dir() or path.stat().st_size):
            with paths.opened(path) as stream:
                if not kind.holds(stream):
                    raise InputError(
                        f"{quote(path)} exists, and is no {kind.noun}. Choose another name."
                    )
    return path


def write_solution(path: Path, solved: SolvedSpot) -> None:
    write_stored(path, solution_bytes(solved))
