"""What the server holds between requests: one running task, its results, and the uploads."""

import secrets
import tempfile
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request

from polarize.app.look_ahead import LookAhead
from polarize.app.marking import Marking
from polarize.app.task import Task
from polarize.core.errors import InputError
from polarize.files.cache import Key
from polarize.hands.inputs.histories import Upload
from polarize.hands.leaks.result import Leaks
from polarize.lessons.drill import Drill
from polarize.reports.packing import Data
from polarize.solver.driver import Goal, Solve
from polarize.solver.solved import SolvedSpot
from polarize.spots.arguments import SpotArguments
from polarize.table.solved import SolvedTable

MOST_TASKS = 30  # whose answers are kept
MOST_TABLES = 12
MOST_DRILLS = 4


class Opened(NamedTuple):
    """A solution that the server holds."""

    solved: SolvedSpot
    command: str  # that shows its first node
    flags: Mapping[str, Any] = {}  # of a command that solves it again, if it was solved here

    @property
    def goal(self) -> Goal:
        """For more solves like its own, but whole for two players.

        A file's graphics card may not be in this machine.
        """
        given = {"accuracy": self.solved.accuracy, "device": self.flags.get("device") or None}
        return SpotArguments(given).goal(
            fast=self.solved.is_fast and len(self.solved.spot.ranges) > 2
        )

    @property
    def whole_flags(self) -> dict[str, Any]:
        """For a command that takes no fast solve."""
        return {name: value for name, value in self.flags.items() if name != "fast"}


class OpenedTable(NamedTuple):
    """A preflop table that the server holds."""

    solved: SolvedTable
    command: str  # that shows it


class State:
    """All that the server holds for its one user."""

    def __init__(self, memory: float) -> None:
        self.memory = memory
        self.histories: dict[str, list[Upload]] = defaultdict(list)  # by the batch they came in
        self.stores: dict[tuple[str, ...], Path] = {}  # of the batches that are not kept
        self.reading = threading.Lock()  # held while one of those is filled
        self.companions: dict[str, bytes] = {}  # files that an exercise may name
        self.start: Data = {}  # the study that a file on the command line opens
        self.unfinished: dict[Key, Solve] = {}  # a stopped solve, until other work needs its memory
        self.last_whole: Solve | None = None  # for the next to start from, after a lock
        self.look_ahead = LookAhead()
        self._folder = tempfile.TemporaryDirectory(prefix="polarize-", ignore_cleanup_errors=True)
        self._tasks: dict[str, Task] = {}
        self._solutions: OrderedDict[str, Opened] = OrderedDict()
        self._tables: dict[str, OpenedTable] = {}
        self._drills: dict[str, Drill] = {}
        self._leaks: dict[str, Leaks] = {}
        self._lock = threading.Lock()
        self.marking = Marking(must_wait=lambda: self.running is not None)

    @property
    def running(self) -> Task | None:
        return next((task for task in [*self._tasks.values()] if task.is_running), None)

    def begin(self, title: str, work: Callable[[], Data], is_a_solve: bool = False) -> Data:
        with self._lock:
            if self.running:
                raise InputError("Something else is being solved. Wait for it, or stop it above.")
            self.unfinished.clear()
            self.last_whole = self.last_whole if is_a_solve else None
            task = Task(title, work)
            self._tasks = dict([*self._tasks.items(), (task.name, task)][-MOST_TASKS:])
        return {"task": task.name}

    def task(self, name: str) -> Task:
        if name not in self._tasks:
            raise InputError("The app no longer holds that result. Ask for it again.")
        return self._tasks[name]

    def keep(self, opened: Opened) -> str:
        """The solutions that were looked at longest ago give way."""
        with self._lock:
            self._solutions[name := secrets.token_hex(6)] = opened
            sizes = [one.solved.size for one in self._solutions.values()]
            while len(sizes) > 1 and sum(sizes) > self.memory:
                self._solutions.popitem(last=False)
                sizes.pop(0)
        return name

    def solution(self, name: str) -> Opened:
        with self._lock:
            if name not in self._solutions:
                raise InputError("The app no longer holds that solution. Solve or open it again.")
            self._solutions.move_to_end(name)
            return self._solutions[name]

    def keep_table(self, opened: OpenedTable) -> str:
        with self._lock:
            name = secrets.token_hex(6)
            self._tables = dict([*self._tables.items(), (name, opened)][-MOST_TABLES:])
        return name

    def table(self, name: str) -> OpenedTable:
        if name not in self._tables:
            raise InputError("The app no longer holds that table. Solve or open it again.")
        return self._tables[name]

    def keep_drill(self, drill: Drill) -> str:
        with self._lock:
            name = secrets.token_hex(6)
            self._drills = dict([*self._drills.items(), (name, drill)][-MOST_DRILLS:])
        return name

    def drill(self, name: str) -> Drill:
        if name not in self._drills:
            raise InputError("The app no longer holds that drill. Deal again; the score is kept.")
        return self._drills[name]

    def keep_leaks(self, found: Leaks) -> str:
        """Only the last search is held, since it has a mark for every decision."""
        self._leaks = {(name := secrets.token_hex(6)): found}
        return name

    def leaks(self, name: str) -> Leaks:
        if found := self._leaks.get(name):
            return found
        raise InputError("The app no longer holds those leaks. Look for them again.")

    def new_file(self) -> Path:
        return Path(self._folder.name, secrets.token_hex(8))

    def close(self) -> None:
        if task := self.running:
            task.stop()
        with self.marking.stopped(forgets=True):
            self._folder.cleanup()


def _state(request: Request) -> State:
    return request.app.state.held


Held = Annotated[State, Depends(_state)]


async def _saved(request: Request, state: Held) -> Path:
    with (path := state.new_file()).open("wb") as file:
        async for chunk in request.stream():
            file.write(chunk)
    return path


Saved = Annotated[Path, Depends(_saved)]  # an upload that may be too large for memory
