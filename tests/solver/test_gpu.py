"""The gpu's shaders against the processor's kernels. The trees are small, for lavapipe."""

import json
import re

import numpy as np
import pytest
from pytest import approx

import polarize
from polarize.betting.line import Line
from polarize.betting.rules import IP
from polarize.core.job import Cancelled, Job
from polarize.lessons.countering import best_response
from polarize.lessons.inputs import parse_leans, villain_in
from polarize.solver.backend import DeviceError, Discounts
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.gpu import choosing
from polarize.solver.gpu import device as devices
from polarize.solver.rows import twins
from polarize.solver.solved import SolvedSpot
from polarize.solver.warm_start import warm_start
from polarize.spots.arguments import SpotArguments
from polarize.spots.later_games import AskedGame

ACCURACY = 0.003
RANGES = {"oop": "99,AQs,65s:0.5", "ip": "JJ,77,T8s,AQs:0.25"}
TURN = {"board": "9s7s4hJd", **RANGES, "pot": 20, "stack": 90, "tree": "pot"}
RIVER = TURN | {"board": "9s7s4hJd2c", "tree": "large"}
FLOP = TURN | {"board": "9s7s4s", "turn_bet": "none"}
GAMES = {
    "a flop with three suits alike": FLOP,
    "a raked turn": TURN | {"rake": 0.05, "rake_cap": 2, "raises": 1},
    "every lock": TURN
    | {
        "lock": {"xb": "top-pair+, air:0.3"},
        "only": {"oop river bet": "two-pair+, air:0.2"},
        "always": {"ip any call": "weak-pair+:0.5"},
    },
    "full ranges": RIVER | {"oop": "random", "ip": "random"},
    "a range that is nearly blocked": TURN | {"oop": "AsAh,KK:0.00001", "ip": "AK,QQ"},
}


def on_both(options):
    game = Game(SpotArguments(options).spot())
    return [Solve(game, Goal(ACCURACY, device=device)) for device in ("cpu", "gpu")]


def scatter_regrets(*solves):
    """From none at all, a hand that is indifferent would go where its rounding sends it."""
    game, luck, regrets = solves[0].game, np.random.default_rng(1), {}
    for node in twins(game.spot, game.spot):
        by_action = luck.uniform(20, 60, (len(game.deals[node.street]), len(node.children), 1))
        regrets[node] = by_action * game.met[node.player]
    for solve in solves:
        solve.backend.take(regrets)


def assert_alike(ours, theirs, steps):
    """After so many steps, they have the same strategy, values and best responses."""
    for solve in (ours, theirs):
        for t in range(steps):
            solve.backend.step(Discounts(t, 0.9, t / (t + 1), 0.8, 0.7))
    found, expected = theirs.measure(), ours.measure()
    assert found.exploitability == approx(expected.exploitability, abs=1e-4)
    assert np.hstack(found.hand_best) == approx(np.hstack(expected.hand_best), abs=0.01)
    for both in zip(theirs.backend.give(), ours.backend.give(), strict=True):
        for on_the_gpu, here in zip(*both, strict=True):
            assert np.abs(on_the_gpu.value - here.value).max() < 1e-3 * np.abs(here.value).max()


@pytest.mark.parametrize("name", GAMES)
def test_the_gpu_takes_the_processors_steps_and_finds_its_values(name, gpu):
    scatter_regrets(*(solves := on_both(GAMES[name])))
    assert_alike(*solves, steps=3)


def test_the_gpu_reaches_the_processors_equilibrium(gpu):
    expected, found = (solve.run() for solve in on_both(GAMES["every lock"]))
    assert found.exploitability <= ACCURACY
    assert found.best == approx(expected.best, abs=2 * ACCURACY * TURN["pot"])


def test_a_solve_that_needs_many_buffers_is_the_same(gpu, monkeypatch):
    monkeypatch.setattr(gpu, "largest_buffer", 2**16)
    scatter_regrets(*(solves := on_both(GAMES["a raked turn"])))
    assert len(solves[1].backend._streets[-1].store.shelves) > 1
    assert_alike(*solves, steps=2)


