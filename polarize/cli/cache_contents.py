"""`polarize cache`: what is kept of earlier work."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import pandas as pd

from polarize.core.errors import listing, printable
from polarize.core.result import Columns, Result
from polarize.files import cache
from polarize.reports.blocks import Block, Facts, Report, Table, Text
from polarize.reports.dispatch import view

MIB = 2**20


@dataclass(frozen=True, repr=False, eq=False)
class CacheContents(Result):
    """The cache's entries, and how many were just removed."""

    kept: list[cache.CachedFile]
    cleared: int

    table_names = ("entries",)

    def _summarize(self) -> Columns:
        return {
            "folder": printable(str(cache.folder())),
            "entries": len(self.kept),
            "bytes": sum(entry.size for entry in self.kept),
            "limit": cache.limit(),
            "cleared": self.cleared,
        }

    @cached_property
    def entries(self) -> pd.DataFrame:
        rows = [
            (e.kind, e.about, e.size, datetime.fromtimestamp(e.used).isoformat(" ", "minutes"))
            for e in self.kept
        ]
        return pd.DataFrame(rows, columns=["kind", "about", "bytes", "used"])


def look_at_cache(clear: bool = False) -> CacheContents:
    cache.limit()  # a bad one is refused before anything is removed
    cleared = len(cache.entries()) if clear else 0
    if clear:
        cache.clear()
    return CacheContents(cache.entries(), cleared)


@view.register
def report(result: CacheContents) -> Report:
    summary = result.summary
    taken = f"{summary['bytes'] / MIB:,.1f} MiB of {summary['limit'] / MIB:,.0f}"
    facts = [("Folder", summary["folder"]), ("Size", taken)]
    if result.cleared:
        facts.append(("Removed", f"{result.cleared:,}"))
    rows = [
        [kind, f"{len(kept):,}", f"{kept.bytes.sum() / MIB:,.1f}", listing(kept.about.unique(), 8)]
        for kind, kept in result.entries.groupby("kind")
    ]
    table: Block = Table(["kind", "entries", "MiB", "the latest"], rows, "<>><")
    return Report(
        "The cache",
        [Facts(facts), table if rows else Text("It is empty.")],
        hint=("--clear empties it. All of it can be computed again." if rows else ""),
    )
