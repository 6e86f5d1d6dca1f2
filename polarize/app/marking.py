"""Mark the listed hands in the background, and give way to whatever the player waits for."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pandas as pd

from polarize.app.task import Task
from polarize.core import job
from polarize.hands.marks.losses import Losses
from polarize.hands.store.listing import HandList
from polarize.reports.packing import Data

WHILE_WAITING = 0.1  # seconds between looks

Listing = Callable[[pd.DataFrame], HandList]  # beside some losses


class Marking:
    """The losses of one store by one way of marking, and the task that adds to them."""

    def __init__(self, must_wait: Callable[[], bool]) -> None:
        self.is_paused, self._must_wait = False, must_wait
        self._losses: Losses | None = None
        self._method: object = None
        self._hands: object = None
        self._task: Task | None = None
        self._following: object = None
        self._lock = threading.Lock()
        self.in_front = threading.Lock()  # held while one hand is marked for its replay

    @property
    def running(self) -> Task | None:
        return self._task if self._task and self._task.is_running and not self.is_paused else None

    def losses(self, method: object, hands: object, make: Callable[[], Losses]) -> Losses:
        """Return those found so far by a `method`, for a store whose `hands` may have changed."""
        with self._lock:
            earlier = self._losses if method == self._method else None
            if earlier and hands == self._hands:
                return earlier
            latest = make()
            if earlier:
                latest.inherit(earlier)
            self._losses, self._method, self._hands = latest, method, hands
            return latest

    def follow(self, which: object, losses: Losses, hands: Listing) -> Data:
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
    def stopped(self, forgets: bool) -> Iterator[None]:
        """Wait while the store changes. Once hands are taken out, a key may become another's."""
        with self.in_front, self._lock:
            if self._task:
                self._task.stop()
                self._task.wait()
            self._task = self._following = self._hands = None
            if forgets:
                self._losses = None
            yield

    def _mark(self, earlier: Task | None, losses: Losses, hands: Listing) -> Data:
        if earlier:
            earlier.stop()
            earlier.wait()
        job.stop_if_cancelled()
        for _ in losses.marking(*hands(losses.table(with_inherited=False)).waiting()):
            job.stop_if_cancelled()
            while self._must_wait() or self.in_front.locked():
                time.sleep(WHILE_WAITING)
                job.stop_if_cancelled()
        return {}
