"""JSON and YAML as one kind of tree, which keeps its numbers as they were written."""

import json
import re

from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_NESTING
from polarize.files.document import Document
from polarize.ranges.formats.titles import body_of, is_title
from polarize.ranges.text import number_of

_JSON = re.compile(r"""\{\s*+["}]|\[\s*+(?:["{\[]|$|[0-9.]++\s*+,[^\]]*+(?:\]\s*+)?$)""")
# Lines of `name: hands` are YAML too, but are plain text unless something nests.
_YAML = re.compile(
    r"""^\S[^\n]*:(?: *\#.*)?\n(?:\s*\#.*\n)*\s*?(?:^ *- |^ +[^\s:][^\n:]*:\s)"""
    r"""|^[^\s:][^\n:]*: +(?:\[[^\]\n]*\] *(?:\#.*)?$|[>|]-?$)"""
    r"""|^- +\w+: .*\n  +\w+:|\A\s*(?:---\n|\{')""",
    re.MULTILINE,
)


class Members(list[tuple[str, object]]):
    """An object's members in order. A dict would hide a hand that is named twice."""

    def get(self, *names: str) -> object:
        return next((value for name in names for key, value in self if key.lower() == name), None)


class Number(str):
    """A number as it was written."""


def json_tree(document: Document) -> object:
    """Return None for text that is not meant as JSON."""
    start = document.lines[:5]
    joined = (
        (n, text + (more if text == "{" else ""))
        for (n, text), (_, more) in zip(start, [*start[1:], (0, "")], strict=False)
    )
    first = next((number for number, text in joined if _JSON.match(text)), None)
    if first is None or any(first > line for line, _ in body_of(document)[:1]):
        return None
    kept = (
        "" if number < first or text.lstrip().startswith(("#", "//", "```")) else text
        for number, text in document.all_lines
    )
    decoder = json.JSONDecoder(
        object_pairs_hook=Members, parse_float=Number, parse_int=Number, parse_constant=Number
    )
    try:
        return decoder.decode("\n".join(kept))
    except RecursionError:
        raise too_deep(document) from None
    except json.JSONDecodeError as error:
        near = quote(error.doc[max(error.pos - 20, 0) : error.pos + 20].strip())
        raise document.error(error.lineno, f"The JSON breaks near {near}: {error.msg}.") from None


def yaml_tree(document: Document) -> object:
    """Return None for text that is not meant as YAML."""
    if ":" not in document.text or not _YAML.search(document.text[:20_000]):
        return None
    import yaml

    first = next(n for n, text in [*document.lines, (0, ":")] if ":" in text or not is_title(text))
    kept = ("" if n < first or text.startswith("```") else text for n, text in document.all_lines)
    nests: list[list[object]] = [[]]
    try:
        for event in yaml.parse("\n".join(kept), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.AliasEvent):
                problem = f"The YAML alias {quote(f'*{event.anchor}')} is not read. Write it out."
                raise document.error(getattr(event.start_mark, "line", -1) + 1, problem)
            if isinstance(event, yaml.CollectionStartEvent):
                nests.append([])
                if len(nests) > MAX_NESTING + 1:
                    raise too_deep(document)
            elif isinstance(event, yaml.CollectionEndEvent):
                items = nests.pop()
                is_map = isinstance(event, yaml.MappingEndEvent)
                nests[-1].append(
                    Members(zip(map(str, items[::2]), items[1::2], strict=True))
                    if is_map
                    else items
                )
            elif isinstance(event, yaml.ScalarEvent):
                nests[-1].append(event.value if event.style else _scalar(event.value))
    except yaml.YAMLError:
        return None
    return nests[0][0] if len(nests[0]) == 1 else nests[0]


def too_deep(document: Document) -> InputError:
    return document.error(0, f"It nests more than {MAX_NESTING} deep.")


def _scalar(text: str) -> object:
    if text.lower() in ("", "~", "null", "true", "false"):
        return {"true": True, "false": False}.get(text.lower())
    return text if number_of(text) is None or "," in text else Number(text)
