"""The result of `polarize cache`."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import pandas as pd

from polarize.core.errors import printable
from polarize.core.result import Columns, Result
from polarize.storage import cache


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
