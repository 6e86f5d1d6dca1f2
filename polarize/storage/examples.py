"""The example files that ship with the package."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from polarize.core.errors import printable
from polarize.core.result import Columns, Result

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, repr=False, eq=False)
class Examples(Result):
    """The example files that were written to a folder."""

    folder: Path
    files: pd.DataFrame

    table_names = ("files",)

    def _summarize(self) -> Columns:
        return {"folder": printable(str(self.folder))}


def examples_folder() -> Path:
    return next(filter(Path.is_dir, [_PACKAGE / "data", _PACKAGE.parent / "data"]))  # or a clone's
