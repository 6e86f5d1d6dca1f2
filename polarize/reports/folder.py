"""`--out DIR`: the tables, the summary, the plots and the page."""

import io
import json

import pandas as pd

from polarize.core.result import Result
from polarize.reports.blocks import Report
from polarize.reports.page import page_html

PAGE = "report.html"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def contents(result: Result, report: Report) -> dict[str, bytes]:
    """Return each file's name and bytes."""
    made = {f"{name}.csv": _csv(table) for name, table in result.tables.items()}
    made["summary.json"] = (json.dumps(result.summary, indent=2) + "\n").encode()
    for name, extra in report.extra_files().items():
        made[name] = f"{extra}\n".encode() if isinstance(extra, str) else _csv(extra)
    pictures = {}
    for name, figure in report.figures().items():
        figure.savefig(png := io.BytesIO(), format="png", dpi="figure", metadata={"Software": None})
        made[f"{name}.png"] = pictures[figure.get_suptitle()] = png.getvalue()
    for name, page in report.pages().items():
        made[name] = page_html(result, page, {}).encode(errors="replace")
    made[PAGE] = page_html(result, report, pictures).encode(errors="replace")
    return made


def _csv(table: pd.DataFrame) -> bytes:
    words = table.select_dtypes(exclude=["number", "bool"]).columns
    safe = table.assign(**{column: table[column].map(_as_text) for column in words})
    text = safe.to_csv(index=False, lineterminator="\r\n")
    # Excel needs a byte order mark to read accents.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def _as_text(cell: object) -> object:
    """Keep a spreadsheet from running a name such as =1+1 as a formula."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
