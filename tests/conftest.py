import gc
import os
import shutil
import threading
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from polarize.app.server import Server
from polarize.cli import app
from polarize.solver.backend import DeviceError
from polarize.solver.gpu.choosing import the_device

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent

# The workers inherit this. They already fill the cores, and BLAS's idle threads would spin on them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)  # a worker soon holds millions of objects, and would keep going over them


def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests mostly wait for a browser or a process."""
    return os.cpu_count() + 1


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory, worker_id):
    """A run's workers share one, so that each table and flop is solved once."""
    own = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "POLARIZE_CACHE_DIR", str((own if worker_id == "master" else own.parent) / "solves")
        )
        yield


@pytest.fixture(autouse=True)
def own_data(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("POLARIZE_DATA_DIR", str(data := tmp_path_factory.mktemp("data")))
    return data


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("POLARIZE_CACHE_DIR", str(cache := tmp_path_factory.mktemp("cache")))
    return cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, but for a copy of data/."""
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, monkeypatch):
    def run(*arguments, stdin=None):
        monkeypatch.setattr("sys.argv", ["polarize", *arguments])
        return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def gpu(monkeypatch):
    """A graphics card, or else a software adapter that runs the same shaders."""
    monkeypatch.setenv("POLARIZE_GPU", "software")
    try:
        return the_device()
    except DeviceError:
        (pytest.fail if os.environ.get("POLARIZE_NEEDS_GPU") else pytest.skip)("no wgpu adapter")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    programs = "chromium-headless-shell", "chromium", "google-chrome", "chrome"  # lightest first
    found = next(filter(None, map(shutil.which, programs)), None)
    if not found:
        (pytest.fail if os.environ.get("POLARIZE_NEEDS_BROWSER") else pytest.skip)("no Chromium")
    playwright.expect.set_options(timeout=90_000)  # a first run compiles
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=found)


@pytest.fixture
def new_page(browser):
    """Make pages. A script's error, a dialog, or a request to another host fails the test."""
    contexts, trouble = [], []

    def new(width=1440, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        contexts[-1].grant_permissions(["clipboard-read", "clipboard-write"])
        page = contexts[-1].new_page()
        page.on("console", lambda said: "Failed to load" in said.text or trouble.append(said.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        local = ("data:", "file:", "blob:", "http://127.0.0.1:")
        page.on("request", lambda r: r.url.startswith(local) or trouble.append(r.url))
        return page

    yield new
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture(scope="module")
def server():
    running = Server()
    (thread := threading.Thread(target=running.run)).start()
    yield running
    running.stop()
    thread.join()


@pytest.fixture(autouse=True)
def no_marking_left(request):
    """One test's hands would go on being marked behind the rest of its file."""
    running = request.getfixturevalue("server") if "server" in request.fixturenames else None
    yield
    if running:
        with running.state.marking.stopped(forgets=True):
            running.state.marking.is_paused = False


@pytest.fixture
def visit(new_page, server):
    def go(place="", **options):
        page = new_page(**options)
        page.goto(f"{server.address}#{place}")
        return page

    return go


def pytest_terminal_summary(terminalreporter):
    """Say what was not tested. One missing package can skip whole files."""
    files = defaultdict(set)
    for report in terminalreporter.stats.get("skipped", ()):
        files[report.longrepr[2].removeprefix("Skipped: ")].add(report.nodeid.partition("::")[0])
    for reason, names in files.items():
        terminalreporter.write_line(
            f"NOT TESTED, {reason}: {', '.join(sorted(names))}", yellow=True
        )
