"""What the app's server refuses, and how the command starts and ends."""

import http.client
import json
import signal
import socket
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from processes import spawn

import polarize
from polarize import InputError, Range
from polarize.app import answers, named_ranges
from polarize.app.start import open_with
from polarize.app.state import Opened, State


def ask(address, path="", body=None, **headers):
    place = urlsplit(address)
    if isinstance(body, dict):
        body, headers["content-type"] = json.dumps(body), "application/json"
    connection = http.client.HTTPConnection(place.netloc, timeout=90)
    connection.request("GET" if body is None else "POST", place.path + path, body, headers)
    with closing(connection), connection.getresponse() as response:
        return response.status, response.read().decode()


@pytest.mark.parametrize("path", ["", "api/start", "web/app/main.js"])
def test_only_this_runs_own_page_is_answered(server, path):
    address, place = server.address, urlsplit(server.address)
    assert ask(address, path, Origin=f"http://{place.netloc}")[0] == 200
    assert ask(address, path, Origin="http://example.invalid")[0] == 403
    assert ask(address, path, Origin="null")[0] == 403
    assert ask(address, path, Host=f"example.invalid:{place.port}")[0] == 403
    assert ask(f"http://{place.netloc}/", path)[0] == 403
    assert ask(f"{address[:-3]}xx/", path)[0] == 403


def test_it_listens_on_the_loopback_alone(server):
    port = urlsplit(server.address).port
    listening = [c.laddr for c in psutil.Process().net_connections() if c.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == port] == ["127.0.0.1"]


def test_after_a_lock_a_whole_flop_starts_from_the_last_one(server, empty_cache):
    def solved(**more):
        game = {"board": "9s7s4h", "oop": "TT-77,AQs,65s", "ip": "QQ+,AK,T8s", "tree": "quick"}
        name = json.loads(ask(server.address, "api/solve", game | more)[1])["task"]
        while (task := server.state.task(name)).is_running:
            time.sleep(0.02)
        return server.state.solution(task.status()["answer"]["solution"]).solved

    lock = {"only": {"xbc-xbc-xb": "top-pair+"}}
    solved()
    solved(**lock, fast=True)  # which the screen asks for first
    warm, server.state.last_whole = solved(**lock), None
    fresh = solved(**lock)  # and not from the cache, which keeps only what the command would give
    assert warm.iterations < fresh.iterations
    assert warm.start.range_ev(0) == pytest.approx(fresh.start.range_ev(0), abs=0.01 * 5.5)


