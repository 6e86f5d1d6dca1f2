"""`polarize examples`: the files that the manual uses."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from polarize.core.errors import InputError, listing, printable, quote
from polarize.core.result import Columns, Result
from polarize.storage import paths
from polarize.storage.writing import write_files

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, repr=False, eq=False)
class Examples(Result):
    folder: Path
    files: pd.DataFrame

    table_names = ("files",)

    def _summarize(self) -> Columns:
        return {"folder": printable(str(self.folder))}


def examples_folder() -> Path:
    return next(filter(Path.is_dir, [_PACKAGE / "data", _PACKAGE.parent / "data"]))  # or a clone's


def write_examples(folder: paths.FilePath) -> Examples:
    home = examples_folder()
    files = filter(Path.is_file, sorted(home.rglob("*")))
    contents = {file.relative_to(home).as_posix(): file.read_bytes() for file in files}
    target = paths.locate(folder)
    present = (name for name in contents if paths.is_file(target / name))
    if changed := [name for name in present if (target / name).read_bytes() != contents[name]]:
        raise InputError(f"{quote(target)} has its own {listing(changed, 3)}. Choose a new folder.")
    write_files(target, contents)
    return Examples(target, pd.DataFrame({"file": list(contents)}))
