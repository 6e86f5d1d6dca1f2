"""The nodes of a walk, of which the slow ones are made before they are asked for."""

from concurrent.futures import Future, ThreadPoolExecutor

from polarize.app.answers import job_for
from polarize.betting.tree import NodeKind
from polarize.postflop.node_tables import NodeTables
from polarize.postflop.view.explorer import node_data
from polarize.postflop.view.solution import verdict
from polarize.reports.packing import Data
from polarize.solver.solved import SolvedNode


class LookAhead:
    """While a player reads a decision, this makes the end of the street that may follow it.

    That has figures for every next card, and at the end of a turn it solves every river again.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="polarize-ahead")
        self._coming: dict[object, Future[Data]] = {}

    def node(self, here: SolvedNode) -> Data:
        """Return a node's data, and start on where a call or checks from it would lead."""
        earlier = self._coming
        begun = earlier.get(_key(here))
        data = begun.result() if begun and not begun.cancel() else _data(here)
        near = [*here.options, *(last for after in here.options[:1] for last in after.options)]
        self._coming = {
            _key(end): earlier.get(_key(end)) or self._thread.submit(_quietly, end)
            for end in near
            if end.node.kind is NodeKind.CHANCE
        }
        for unwanted in earlier.keys() - self._coming.keys():
            earlier[unwanted].cancel()
        return data


def _key(here: SolvedNode) -> object:
    return here.whole, here.node.line, here.board


def _data(here: SolvedNode) -> Data:
    return node_data(NodeTables(here), verdict)


def _quietly(here: SolvedNode) -> Data:
    with job_for([]).running():
        return _data(here)
