"""The ranges that arrive by a line, and the cache that keeps their flops."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

from polarize import InputError, InputWarning, analyze_board, decompose_ev, exploit_river, solve
from polarize.files import cache
from polarize.solver.driver import Solve

OOP, IP = "JJ-77,AQs-ATs,KQs,T8s,65s", "TT+,AKs,A5s,QJs,AQo:0.5"
DEEP = {"pot": 20, "stack": 200, "tree": "quick"}
TURN = "9s7s4hJd"


@pytest.fixture(scope="module")
def flop():
    return solve("9s7s4h", OOP, IP, **DEEP)


@pytest.fixture
def steps(monkeypatch):
    """The boards of the solver's steps from now on."""
    boards, step = [], Solve.step

    def counted(solver):
        boards.append(solver.game.spot.board)
        step(solver)

    monkeypatch.setattr(Solve, "step", counted)
    return boards


def test_locked_actions_give_the_ranges_that_the_same_filter_does():
    bets = "top-pair+:0.75,flush-draw:0.5"
    after = analyze_board(TURN, IP, OOP, after="xx", lock={"b": "none", "xb": bets}, **DEEP)
    filtered = analyze_board(TURN, f"{IP} | flop: not {bets}", OOP)
    reach = after.summary.pop("reach")
    own = {(key := "expected_polarizability_ev"): after.summary[key]}  # it goes by the depth too
    assert after.summary == approx(
        filtered.summary | own | {"after": "xx", "method": "whole"}, abs=1e-6
    )
    whole = analyze_board(TURN, IP, OOP).hands.query("player == 'hero'").set_index("hand")
    kept = filtered.hands.set_index(["player", "hand"]).weight["hero"] / whole.weight
    assert reach == approx((whole.probability * kept).sum())


def test_the_hero_may_sit_out_of_position(flop):
    node = flop.at("xx-x", "Jd").summary
    found = analyze_board(TURN, OOP, IP, after="xx-x", hero_seat="oop", **DEEP).summary
    assert (found["hero_equity"], found["reach"]) == approx((node["oop_equity"], node["reach"]))
    assert analyze_board(TURN, hero_seat="oop").ranges[0].name == "bb-call"


def test_ev_after_a_line_goes_on_with_the_solutions_game():
    given = {"pot": 20, "stack": 90, "tree": "standard", "accuracy": 0.001}
    node = solve("9s7s4h", OOP, IP, line="xbc", cards="Jd", **given).summary
    parts = decompose_ev(TURN, OOP, IP, after="xbc", **given)
    assert parts.summary["pot"] == approx(20 + 2 * 6.6)
    assert parts.decomposition.total_ev[0] == approx(node["oop_ev"] / node["pot"], abs=0.005)
    assert set(parts.strategy.query("node == 'root'").action) == {"check"}  # OOP has just called


@pytest.mark.filterwarnings("ignore:Only .* of deals")
def test_exploit_gets_the_pot_and_the_stack(flop):
    found = exploit_river(
        f"{TURN}2c", after="xbc-xbc-x", solution=flop, bet="400%", calls="top-pair+"
    ).summary
    put_in = 6.6 + 0.75 * 33.2
    assert (found["pot"], found["bet"]) == approx((20 + 2 * put_in, 200 - put_in))


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: analyze_board(TURN, after="xb"), '"xb" ends before the turn'),
        (lambda: analyze_board(TURN, after="xx-xx-x"), "past the turn"),
        (lambda: analyze_board(TURN, after="xx-r"), "not in this tree"),
        (lambda: analyze_board(TURN, tree="quick"), "`tree` is for the flop's solve"),
        (lambda: analyze_board(TURN, "AA", after="xx", solution="a.zip"), "`hero` is settled"),
        (lambda: decompose_ev(TURN, after="xx-x"), 'Did you mean "xx"'),
        (lambda: decompose_ev(TURN, rake=0.05), "no `rake`"),
        (lambda: exploit_river(f"{TURN}2c", after="xx-xx-b", bet=1, calls="AA"), "Nobody can bet"),
        (lambda: exploit_river(f"{TURN}2c", bet=1, calls="AA"), "Give the `pot`"),
    ],
)
def test_what_will_not_do_is_refused_before_any_solve(steps, call, named):
    with pytest.raises(InputError, match=named):
        call()
    assert steps == []


def test_a_solution_must_be_of_that_flop_in_any_order(flop):
    assert analyze_board("4h9s7sJd", after="xx", solution=flop).summary["reach"] > 0
    with pytest.raises(InputError, match="is of 9s7s4h"):
        analyze_board("9s7sJd4h", after="xx", solution=flop)


