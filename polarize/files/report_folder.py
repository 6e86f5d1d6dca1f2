"""A report's folder, which may hold a user's files too. A list in it tells them apart."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

from polarize.core import job
from polarize.core.errors import quote, warn
from polarize.files.writing import write_files

LIST = ".polarize-report.json"


def write_report(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Replace the report before, and move aside any other file that is in the way."""
    before, inputs = _listed(folder), job.current().inputs
    after = {name: _digest(content) for name, content in contents.items()}
    moves: dict[str, str | None] = {}
    for name in sorted(before.keys() | after.keys()):
        path = folder / name
        if not path.is_file():
            continue
        digest = _digest_of(path)
        ours = digest == before.get(name) and not path.is_symlink()
        if name in contents and not ours and digest != after[name]:
            moves[name] = aside = _free_name(folder, name)
            after[aside] = ""
        elif name not in contents and ours and path.resolve() not in inputs:
            moves[name] = None
        elif name not in contents:
            after[name] = before[name]
    write_files(folder, {**contents, LIST: json.dumps(after, indent=0).encode()}, moves)
    for name, new_name in moves.items():
        if new_name:
            warn(f"{quote(folder / name)} was yours, so it is kept as {quote(new_name)}.")
        elif "/" in name:
            with suppress(OSError):
                (folder / name).parent.rmdir()  # if that was its last file


def files_of_report(folder: Path) -> set[Path]:
    """Return what a report in this folder wrote, or moved aside."""
    return {(folder / name).resolve() for name in [LIST, *_listed(folder)]}


def _listed(folder: Path) -> dict[str, str]:
    """Return each file's digest. A list that is lost only means that files are moved aside."""
    try:
        listed = json.loads((folder / LIST).read_bytes())
        inside = folder.resolve()
        return {n: d for n, d in listed.items() if inside in (folder / n).resolve().parents}
    except (OSError, ValueError, AttributeError, RuntimeError):
        return {}


def _free_name(folder: Path, name: str) -> str:
    old = PurePosixPath(name)
    endings = chain(["yours"], (f"yours-{n}" for n in count(2)))
    names = (str(old.with_stem(f"{old.stem}-{ending}")) for ending in endings)
    return next(name for name in names if not (folder / name).exists())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(path: Path) -> str | None:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None
