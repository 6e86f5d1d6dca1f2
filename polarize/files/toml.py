"""The TOML files that users keep: villains, exercises and games."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from polarize.core.errors import InputError, printable, quote, unknown
from polarize.core.limits import MAX_NESTING
from polarize.files.document import Document

FORMAT_VERSION = 1

_BACKSLASHES = "In double quotes they are escapes: write the path with / or in 'single quotes'."
_WINDOWS_PATH = re.compile(
    r"""^[^#"'\n]*("(?:[^"\\\n]|\\\\)*+\\[^"\\u][^"\n]{0,999}\.[a-z]\w{1,7}(?:#[^"\n]*)?")""", re.M
)
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*+"|\'[^\'\n]*+\'|#[^\n]*''', re.S
)


def read_toml(document: Document) -> dict[str, Any]:
    """Read a villain, an exercise or a game, and check its optional `format` key."""
    return of_this_format(parse_toml(document), document)


def parse_toml(document: Document) -> dict[str, Any]:
    if path := _WINDOWS_PATH.search(document.text):
        line = document.text.count("\n", 0, path.start(1)) + 1
        raise document.error(line, f"{printable(path[1])} has backslashes. {_BACKSLASHES}", path[1])
    try:
        keys = re.split(r"[=,\n]", _TEXT_OR_COMMENT.sub("", document.text))
        if any(key.count(".") > MAX_NESTING for key in keys):  # tomllib would take gigabytes
            raise RecursionError
        table = tomllib.loads(document.text)
        if _depth(table) > MAX_NESTING:
            raise RecursionError
    except RecursionError:
        raise document.error(0, f"It nests more than {MAX_NESTING} deep.") from None
    except ValueError as error:
        where = re.search(r"(.*) \(at line (\d+)", str(error))  # tomllib has no field for it
        problem, line = (
            (where[1], int(where[2])) if where else (str(error), len(document.all_lines))
        )
        text = document.all_lines[line - 1][1]
        advice = _BACKSLASHES if "\\" in text else 'Text needs straight quotes: key = "text".'
        if re.match(r"\s*\w+( +\w+)+ *=", text):
            advice = 'A key with spaces needs straight quotes: "two words" = "text".'
        raise document.error(
            line, f"{quote(text)} is not valid TOML: {problem}. {advice}", text
        ) from None
    return table


def of_this_format(table: dict[str, Any], document: Document) -> dict[str, Any]:
    take_format(table, document, FORMAT_VERSION)
    return table


def take_format(table: dict[str, Any], document: Document, latest: int) -> int:
    """Remove a table's `format` key and return its number, which is 1 if it has none."""
    versions = [str(table.pop(key)) for key in [*table] if key.lower() == "format"]
    for version in versions:
        if version not in map(str, range(1, latest + 1)):
            problem = (
                f"It has format {quote(version)}, and this polarize reads up to format {latest}."
            )
            raise document.error(0, f"{problem} Upgrade polarize.")
    return max(map(int, versions), default=1)


def _depth(value: object) -> int:
    inside = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_depth, inside), default=0) if isinstance(inside, list) else 0


def known_keys(table: object, keys: Iterable[str], what: str) -> dict[str, Any]:
    """Return a TOML table under the given keys, which match in any case and with - or _."""
    if not isinstance(table, Mapping):
        raise InputError(f"{what.capitalize()} must be a table of keys, not {quote(table)}.")
    spelled = {key.replace("-", "_"): key for key in keys}
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = spelled.get(str(written).lower().replace("-", "_"))
        if key is None:
            raise unknown(written, f"a key of {what}", spelled.values())
        if key in found:
            raise InputError(f"{quote(written)} appears twice in {what}. Keep one.")
        found[key] = value
    return found
