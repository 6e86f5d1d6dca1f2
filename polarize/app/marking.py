"""Mark the listed hands in the background, and give way to whatever the player waits for."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from polarize.app.task import Task
from polarize.core import job
from polarize.hands.marks.losses import Losses
from polarize.hands.store.listing import HandList
from polarize.reports.packing import Data

WHILE_WAITING = 0.1  # seconds between looks


class Marking:
    """The losses of one store by one way of marking, and the task that adds to them."""

    def __init__(self, must_wait: Callable[[], bool]) -> None:
        self.is_paused, self._must_wait = False, must_wait
        self._held: tuple[object, Losses] | None = None
        self._task: Task | None = None
        self._following: object = None
        self._lock = threading.Lock()
        self.in_front = threading.Lock()  # held while one hand is marked for its replay

    @property
    def running(self) -> Task | None:
        return self._task if self._task and self._task.is_running and not self.is_paused else None

    def losses(self, settings: object, make: Callable[[], Losses]) -> Losses:
        """Return those found so far, unless the `settings` have changed."""
        with self._lock:
            if not self._held or self._held[0] != settings:
                self._held = settings, make()
            return self._held[1]

    def follow(self, which: object, losses: Losses, hands: Callable[[], HandList]) -> Data:
        """Go on to the hands of a list, unless it is on them already, and say how that goes."""
        with self._lock:
            if not self.is_paused and self._following != (which, losses):
                earlier, self._following = self._task, (which, losses)
                self._task = Task("Marking your hands", lambda: self._mark(earlier, losses, hands))
            status = self._task.status() if self._task and not self.is_paused else {}
        return {"paused": self.is_paused} | {
            key: status.get(key) for key in ("running", "failed", "notes")
        }

    def pause(self) -> None:
        with self._lock:
            self.is_paused, self._following = True, None
            if self._task:
                self._task.stop()

    @contextmanager
    def from_scratch(self) -> Iterator[None]:
        """Stop and forget while the store changes, since a hand's key may then be another's."""
        with self.in_front, self._lock:
            if self._task:
                self._task.stop()
                self._task.wait()
            self._held = self._task = self._following = None
            yield

    def _mark(self, earlier: Task | None, losses: Losses, hands: Callable[[], HandList]) -> Data:
        if earlier:
            earlier.stop()
            earlier.wait()
        job.stop_if_cancelled()
        for _ in losses.marking(*hands().waiting()):
            job.stop_if_cancelled()
            while self._must_wait() or self.in_front.locked():
                time.sleep(WHILE_WAITING)
                job.stop_if_cancelled()
        return {}
