"""Stopping, going on and warm starts, and the driver's own sums against a made-up back end."""

import numpy as np
import pytest
from pytest import approx

from polarize.betting.line import Line
from polarize.core.job import Cancelled, Job
from polarize.files import cache
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.solver.warm_start import warm_start
from polarize.spots.arguments import SpotArguments
from polarize.spots.record import spot_key

SPOT = {
    "board": "9s7s4hJd",
    "oop": "JJ-66,AQs-A9s,KTs+,QTs+,JTs,T9s,98s,AQo:0.5",
    "ip": "TT+,AJs+,A5s-A4s:0.5,KQs,JTs:0.5,76s:0.25,AQo+",
    "pot": 20,
    "stack": 90,
    "tree": "standard",
    "raises": 2,
}
GOAL = Goal(0.001)


def game_of(**changes):
    return Game(SpotArguments(SPOT | changes).spot())


def solution_of(solve):
    return SolvedSpot.of(solve, solve.run())


@pytest.fixture(scope="module")
def solved():
    return solution_of(Solve(game_of(), GOAL))


def test_a_solve_that_goes_on_after_stops_ends_just_as_one_that_never_stopped(solved):
    solve = Solve(game_of(), GOAL)
    for stop in (7, 20, 33):
        job = Job(lambda _, stop=stop: solve.iterations == stop and job.cancelled.set())  # noqa: B023
        with pytest.raises(Cancelled), job.running():
            solve.run()
        assert not SolvedSpot.of(solve, solve.measure(), stopped=True).converged
    again = solution_of(solve)
    assert (again.iterations, again.exploitability) == (solved.iterations, solved.exploitability)
    assert np.array_equal(again.start.frequencies, solved.start.frequencies)


@pytest.mark.parametrize("board", ["9s7s4h", "9s7s4hJd", "9s7s4hJd2c"])
def test_a_warm_start_plays_the_other_solutions_strategy_at_first(board):
    game = game_of(board=board, raises=1)
    known = solution_of(Solve(game, Goal(0.01)))
    (solve := Solve(game, GOAL, warm_start(game, known))).step()
    first = SolvedSpot.of(solve, solve.measure())
    places = [("x", ()), *([("xx-x", (2,)), ("xx-x", (49,))] if len(board) == 6 else [])]
    for line, cards in places:  # IP's, since OOP is updated before its average is first counted
        ours, theirs = (one.at(Line.parse(line), cards) for one in (first, known))
        assert ours.frequencies == approx(theirs.frequencies, abs=1e-4)


@pytest.mark.parametrize(
    "changes", [{}, {"river_bet": [0.5, 1]}, {"ip": "TT+,AJs+,65s"}, {"lock": "b=none"}]
)
def test_a_warm_start_finds_the_same_value_in_another_game(solved, changes):
    game = game_of(**changes)
    cold, warm = (Solve(game, GOAL, start).run() for start in (None, warm_start(game, solved)))
    assert warm.exploitability <= GOAL.accuracy
    assert warm.best == approx(cold.best, abs=2 * GOAL.accuracy * SPOT["pot"])


def test_a_warm_start_keeps_a_lock(solved):
    game = game_of(lock="xb=random")
    locked = solution_of(Solve(game, GOAL, warm_start(game, solved))).start.options[0]
    assert locked.frequencies[1, game.spot.combos[1]] == approx(1)


def test_after_a_lock_an_inherited_solve_is_done_sooner_and_agrees():
    (earlier := Solve(game_of(), Goal(0.005))).run()
    fresh, warm = (Solve(game_of(only="br=two-pair+"), earlier.goal) for _ in range(2))
    warm.inherit(earlier)
    assert warm.run().best == approx(fresh.run().best, abs=2 * 0.005 * SPOT["pot"])
    assert warm.iterations < fresh.iterations


@pytest.mark.parametrize("changes", [{"rake": 0.05}, {"ip": "TT+"}, {"board": "9s7s4hQd"}])
def test_regrets_that_do_not_fit_are_not_inherited(changes):
    (earlier := Solve(game_of(), GOAL)).step()
    (solve := Solve(game_of(**changes), GOAL)).inherit(earlier)
    assert not solve.has_inherited


class Scripted:
    """A back end whose best responses gain 4 and 2, each divided by the iterations."""

    def __init__(self, game, accuracy):
        self.game, self.calls = game, []

    def estimate(self):
        return 1000

    def allocate(self):
        self.calls.append("allocate")

    def step(self, discounts):
        self.calls.append(discounts)

    def measure(self, player, best_response):
        gain = (4, 2)[player] / (len(self.calls) - 1) if best_response else 0
        rake = 0.25 if self.game.spot.tree.betting.rake.share else 0
        return ((1, -1)[player] + gain - rake) * self.game.met[player]


@pytest.mark.parametrize("rake", [0, 0.05])
def test_the_driver_stops_soon_after_the_goal_and_never_before(rake):
    solve = Solve(game_of(rake=rake), Goal(0.001), backend=Scripted)
    found, t = solve.run(), solve.iterations
    assert 150 <= t <= 160  # where (4 + 2) / 2 / t is 0.1% of 20
    assert found.exploitability == approx(3 / t / 20)
    assert found.best == approx((11 + 4 / t - 5 * rake, 9 + 2 / t - 5 * rake))
    assert found.hand_best[1] == approx(found.best[1])


def test_the_driver_discounts_as_documented_and_keeps_to_its_iterations():
    solve = Solve(game_of(), Goal(1e-9, iterations=10), backend=Scripted)
    solve.run()
    allocated, *steps = solve.backend.calls
    assert (allocated, [step.iteration for step in steps]) == ("allocate", list(range(10)))
    assert steps[4].average_kept == 0
    assert steps[9][1:3] == approx((1 - 0.4 / (1 + (9 / 5.5) ** 2.3), 0.9**6))


def test_the_caches_version_goes_with_the_solvers_discounts():
    """If this fails, cached solves are out of date: raise the version, and renew these figures."""
    found = []
    for accuracy in (0.001, 0.005):
        (solve := Solve(game_of(), Goal(accuracy, iterations=9), backend=Scripted)).run()
        found += solve.backend.calls[-1][1:]
    figures = [0.8812, 0.4933, 0.83, 0.496, 0.8812, 0.4933, 0.83, 0.6944]
    assert (cache.VERSION, found) == (6, approx(figures, abs=1e-4))


def test_a_cache_key_is_the_same_in_every_release_of_one_version():
    key = spot_key("solution", game_of(board="4h9s7s", lock="xb=top-pair+").spot, GOAL)
    assert (cache.VERSION, key.path.name) == (6, "9s7s4h.fc7b6901e2080e6e433d4c9a212e56a8.solution")
