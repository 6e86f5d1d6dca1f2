"""Work that outlasts a request."""

import secrets
import threading
from collections.abc import Callable

from polarize.app.answers import FAILURES, failure, job_for
from polarize.core.job import Cancelled, Progress
from polarize.reports.packing import Data


class Task:
    """Work that goes on in a thread, whatever the page does."""

    def __init__(self, title: str, work: Callable[[], Data]) -> None:
        self.name, self._title = secrets.token_hex(6), title
        self._warnings: list[str] = []
        self._measures: list[tuple[int, float]] = []
        self._progress, self._ending = Progress(title, None), Data()
        self._job = job_for(self._warnings)
        self._job.on_progress, self._job.on_measure = self._note, self._measured
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return not self._ending

    def stop(self) -> None:
        self._job.cancelled.set()

    def wait(self) -> None:
        self._thread.join()

    def status(self) -> Data:
        ending = self._ending
        return {
            "name": self.name,
            "title": self._title,
            "running": not ending,
            "said": "Stopping" if self._job.cancelled.is_set() else self._progress.task,
            "done": self._progress.done,
            "measures": [*self._measures],
            "notes": list(dict.fromkeys(self._warnings))[:10],
            **ending,
        }

    def _note(self, progress: Progress) -> None:
        self._progress = progress

    def _measured(self, iterations: int, exploitability: float) -> None:
        is_another_solve = self._measures and iterations <= self._measures[-1][0]
        self._measures = [
            *([] if is_another_solve else self._measures),
            (iterations, exploitability),
        ]

    def _run(self, work: Callable[[], Data]) -> None:
        try:
            with self._job.running():
                self._ending = {"answer": work()}
        except Cancelled:
            self._ending = {"failed": "It was stopped."}
        except FAILURES as error:
            self._ending = {"failed": failure(error)["error"]}
        finally:
            self._ending = self._ending or {"failed": "polarize failed. Its terminal says why."}
