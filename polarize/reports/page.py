"""A report as one HTML page that needs no network."""

import base64
import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import jinja2
import pandas as pd

from polarize.core.result import Result
from polarize.reports.blocks import Report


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
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def page_html(result: Result, report: Report, pictures: Mapping[str, bytes]) -> str:
    return (
        templates()
        .get_template("page.html")
        .render(
            report=report,
            pictures={title: base64.b64encode(png).decode() for title, png in pictures.items()},
            tables={name: _table_data(getattr(result, name)) for name in report.sortable},
            explorer=report.explorer() if report.explorer else None,
        )
    )


def _table_data(table: pd.DataFrame) -> dict[str, Any]:
    rows = json.loads(table.to_json(orient="values", double_precision=5))
    fractional = list(table.select_dtypes("float").columns)
    return {"columns": list(table.columns), "fractional": fractional, "rows": rows}
