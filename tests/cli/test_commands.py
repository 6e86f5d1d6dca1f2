import csv
import json
import os
import re
import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest
import typer
from processes import spawn

from polarize import InputError, exploit_river
from polarize.cli import app

DOCS = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
COMMANDS = [
    "board 9s7s4h --hero AsKs,99 --card 8h --hand AsKs",
    "board 9s7s4hJd8h",
    "equity AA,AKs 15% --board 9s7s4h",
    "equity 5% 10% 15% 20% --samples 50",
    "atlas --boards data/boards/textures.txt",
    "atlas --hero AA,KQs --villain 99 --boards turns.txt --solve --simplify --after xx --tree pot",
    "board 9s7s4hJd --hero AA,KQs --villain 99,T8s --after xx --tree pot",
    "cache",
    "range show [50]AKs[/50]",
    "range show AA,KQs|overpair --board 9s7s4h",
    "range list",
    "examples mine",
    "hands data/hands",
    "review data/hands --hand-id 1001 --hand-id 1004 --oop QQ+ --ip AQs+ --tree pot",
    "leaks data/players/made.zip --minutes 0",
    "node stored.zip --line x",
    "range convert AA --to grid",
    "preflop sb --shove none",
    "preflop sb --villain equilibrium --stack 20 --open-to 2 --threebet-to allin --ante 1",
    "preflop btn --sb nit.toml --bb nit.toml",
    "preflop table --stacks 20,9,14 --payouts 65,35 --line 'btn raise' --hand 65s",
    "preflop table --players 2 --stack 8 --push-fold --lock 'sb allin=22+'",
    "homework key data/exercises/call-on-the-bubble.toml",
    "preflop equation --c 0.3 --r 0 --s 0 --e 0.4 --b 0 --f 0 --v 0",
    "homework new new.toml",
    "homework check data/homework/exact-answer.toml",
    "homework key data/exercises/article-example.toml",
    "toy akq --bet 0.5 --bet 2",
    "toy beta --bins 8 --a 0 --a 0.5",
    "toy cards --calls 5 --pot 1",
    "toy limit --pot 1 --calls 0.9",
    "ev 9s7s4hJd --oop 99+ --ip AQs+,T8s --card 2c",
    "ev 9s7s4hJd2c --pot 6 --bet 2bb --bet 33.33% --stack 9bb",
    "solve 9s7s4h --oop 99+ --ip AQs+,T8s --tree quick --line xx",
    "solve 9s7s4hJd --oop 99+ --ip AQs+,T8s --line xx-x --cards 2c --hand AsKs",
    "solve 9s7s4hJd2c --oop 99+ --ip AQs+,T8s --line xbf",
    "solve 9s7s4hJd --oop 99+ --ip AQs+,T8s --tree pot --after xx-x",
    "simplify 9s7s4hJd2c --oop 99+,65s --ip AQs+,T8s,88",
    "counter 9s7s4hJd2c --oop 99+,65s --ip AQs+,T8s --lean 'oop any fold +9' --line x",
    "exploit 9s7s4hJd2c --calls-top 0% --pot 10 --bet 1",
]


def is_documented(name):
    return re.search(rf"\b{name}\b", DOCS) is not None


@pytest.mark.parametrize("command", COMMANDS)
def test_json_and_files_say_the_same_and_are_documented(cli, command):
    Path("nit.toml").write_text('call = ""\nthreebet = "QQ+"\nshove = "none"')
    Path("turns.txt").write_text("9s7s4hJd\n9s7s4h2c")
    shutil.copy(Path(__file__).parents[1] / "spots" / "stored" / "2-turn.zip", "stored.zip")
    Path("out").mkdir()
    Path("out/mine.txt").write_text("kept")
    output = json.loads(cli(*shlex.split(command), "--json", "--out", "out").stdout)
    summary = output.pop("summary")
    assert json.loads(Path("out/summary.json").read_text()) == summary
    names = {
        key.removeprefix("hero_").removeprefix("villain_")
        for key in summary
        if not is_documented(key)
    }
    for name, rows in output.items():
        with Path(f"out/{name}.csv").open(encoding="utf-8") as stream:
            header, *lines = csv.reader(stream)
        lines = [[cell.replace("'--", "--", 1) for cell in line] for line in lines]  # no formulas
        assert [dict(zip(header, line, strict=True)) for line in lines] == [
            {key: "" if value is None else str(value) for key, value in row.items()} for row in rows
        ]
        names |= {
            name,
            *(column for column in header if not column.startswith(("hero_", "villain_"))),
        }
    assert [name for name in names if not is_documented(name)] == []
    assert Path("out/report.html").stat().st_size < 2e6
    assert Path("out/mine.txt").read_text() == "kept"


def every_command(command=None, path=()):
    command = command or typer.main.get_command(app)
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, (*path, name))


