"""`--out` and `--open`, and a machine that fails."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

PAPER = ("homework", "check", "data/homework/exact-answer.toml", "--out", "out")


def files_in(folder):
    return {
        str(p.relative_to(folder)): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()
    }


def test_a_users_file_is_moved_aside_and_ours_keeps_its_mode(cli):
    Path("out").mkdir()
    Path("out/students.csv").write_text("my roster")
    assert "students-yours.csv" in cli(*PAPER).stderr
    Path("out/students.csv").chmod(0o600)
    mode = Path("out/students.csv").stat().st_mode
    assert "Warning" not in cli(*PAPER, "--tolerance", "1").stderr
    assert Path("out/students.csv").stat().st_mode == mode
    assert Path("out/students-yours.csv").read_text() == "my roster"


def test_an_earlier_reports_files_go_unless_they_were_changed_or_are_read(cli):
    cli("ev", "9s7s4hJd2c", "--oop", "AA,65s", "--ip", "KK", "--out", "out")
    Path("out/hands.csv").write_text("my notes")
    cli("range", "convert", "out/range-oop-b.txt", "--to", "json", "--out", "out")
    kept = {"hands.csv", "range-oop-b.txt", "range.json", "report.html", "summary.json"}
    assert {name for name in files_in("out") if name[0] != "."} == kept


@pytest.mark.parametrize(
    ("method", "error", "status", "named"),
    [
        ("replace", PermissionError(errno.EACCES, "In use"), 2, "open in Excel"),
        ("write_bytes", OSError(errno.ENOSPC, "No space left"), 3, "No space left"),
        ("write_bytes", MemoryError(), 3, "memory"),
    ],
)
def test_a_failed_write_leaves_the_old_report_whole(cli, monkeypatch, method, error, status, named):
    cli(*PAPER)
    before, real = files_in("out"), getattr(Path, method)

    def failing(path, argument):
        if path.name == "summary.json" or b"model" in (
            argument if method == "write_bytes" else b""
        ):
            raise error
        return real(path, argument)

    monkeypatch.setattr(Path, method, failing)
    done = cli(*PAPER, "--tolerance", "1")
    assert (done.exit_code, named in done.stderr, files_in("out")) == (status, True, before)


def test_a_failed_new_exercise_leaves_no_file(cli, monkeypatch):
    def full(path, _):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert (cli("homework", "new", "new/a.toml").exit_code, files_in("new")) == (3, {})


def test_open_uses_a_folder_that_a_confined_browser_can_read(cli, folder, monkeypatch):
    opened = []
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: folder / "Downloads")
    monkeypatch.setattr("webbrowser.open", opened.append)
    cli("range", "show", "AA", "--open")
    assert (
        opened == [page.as_uri() for page in folder.glob("Downloads/polarize/*/report.html")] != []
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_odd_names_and_settings_change_nothing(folder):
    name = os.fsdecode(b"caf\xe9.txt")
    Path(name).write_text("AA")
    Path("matplotlibrc").write_text("text.usetex: True")
    settings = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    command = [
        sys.executable,
        "-m",
        "polarize",
        "equity",
        name,
        "KK",
        "--board",
        "2c3d8h",
        "--out",
        "out",
    ]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert (done.returncode, "91.62%" in done.stdout) == (0, True), done.stderr
    done = subprocess.run(command, env=os.environ | {"NUMBA_NUM_THREADS": "0"}, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
