"""The solved atlas, here and on a real cluster of local processes."""

import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack

import distributed
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from pytest import approx

from polarize import InputError, analyze_board, board_atlas, decompose_ev, solve
from polarize.atlas.task import BoardTask
from polarize.core.job import Cancelled, Job
from polarize.files import cache

HERO, VILLAIN = "TT+,AKs,A5s,QJs", "JJ-77,AQs,KQs,T8s,65s"
GAME = {"tree": "pot", "pot": 20, "stack": 40, "accuracy": 0.005}
FLOPS = ["9s7s4h", "Th8h3h", "KsKd2s", "As6s5s", "Qh9h8d", "7c4c2c"]
PARTS = ["total_ev", "polarization_ev", "position_ev", "polarizability_ev"]


def atlas(boards=FLOPS, **more):
    return board_atlas(HERO, VILLAIN, boards=boards, solve=True, **GAME | more)


@pytest.fixture(scope="module")
def here():
    return atlas()


def test_the_25_flops_stand_for_all_with_ranges_that_they_were_not_fitted_to():
    few, every = (board_atlas("sb-open", "25%", flops=flops) for flops in (25, "all"))
    assert (len(few.boards), few.boards.weight.sum()) == (25, 22_100)
    for figure in ("hero_equity", "hero_polarizability", "villain_nut_share"):
        assert few.summary[figure] == approx(every.summary[figure], abs=0.005)


def test_a_row_is_what_board_solve_and_ev_give(here):
    row = here.boards.iloc[0]
    parts = decompose_ev(row.board, VILLAIN, HERO, **GAME).decomposition.iloc[1]
    solution = solve(row.board, VILLAIN, HERO, **GAME)
    bets = [1 - solution.at(line).actions.frequency[0] for line in ("", "x")]
    assert row[[*PARTS, "oop_bet", "ip_bet"]].tolist() == approx([*parts[PARTS], *bets])
    figures = analyze_board(row.board, HERO, VILLAIN).summary
    assert row.villain_polarizability == approx(figures["villain_polarizability"])
    assert row.hero_equity + row[PARTS[1:]].sum() == approx(row.total_ev)


def test_a_fast_atlas_has_the_betting_and_no_parts(here, cli):
    fast = atlas(fast=True)
    assert (fast.summary["method"], here.summary["method"]) == ("fast", "whole")
    assert list(fast.boards.columns) == list(here.boards.columns)
    assert fast.boards[PARTS[1:]].isna().all(axis=None)
    for name, tolerance in (("total_ev", 0.008), ("equity_ev", 1e-6), ("ip_bet", 0.12)):
        assert fast.boards[name].tolist() == approx(here.boards[name].tolist(), abs=tolerance)
    assert atlas(FLOPS[:1], fast=True, rake=0.05).summary["total_ev"] < fast.boards.total_ev[0]
    flags = "--hero", HERO, "--villain", VILLAIN, "--tree", "pot", "--out", "out"
    said = " ".join(cli("atlas", "--solve", "--fast", *flags).stdout.split())
    assert "solved fast" in said and "bets most and least" in said and "nan" not in said


def test_the_correlation_is_pearsons(here):
    lead = here.boards.hero_polarizability - here.boards.villain_polarizability
    gain = here.boards.polarizability_ev
    assert here.summary["index_correlation"] == approx(np.corrcoef(lead, gain)[0, 1])
    assert here.summary["index_agreement"] == approx((np.sign(lead) == np.sign(gain)).mean())


@pytest.mark.filterwarnings("ignore:.* of deals take")
def test_after_a_line_the_rows_are_every_turn():
    rows = atlas(["Th8h3h"], after="xx").boards.set_index("board")
    assert len(rows) == 49
    for turn in ("Th8h3hKs", "Th8h3h2h"):
        parts = decompose_ev(turn, VILLAIN, HERO, after="xx", **GAME)
        expected = [*parts.decomposition.iloc[1][PARTS], parts.summary["reach"]]
        assert rows.loc[turn, [*PARTS, "reach"]].tolist() == approx(expected, abs=0.004)