def test_the_gpu_inherits_another_solves_regrets(gpu):
    scatter_regrets(*(earlier := on_both(TURN)))
    locked = on_both(TURN | {"lock": "xb=random"})
    for solve, before in zip(locked, earlier, strict=True):
        solve.inherit(before)
    assert_alike(*locked, steps=1)


def test_the_gpu_starts_from_a_solution(gpu):
    ours, theirs = on_both(TURN)
    known = SolvedSpot.of(ours, ours.run())
    (warm := Solve(theirs.game, theirs.goal, warm_start(theirs.game, known))).step()
    first, line = SolvedSpot.of(warm, warm.measure()), Line.parse("x")
    assert first.at(line, ()).frequencies == approx(known.at(line, ()).frequencies, abs=1e-4)


def test_a_villain_is_leaned_and_countered_alike_on_the_gpu(gpu):
    scatter_regrets(*(solves := on_both(TURN)))
    assert_alike(*solves, steps=2)
    game = AskedGame(solves[0].game.spot, solves[0].goal)
    _, villain = villain_in(game, IP, parse_leans("oop any fold 70%", players=2), None)
    ours, theirs = (best_response(s, s.measure(), villain, (), lambda *_: None) for s in solves)
    assert theirs.played.start.range_ev(IP) == approx(ours.played.start.range_ev(IP), abs=0.005)
    assert_alike(*solves, steps=0)


def test_the_gpu_holds_a_strategy_but_for_its_free_rows(gpu):
    scatter_regrets(*(solves := on_both(TURN)))
    assert_alike(*solves, steps=1)
    for solve in solves:
        frequency = solve.backend.strategy(0, range(1), IP)
        solve.backend.hold(0, range(1), IP, frequency, np.arange(frequency.shape[1])[None] < 2)
    assert_alike(*solves, steps=2)


def test_an_atlas_is_the_same_on_the_gpu(gpu):
    asked = {"boards": ["9s7s4hJd", "Kh7d2s3c", "Qs9s4h2d"], "solve": True, "tree": "pot"}
    ours, theirs = (
        polarize.board_atlas(*RANGES.values(), **asked, accuracy=0.002, device=device).boards
        for device in ("cpu", "gpu")
    )
    assert list(theirs.total_ev) == approx(list(ours.total_ev), abs=0.025)
    assert list(theirs.exploitability) != list(ours.exploitability)


def test_the_command_names_the_gpu_and_its_file_opens_without_one(cli, gpu, monkeypatch):
    flags = [f"--{key}={value}" for key, value in RIVER.items() if key != "board"]
    solved = cli("solve", RIVER["board"], *flags, "--device", "GPU", "--save", "river.zip")
    assert f"device gpu ({gpu.name})" in " ".join(solved.stdout.split())
    monkeypatch.delenv("POLARIZE_GPU")
    summary = json.loads(cli("node", "river.zip", "--json").stdout)["summary"]
    assert summary["device"] == f"gpu ({gpu.name})"
    assert summary["exploitability"] <= 0.005


def test_auto_never_takes_a_software_adapter(gpu):
    assert polarize.solve(**RIVER, device="auto").summary["device"] == "cpu"


def test_a_stopped_solve_goes_on(gpu):
    stopped, unbroken = (on_both(RIVER)[1] for _ in range(2))
    job = Job(lambda _: stopped.iterations == 5 and job.cancelled.set())
    with pytest.raises(Cancelled), job.running():
        stopped.run()
    assert stopped.run().best == unbroken.run().best


def test_a_gpu_that_is_too_small_says_so(gpu, monkeypatch):
    monkeypatch.setattr(gpu, "largest_buffer", 2**10)
    with pytest.raises(DeviceError, match="too little memory for this solve"):
        polarize.solve(**TURN, device="gpu")