def test_no_command_with_tables_is_left_out():
    commands = {path[0] for path in every_command() if path} - {"app"}
    assert commands == {command.split()[0] for command in COMMANDS}


@pytest.mark.parametrize("path", list(every_command()), ids=" ".join)
def test_help_has_an_example_that_parses(cli, path, monkeypatch):
    example = shlex.split(cli(*path, "--help").stdout.split("Example:")[1])
    assert example[: len(path) + 1] == ["polarize", *path]
    monkeypatch.setattr("polarize.cli.running.run", lambda *_: sys.exit(42))
    monkeypatch.setattr("polarize.app.server.Server", lambda *_: sys.exit(42))
    assert cli(*example[1:]).exit_code == 42


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("board 9s7s4h --hero nowhere.txt", "nowhere.txt"),
        ("board 9s7s4h --out data/realization.csv/x", "realization.csv"),
        ("range show [bold]AA", "[bold]"),
        ("range show 'AA,\x1b[2J'", "\\x1b"),
        ("atlas --boards boards.csv --out .", "replace the input"),
        ("homework check data/homework missing.toml", "missing.toml"),
    ],
)
def test_bad_input_exits_2_and_is_quoted(cli, command, named):
    Path("boards.csv").write_text("9s7s4h")
    done = cli(*shlex.split(command))
    assert (done.exit_code, named in done.stderr) == (2, True)
    assert Path("boards.csv").read_text() == "9s7s4h"


def test_two_ranges_from_standard_input(cli):
    done = cli(
        "equity",
        "--json",
        "--",
        "-#oop",
        "-#ip",
        stdin="#Range0#AA\n#Range1#KK,QQ".encode("utf-16"),
    )
    assert [row["combos"] for row in json.loads(done.stdout)["players"]] == [6, 12]


def test_a_students_name_stays_text_in_the_gradebook(cli):
    text = Path("data/homework/exact-answer.toml").read_text().replace("The exact answer", "=1+1")
    Path("a.toml").write_text(text)
    assert "=1+1" in cli("homework", "check", "a.toml", "--out", "out").stdout
    assert ",'=1+1," in Path("out/students.csv").read_text()


def test_a_narrow_range_is_called_narrow(cli):
    assert "Hero's range is too narrow" in cli("board", "9s7s4hJd", "--hero", "AK").stdout
    assert "too narrow" not in cli("board", "9s7s4hJd").stdout


def test_help_imports_nothing_heavy():
    _, imports = spawn("-X", "importtime", "-m", "polarize", "--help").communicate()
    assert b"typer" in imports
    assert not re.search(rb"numba|pandas|numpy", imports)


def test_output_survives_a_code_page_and_a_closed_pipe(folder):
    Path("r.ini").write_text("[範囲]\na = AA", encoding="utf-8")
    printed, _ = spawn(
        "-m", "polarize", "range", "list", "r.ini", PYTHONIOENCODING="cp437"
    ).communicate()
    assert b"??/a" in printed
    with spawn("-m", "polarize", "range", "show", "random", "--json") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_warnings_into_a_closed_pipe_change_nothing(folder):
    with spawn("-m", "polarize", "range", "show", "T9s+", "--json") as process:
        process.stderr.close()
        assert (json.loads(process.stdout.read())["summary"]["combos"], process.wait()) == (4, 0)


def test_a_file_that_another_names_is_not_replaced(cli):
    Path("hands.csv").write_text("22")
    Path("v.toml").write_text('call = "hands.csv"\nthreebet = ""\nshove = ""')
    assert cli("preflop", "sb", "--villain", "v.toml", "--out", ".").exit_code == 2
    assert (Path("hands.csv").read_text(), Path("summary.json").exists()) == ("22", False)


def test_only_its_own_engine_needs_eval7(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "eval7", None)
    assert cli("board", "9s7s4hJd8h").exit_code == 0
    assert "not installed" in cli("board", "9s7s4hJd8h", "--engine", "eval7").stderr


def test_the_command_says_flags_where_the_library_says_arguments(cli):
    with pytest.raises(InputError, match="`calls_top`"):
        exploit_river("9s7s4hJd2c", pot=1, bet=1)
    assert "(--calls-top)" in cli("exploit", "9s7s4hJd2c", "--pot", "1", "--bet", "1").stderr


def test_examples_are_written_but_never_over_a_users_changes(cli):
    assert cli("examples", "mine").exit_code == cli("examples", "mine").exit_code == 0
    assert Path("mine/realization.csv").read_bytes() == Path("data/realization.csv").read_bytes()
    Path("mine/realization.csv").write_text("changed")
    assert cli("examples", "mine").exit_code == 2
    assert Path("mine/realization.csv").read_text() == "changed"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_a_long_command_in_good_order():
    with spawn("-m", "polarize", "equity", *["20%"] * 5, "--samples", "1000000000") as process:
        while b"Sampling" not in process.stderr.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().split()[-1], process.wait()) == (b"Stopped.", 130)