def test_a_stopped_run_goes_on_from_the_cache(here, empty_cache, monkeypatch):
    solved, rows, heard = [], BoardTask.rows, []
    monkeypatch.setattr(BoardTask, "rows", lambda t: solved.append(str(t.board)) or rows(t))

    def listen(progress):
        heard.append(progress.task)
        if progress.task.startswith("2 of"):
            stopping.cancelled.set()

    stopping = Job(listen)
    with pytest.raises(Cancelled), stopping.running():
        atlas()
    assert heard[-1].endswith(" s left")
    assert atlas().boards.equals(here.boards)
    assert Counter(solved) == Counter([*FLOPS, FLOPS[2]])


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"solve": True, "after": "xx-x"}, 'Did you mean "xx"'),
        ({"solve": True, "after": "xb"}, "ends before the turn"),
        ({"solve": True, "lock": "b=none"}, "no `rake`, and no `lock`"),
        ({"solve": True, "flops": 30}, '"30" is not a set of flops'),
        ({"flops": 25, "boards": FLOPS}, "cannot go with `boards`"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "Add `solve`"),
    ],
)
def test_bad_arguments(given, named):
    with pytest.raises(InputError, match=named):
        board_atlas(**given)


def test_without_a_scheduler_dask_is_not_imported():
    code = (
        "import sys, polarize; sys.modules['distributed'] = None;"
        "polarize.board_atlas('AA', 'KK', boards=['9s7s4hJd2c'], solve=True); print('fine');"
        "polarize.board_atlas('AA', 'QQ', boards=['9s7s4hJd2c'], solve=True, scheduler='x')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, 'pip install "polarize[cluster]"' in done.stderr) == ("fine\n", True)


@pytest.fixture
def cluster(tmp_path):
    """Yield a scheduler's address, and a function that adds a worker with a cache of its own."""
    with ExitStack() as stack:
        local = distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True
        )
        stack.callback(local.close)
        workers = []

        def add_worker(*more):
            own = {"POLARIZE_CACHE_DIR": str(tmp_path / str(len(workers)))}
            command = [sys.executable, "-m", "dask", "worker", local.scheduler_address, *more]
            command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
            workers.append(subprocess.Popen(command, env=os.environ | own, cwd=tmp_path))
            stack.callback(workers[-1].wait)
            stack.callback(workers[-1].kill)
            return workers[-1]

        yield local, add_worker


def test_a_cluster_that_loses_a_worker_gives_the_same_rows(here, empty_cache, cluster):
    local, add_worker = cluster
    doomed, _ = add_worker(), add_worker()
    local.wait_for_workers(2, timeout=60)

    def listen(progress):
        if all(worker.processing for worker in list(local.scheduler.workers.values())):
            doomed.kill()

    with Job(listen).running():
        there = atlas(scheduler=local.scheduler_address)
    assert doomed.poll() is not None
    # Kernels that were just compiled may round differently from those that are loaded.
    assert_frame_equal(there.boards, here.boards, atol=1e-6)
    assert {entry.kind for entry in cache.entries()} == {"rows"}


@pytest.mark.parametrize("joins_late", [False, True])
def test_a_worker_of_another_version_is_refused(empty_cache, cluster, joins_late):
    local, add_worker = cluster
    older = "--preload=import polarize; polarize.__version__ = '0.0.1'"
    if not joins_late:
        add_worker(older)
        local.wait_for_workers(1, timeout=60)
    deadline = time.monotonic() + 60

    def listen(progress):
        assert time.monotonic() < deadline

    with (
        Job(listen, lambda waiting: add_worker(older)).running(),
        pytest.raises(InputError, match=r"has 0\.0\.1"),
    ):
        atlas(scheduler=local.scheduler_address)


def test_a_cluster_with_no_workers_says_what_it_waits_for(empty_cache, cluster):
    local, add_worker = cluster
    heard, workers, busy, deadline = [], [], [], time.monotonic() + 90

    stalling = (
        "import time; from polarize.atlas.task import BoardTask;"
        "BoardTask.rows = lambda _: time.sleep(90)"
    )

    def warned(warning):
        if "Waiting for a worker" in str(warning):
            heard.append(str(warning))
            workers.append(add_worker(f"--preload={stalling}"))

    def listen(progress):
        assert time.monotonic() < deadline
        if len(heard) == 2:
            job.cancelled.set()
        elif any(worker.processing for worker in list(local.scheduler.workers.values())):
            busy.append(time.monotonic())
            if busy[-1] - busy[0] > 3:  # so that the worker is counted before it goes
                workers[0].kill()

    with pytest.raises(Cancelled), (job := Job(listen, warned)).running():
        atlas(scheduler=local.scheduler_address)
    assert ["has no workers" in heard[0], "has lost all its workers" in heard[1]] == [True, True]