def test_a_line_that_nobody_takes():
    with pytest.raises(InputError, match="No hands take"):
        analyze_board(TURN, "AA", "KK", after="bc", lock="b=none", tree="pot")


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="acuracy"):
        analyze_board(TURN, after="xx", acuracy=1)


def ask(board=TURN, hero=IP, **changes):
    return analyze_board(board, hero, OOP, after="xx", **DEEP | {"tree": "pot"} | changes).summary


def test_a_second_question_about_a_flop_solves_nothing(empty_cache, steps):
    first = ask()
    steps.clear()
    assert ask() == first
    assert ask("4h7s9s2c", IP.replace("TT+", "AA-TT"))["reach"] != first["reach"]
    assert steps == []


@pytest.mark.filterwarnings("ignore:Only .* of deals")
@pytest.mark.parametrize(
    "change",
    [{"hero": "TT+"}, {"stack": 21}, {"rake": 0.1}, {"accuracy": 0.02}, {"lock": "xx-b=99"}],
)
def test_whatever_decides_a_solve_is_in_its_key(steps, change):
    ask()
    steps.clear()
    ask(**change)
    assert steps


def test_another_view_of_a_flops_ev_solves_nothing(empty_cache, steps):
    given = DEEP | {"tree": "pot", "accuracy": 0.01}
    first = decompose_ev("9s7s4h", OOP, IP, **given)
    steps.clear()
    again = decompose_ev("9s7s4h", OOP, IP, line="xx-x", card="Jd", **given)
    assert (steps, again.hands.equals(first.hands)) == ([], True)
    assert again.decomposition.equals(first.decomposition)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1], lambda data: b"", lambda data: data.replace(b"20.0", b"21.0") + b" "],
)
def test_a_damaged_entry_is_solved_again(empty_cache, damage):
    first = ask()
    (entry,) = empty_cache.iterdir()
    entry.write_bytes(broken := damage(entry.read_bytes()))
    assert ask() == first
    assert entry.read_bytes() != broken


def test_writers_at_once_leave_one_whole_entry(empty_cache):
    key, contents = cache.Key("test", "a", b""), [bytes([n]) * 2**20 for n in range(16)]

    def write_and_read(content):
        cache.keep(key, content)
        return cache.recall(key)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, contents)) <= set(contents)
    assert len(list(empty_cache.iterdir())) == 1


def test_a_kill_in_the_middle_of_a_write_keeps_the_old_entry(empty_cache):
    cache.keep(key := cache.Key("test", "a", b""), b"old")
    dying = (
        "import os, pathlib; from polarize.files import cache;"
        "pathlib.Path.replace = lambda *_: os._exit(9);"
        "cache.keep(cache.Key('test', 'a', b''), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert cache.recall(key) == b"old"
    (draft,) = empty_cache.glob("*.part")
    os.utime(draft, (0, 0))
    cache.keep(key, b"new")
    assert not draft.exists()


def test_the_limit_drops_large_old_entries_and_never_a_users_file(empty_cache, monkeypatch, cli):
    monkeypatch.setenv("POLARIZE_CACHE_GIB", str(5 / 1024))
    (empty_cache / "my.own.txt").write_text("kept")
    for age, (name, size) in enumerate({"rows": 9, "a": 2**21, "b": 2**21, "c": 2**21}.items()):
        cache.keep(key := cache.Key("test", name, b""), bytes(size))
        os.utime(key.path, (age, age))
    assert [entry.about for entry in cache.entries()] == ["c", "b", "rows"]
    assert '"cleared": 3' in cli("cache", "--clear", "--json").stdout
    assert [path.name for path in empty_cache.iterdir()] == ["my.own.txt"]


def test_a_cache_that_cannot_be_written_only_warns(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("POLARIZE_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with pytest.warns(InputWarning, match="cannot be written"):
        assert 0 < ask()["reach"] <= 1


@pytest.mark.parametrize("board", ["9s7s4hJd", "9s7s4hJd2c"])
@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.filterwarnings("ignore:Only .* of deals")
def test_ev_starts_from_a_street_that_was_solved_on_demand(board, fast):
    checks = {"b": "none", "xb": "none"}
    flop = solve("9s7s4h", "AA,76s,65s", "KK,T8s,AJs", tree="pot", fast=fast, only=checks)
    line = "-".join(["xx"] * (len(board) // 2 - 3))
    there, parts = flop.at(line, board[6:]), decompose_ev(board, after=line, solution=flop)
    total = parts.decomposition.total_ev[0]
    assert total == approx(there.summary["oop_ev"] / there.summary["pot"], abs=0.02)
