import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from polarize.cli import app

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


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POLARIZE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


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