def test_no_request_can_name_a_file(server, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("72o")
    (villain := tmp_path / "villain.toml").write_text('call = "72o"\nthreebet = ""\nshove = ""')
    game = {"board": "9s7s4hJd2c", "oop": "AA", "ip": "KK"}
    sheet = {"spot": "sb", "seats": {"villain": {"preset": "example"}}}
    requests = [
        ("range/text", {"text": str(secret)}),
        ("board", {"board": "9s7s4h", "hero": str(secret), "villain": "AA"}),
        ("solve/estimate", game | {"oop": str(secret)}),
        ("solve/estimate", game | {"lock": {"b": str(secret)}}),
        ("solve/estimate", game | {"spot": str(secret)}),
        ("hands/about", {"batch": str(secret)}),
        ("hands/list", {"batch": "example", "filters": {"holding": str(secret)}}),
        ("node", {"solution": str(secret)}),
        ("preflop/exercise", sheet | {"game": {"realization": str(secret)}}),
        ("preflop/exercise", sheet | {"seats": {"villain": {"preset": str(villain)}}}),
        ("preflop/mark", sheet | {"answers": {"open raise": str(secret)}}),
        ("preflop/exercise", {"spot": "table", "locks": {"bb": str(secret)}, "asked": ["sb"]}),
    ]
    for path, body in requests:
        status, said = ask(server.address, f"api/{path}", body)
        assert (path, status, "72o" in said) == (path, 400, False)
    for text in (f"villain = '{villain}'", f"call = '{secret}'\nthreebet = ''\nshove = ''"):
        ask(server.address, "api/preflop/companion?name=a.toml", text)
        _, said = ask(server.address, "api/preflop/open", {"names": ["a.toml"]})
        assert ("study" in json.loads(said), "72o" in said) == (False, False)
    assert ask(server.address, "web/../__init__.py")[0] == 404


def test_a_request_over_the_limit_is_refused_unread(server):
    status, said = ask(
        server.address, "api/range/file?name=a", b"", **{"Content-Length": "17000000"}
    )
    assert (status, "16 MiB" in said) == (413, True)


def test_the_solutions_looked_at_longest_ago_give_way():
    solved = polarize.solve("9s7s4hJd", "AA", "KK").here.whole
    state = State(2.5 * solved.size)
    first, second = (state.keep(Opened(solved, "")) for _ in range(2))
    state.solution(first)
    state.keep(Opened(solved, ""))
    assert state.solution(first).solved is solved
    with pytest.raises(InputError, match="no longer"):
        state.solution(second)


def test_naming_a_range_leaves_the_rest_of_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("POLARIZE_DATA_DIR", str(tmp_path))
    named_ranges.file().write_text("; mine\nold = AA,\n  KK\n[steals]\nold = Ax\n")
    named_ranges.keep("old", Range.parse("22"))
    named_ranges.keep("new", Range.parse("QQ"))
    named_ranges.keep("new", None)
    assert named_ranges.file().read_text() == "; mine\nold = 22,\n[steals]\nold = Ax\n"
    with pytest.raises(InputError, match="cannot be a name"):
        named_ranges.keep("a = b", Range.parse("QQ"))


def test_a_file_picks_the_first_screen(folder):
    polarize.solve("9s7s4hJd", "AA", "KK", save="turn.zip")
    files = {
        "turn.zip": "solve",
        "data/hands": "hands",
        "data/exercises/article-example.toml": "preflop",
    }
    for file, screen in files.items():
        open_with(file, state := State(2**30))
        assert state.start["screen"] == screen


def test_a_bad_file_and_a_port_in_use(cli):
    Path("notes.txt").write_text("hello")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments in (["notes.txt"], ["missing.zip"], ["--port", port]):
            done = cli("app", "--no-open", *arguments)
            assert (done.exit_code, arguments[-1] in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_the_command_prints_its_address_and_leaves_no_files(ending, tmp_path):
    with spawn("-m", "polarize", "app", "--no-open", TMPDIR=str(tmp_path)) as app:
        status, _ = ask(app.stdout.readline().decode().strip(), "api/start")
        held = list(tmp_path.glob("polarize-*"))
        app.send_signal(signal.Signals[ending])
        assert (status, b"Traceback" in app.communicate(timeout=60)[1]) == (200, False)
    assert [folder.exists() for folder in held] == [False]


HALF = "\ud800"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("range/text", {"text": f"AA,{HALF}"}),
        ("range/text", {"text": "AA", HALF: 1}),
        ("range/text", {"text": f"a{HALF} = AA\nb = KK"}),
        ("range/convert", {"text": "AA", "to": HALF}),
        ("range/named", {"name": f"a{HALF}", "text": "AA"}),
        ("board", {"board": HALF, "hero": "AA", "villain": f"KK # {HALF}"}),
        ("board", {"board": "9s7s4h", "hero": "AA", "villain": f"KK # {HALF}"}),
        ("solve/estimate", {"board": "9s7s4h", "oop": "AA", "ip": "KK", "lock": {HALF: "AA"}}),
        ("locks/room", {"painted": "AA", "others": {HALF: "AA"}}),
        ("hands/about", {"batch": "example", "player": [HALF]}),
        ("hands/list", {"batch": "example", "find": HALF, "filters": {"site": HALF}}),
        ("hands/list", {"batch": "example", "find": HALF * 7}),
        ("preflop/mark", {"spot": "sb", "seats": {}, "student": HALF, "game": {HALF: "1"}}),
    ],
)
def test_half_a_surrogate_pair_is_no_failure_of_the_server(server, path, body):
    status, text = ask(server.address, f"api/{path}", body)
    assert status in (200, 400)
    assert json.loads(text)


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_the_command_that_is_shown_pastes_into_any_shell(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    shown = answers.command(
        "board", hero="AA,KK | equity>60%", bet="33%", lock=["xb=22+"], oop="AA"
    )
    assert shown == 'polarize board --hero "AA,KK | equity>60%" --bet 33% --lock "xb=22+" --oop AA'
    quoted = {
        "linux": r"""'my hands\a.txt' 'it'"'"'s $5'""",
        "win32": r""""my hands\a.txt" 'it''s $5'""",
    }
    assert answers.command("my hands\\a.txt", "it's $5") == f"polarize {quoted[platform]}"
