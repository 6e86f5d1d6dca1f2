"""The ranges that a user has named, as a plain range file that they may edit too."""

import re
import threading
from dataclasses import replace
from pathlib import Path

from polarize.core.errors import InputError, quote
from polarize.files import paths, writing
from polarize.files.decoding import decode
from polarize.files.document import Document
from polarize.ranges.formats import ini
from polarize.ranges.range import Range

_NAME = re.compile(r"[^\W_][^=\[\]#;,|/\\`\x00-\x1f]{0,79}")
_NAMELESS = re.compile(r"(?m)^[^=\[\n]+$")
_lock = threading.Lock()


def file() -> Path:
    return paths.data_folder() / "ranges.ini"


def read() -> tuple[dict[str, str], list[str]]:
    """Return the ranges that can be read, and what is wrong with the others."""
    document, ranges, problems = _document(), {}, []
    try:
        contents = ini.read(document)
    except InputError as error:  # a line with no name, which blank lines can stand in for
        problems.append(str(error))
        contents = ini.read(replace(document, text=_NAMELESS.sub("", document.text)))
    for entry in contents.entries if contents else ():
        try:
            ranges[entry.name] = str(Range(entry.read()))
        except InputError as error:
            problems.append(f"{quote(entry.name)} is left out. {error}")
    return ranges, problems


def keep(name: str, held: Range | None) -> None:
    """Add, replace or forget one range, and leave every other line as it is."""
    if not (_NAME.fullmatch(name := " ".join(name.split())) and name.isprintable()):
        raise InputError(
            f"{quote(name)} cannot be a name. Start with a letter or a digit, and leave out "
            "= [ ] # ; , | and slashes."
        )
    if held is not None and not held:
        raise InputError("The range is empty. Paint some hands first.")
    with _lock:
        lines = _document().text.splitlines()
        sections = [n for n, line in enumerate(lines) if line.lstrip().startswith("[")]
        end = sections[0] if sections else len(lines)
        kept, is_old = [], False
        for line in lines[:end]:  # a long range may go on over several
            is_old = line.partition("=")[0].strip() == name if "=" in line else is_old
            if not is_old or line.lstrip().startswith((";", "#")):
                kept.append(line)
        if held is not None:
            # The comma keeps a lone pair such as 22 from being read as a number.
            kept.append(f"{name} = {held}," if str(held).isdigit() else f"{name} = {held}")
        text = "".join(f"{line}\n" for line in [*kept, *lines[end:]])
        writing.write_files(file().parent, {file().name: text.encode()})


def _document() -> Document:
    return decode(file().read_bytes() if file().exists() else b"", str(file()))
