"""A report as data for the browser, and as one HTML page that needs no network."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import jinja2

from polarize.core.result import Result
from polarize.reports.blocks import (
    Block,
    Cell,
    Copyable,
    Explorer,
    Facts,
    Grid,
    Heading,
    Report,
    Steps,
    Table,
    Text,
    Verbatim,
)
from polarize.reports.columns import long_table
from polarize.reports.packing import Data

WEB = Path(__file__).parent.parent / "web"

# A page's grid names every class, and marks a corner where the terminal has a star.
_FOR_THE_TERMINAL = re.compile(
    r" ?(Suited hands are above the diagonal|A name is a whole class.*?)\."
)


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("polarize.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def page_html(result: Result, report: Report, pictures: Mapping[str, bytes]) -> str:
    blocks = report_data(result, report)
    if pictures:
        blocks.append(block_data(Heading("Plots")))
    for title, png in pictures.items():
        blocks.append({"kind": "picture", "title": title, "source": _url("image/png", png)})
    styles = [file.read_text("utf-8") for file in sorted((WEB / "parts").glob("*.css"))]
    page = templates().get_template("page.html")
    return page.render(report=report, blocks=blocks, styles=styles, modules={"imports": _modules()})


def report_data(result: Result, report: Report) -> list[Data]:
    blocks = list(map(block_data, report.page or [*report.blocks, *report.details]))
    for name in report.sortable:
        if len(getattr(result, name)):
            blocks += [block_data(Heading(f"The table of {name}")), long_table(result, name)]
    return blocks


def block_data(block: Block | Explorer) -> Data:
    match block:
        case Heading() | Text() | Verbatim():
            return {"kind": type(block).__name__.lower(), **block._asdict()}
        case Facts(rows):
            return {"kind": "facts", "rows": list(_facts(rows))}
        case Table(headers, cells):
            columns = [
                {
                    "label": " ".join(re.sub(r"-\s", "", label).split()),
                    "form": "text" if block.side(place) == "<" else "written",
                }
                for place, label in enumerate(_whole_headers(headers))
            ]
            return {"kind": "table", "columns": columns, "rows": cells}
        case Grid(_, squares, caption):
            caption = _FOR_THE_TERMINAL.sub("", caption).replace("A * ", "A folded corner ")
            caption = (
                caption.replace("A dot ", "A faint class ")
                or "A figure is the weight in %, where that is not 100."
            )
            found = [None if cell == Cell() else _with_figure(cell) for cell in squares]
            return {"kind": "grid", "cells": found, "caption": caption}
        case Steps(steps, start):
            each = [
                {
                    "name": step.name,
                    "title": step.title or step.name,
                    "stands_out": bool(step.stands_out),
                    "blocks": [block_data(one) for one in (*step.blocks, *step.details)],
                }
                for step in steps
            ]
            return {"kind": "steps", "steps": each, "start": start}
        case Explorer(data):
            return dict(data())


def _with_figure(cell: Cell) -> Cell:
    return cell._replace(figure=cell.text.rstrip("*%")) if cell.figure is None else cell


def _whole_headers(headers: Sequence[str]) -> Iterator[str]:
    """In a terminal, a header's upper line also covers some of the headers after it."""
    upper, players = "", ("hero", "villain", "OOP", "IP")
    for header in headers:
        above, two_lines, below = header.rpartition("\n")
        if two_lines and (above in players or below in players or upper not in players):
            upper, header = above, below
        covered = two_lines or upper in players or (upper and below in players)
        if not covered:
            yield header
        else:
            yield f"{upper}: {header}" if upper in players else f"{upper} {header}"


def _facts(rows: Sequence[tuple[str, str]]) -> Iterator[Data]:
    for label, text in rows:
        yield {
            "label": label,
            "text": text,
            "copy": text.copy if isinstance(text, Copyable) else None,
        }


@cache
def _modules() -> dict[str, str]:
    """Return an import map that holds the modules themselves. Inside one, no path is relative."""
    return {
        f"parts/{file.name}": _url(
            "text/javascript", file.read_bytes().replace(b'from "./', b'from "parts/')
        )
        for file in sorted((WEB / "parts").glob("*.js"))
    }


def _url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