def test_a_lost_gpu_says_so_and_is_opened_again(gpu):
    solve = on_both(RIVER)[1]
    solve.step()
    gpu.close()
    with pytest.raises(DeviceError, match=r"was lost: its driver stopped\. Try again"):
        solve.run()
    assert polarize.solve(**RIVER, device="gpu").summary["converged"]


FAKE_WGPU = """
import os, sys, types

class Adapter:
    def __init__(self, name, kind, fault=None, storage=2**15):
        self.info, self.fault = {"device": name, "adapter_type": kind}, fault
        self.limits = {
            "max-compute-workgroup-storage-size": storage,
            "max-compute-invocations-per-workgroup": 256,
            "max-storage-buffers-per-shader-stage": 8,
            "max-storage-buffer-binding-size": 2**31,
            "max-buffer-size": 2**31,
        }

    def request_device_sync(self, required_limits):
        if self.fault == "aborts":
            print("a panic in the driver", file=sys.stderr, flush=True)
            os._exit(1)
        if self.fault:
            raise RuntimeError(self.fault)
        limits = self.limits | {"max-storage-buffer-binding-size": 2**26}
        return types.SimpleNamespace(limits=limits, create_buffer=lambda **_: None)

gpu = types.SimpleNamespace(enumerate_adapters_sync=lambda: [{adapters}])
sys.modules["wgpu.backends.wgpu_native.extras"] = types.SimpleNamespace(set_instance_extras=dict)
"""
BROKEN = (
    "Adapter('Pipe', 'CPU'), Adapter('Big', 'DiscreteGPU', 'aborts'), "
    "Adapter('Old', 'DiscreteGPU', storage=99), Adapter('Odd', 'VirtualGPU', 'no queue')"
)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Give the cards' process a made-up wgpu with these adapters."""

    def having(adapters):
        (tmp_path / "wgpu.py").write_text(FAKE_WGPU.replace("{adapters}", adapters))
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        monkeypatch.setattr(choosing, "_open_devices", {})

    return having


def test_each_adapter_is_tried_and_says_why_it_is_refused(machine):
    machine(BROKEN)
    with pytest.raises(DeviceError) as refused:
        choosing.the_device()
    whys = "Big.*a panic in the driver.*Old.*storage-size is 99.*Odd.*no queue.*Pipe.*is software"
    assert re.search(whys, str(refused.value))


def test_the_best_that_starts_is_taken_within_the_limits_of_its_device(machine):
    machine("Adapter('Small', 'IntegratedGPU'), Adapter('Big', 'DiscreteGPU', 'no queue')")
    with pytest.warns(polarize.InputWarning, match=r"gpu:2 \(Big\) does not start: no queue"):
        found = choosing.the_device()
    assert (found.name, found.largest_buffer) == ("Small", 2**26)


def test_a_user_picks_a_gpu_by_its_number_or_name(machine):
    machine("Adapter('Iris Xe', 'IntegratedGPU'), Adapter('RTX 4090', 'DiscreteGPU')")
    picked = [choosing.the_device(wanted).name for wanted in ("", "1", "iris", "4090")]
    assert picked == ["RTX 4090", "Iris Xe", "Iris Xe", "RTX 4090"]
    with pytest.raises(DeviceError, match=r'called "3".* gpu:1 \(Iris Xe\), gpu:2'):
        polarize.solve(**RIVER, device="gpu:3")


def test_a_missing_gpu_or_package_says_so(cli, machine, monkeypatch):
    machine("")
    for said in ("No graphics card was found", 'pip install "polarize[gpu]"'):
        refused = cli("solve", "9s7s4hJd2c", "--device", "gpu")
        assert refused.exit_code == 2
        assert said in " ".join(refused.stderr.split())
        monkeypatch.setattr(devices, "find_spec", lambda _: None)


def test_an_unknown_device_is_refused():
    with pytest.raises(polarize.InputError, match="cuda"):
        polarize.solve(**RIVER, device="cuda")
