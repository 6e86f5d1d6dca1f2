"""The cache of compiled kernels, on a copy of the package with two small kernels added."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import polarize
from polarize.jit.cache import SOURCES

PACKAGE = Path(polarize.__file__).parent
KERNEL = "from polarize.jit.compiling import kernel\n{}\n@kernel\ndef {}():\n    return {}\n"
PROGRAM = """
from polarize.core.job import Job
from polarize.equity.outer import outer
with Job(lambda progress: print(progress.task)).running():
    print(outer())
"""


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "polarize", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "polarize/equity/inner.py").write_text(KERNEL.format("", "inner", 1))
    (tmp_path / "polarize/equity/outer.py").write_text(
        KERNEL.format("from polarize.equity.inner import inner", "outer", "inner()")
    )
    return tmp_path


def run(folder, before=""):
    settings = {"NUMBA_CACHE_DIR": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", before + PROGRAM]
    return subprocess.check_output(command, cwd=folder, env=os.environ | settings, text=True)


def test_code_is_kept_until_it_is_damaged_or_a_kernel_that_it_calls_changes(copy):
    assert re.fullmatch(r"(Compiling.*first run only.\n)+1\n", run(copy))
    assert run(copy) == "1\n"
    (copy / "polarize/equity/inner.py").write_text(KERNEL.format("", "inner", 2))
    assert run(copy).endswith("only.\n2\n")
    for entry in copy.glob("cache/*/*.nbc"):
        entry.write_bytes(entry.read_bytes().replace(b"\0\0", b"\0\1"))
    assert run(copy).endswith("only.\n2\n")
    assert run(copy) == "2\n"


def test_two_installs_of_the_same_sources_share_a_named_folder(copy, tmp_path_factory):
    run(copy)
    shutil.copytree(copy / "polarize", (other := tmp_path_factory.mktemp("other")) / "polarize")
    (other / "cache").symlink_to(copy / "cache")
    assert run(other) == "1\n"


def test_without_a_writable_folder_the_notice_says_so(copy):
    # Permissions do not bind an administrator, so numba's own trial of each folder fails instead.
    read_only = "import tempfile, os\ntempfile.TemporaryFile = lambda **_: os.stat('nowhere')\n"
    printed = run(copy, read_only)
    assert ("NUMBA_CACHE_DIR" in printed, "first run" in printed) == (True, False)


def test_the_key_covers_every_kernel_and_all_that_it_reads():
    covered = {file for pattern in SOURCES for file in PACKAGE.glob(pattern)}
    needed = set()
    for file in PACKAGE.rglob("*.py"):
        module = ast.parse(file.read_text("utf-8"))
        homes = {
            name.asname or name.name: PACKAGE.parent.joinpath(*line.module.split("."), name.name)
            for line in module.body
            if isinstance(line, ast.ImportFrom) and line.module.startswith("polarize")
            for name in line.names
        }
        for function in module.body:
            marks = map(ast.unparse, getattr(function, "decorator_list", ()))
            if {"kernel", "inner_kernel", "inlined"} & set(marks):
                used = {getattr(n, "id", None) for line in function.body for n in ast.walk(line)}
                paths = [
                    p for name in used & homes.keys() for p in (homes[name], homes[name].parent)
                ]
                needed |= {file, *filter(Path.exists, (p.with_suffix(".py") for p in paths))}
    assert len(needed) > 10
    assert needed <= covered
