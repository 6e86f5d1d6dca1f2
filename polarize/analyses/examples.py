"""`polarize examples`: the files that the manual uses."""

from pathlib import Path

import pandas as pd

from polarize.core.errors import InputError, listing, quote
from polarize.storage import paths
from polarize.storage.examples import Examples, examples_folder
from polarize.storage.writing import write_files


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
