import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from polarize import Range, range_equity
from polarize.core import job
from polarize.core.errors import warn
from polarize.core.job import Cancelled, Job
from polarize.jit.threads import in_threads


def sample(seed=0, first="20%"):
    return range_equity([first, "20%", "20%", "20%"], samples=400_000, seed=seed).players.equity[0]


def test_progress_rises_to_the_whole():
    heard = []
    with Job(heard.append).running():
        sample()
    shares = [progress.done for progress in heard if progress.task == "Sampling deals"]
    assert (len(shares) > 5, shares, shares[-1]) == (True, sorted(shares), 1)


def test_a_cancelled_job_stops_at_the_next_batch():
    heard = []

    def listen(progress):
        if progress.done:
            heard.append(progress)
            stopping.cancelled.set()

    stopping = Job(listen)
    with pytest.raises(Cancelled), stopping.running():
        sample()
    assert len(heard) == 1


def test_calls_in_two_threads_neither_hear_nor_stop_each_other():
    both_started = threading.Barrier(2)

    def call(text, stop):
        warnings = []
        own = Job(lambda _: stop and own.cancelled.set(), warnings.append)
        with own.running():
            both_started.wait()
            Range.parse(text)
            try:
                return [warning.reason.split()[0] for warning in warnings], sample()
            except Cancelled:
                return [warning.reason.split()[0] for warning in warnings], None

    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(call, ["T9s+", "98s+"], [True, False]))
    assert found == [(['"T9s+"'], None), (['"98s+"'], sample())]


def test_workers_belong_to_the_job_that_started_them():
    def work(batch):
        warn(str(batch))
        return job.current()

    warnings = []
    own = Job(on_warning=warnings.append)
    with own.running():
        assert all(found is own for found in in_threads(work, range(9), "Working"))
    assert sorted(map(str, warnings)) == list("012345678")
