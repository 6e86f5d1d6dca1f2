"""`polarize examples`: the files that the manual uses."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from polarize.core.errors import InputError, listing, printable, quote
from polarize.core.result import Columns, Result
from polarize.files import paths
from polarize.files.paths import examples_folder
from polarize.files.writing import write_files
from polarize.reports.blocks import Report, Table
from polarize.reports.dispatch import view


@dataclass(frozen=True, repr=False, eq=False)
class Examples(Result):
    """The example files that were written to a folder."""

    folder: Path
    files: pd.DataFrame

    table_names = ("files",)

    def _summarize(self) -> Columns:
        return {"folder": printable(str(self.folder))}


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


@view.register
def report(result: Examples) -> Report:
    files = Table(["file"], [[name] for name in result.files.file])
    return Report(f"Wrote the examples to {result.folder}", [files])
