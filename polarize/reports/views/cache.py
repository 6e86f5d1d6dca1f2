"""`polarize cache`."""

from polarize.core.errors import listing
from polarize.reports.blocks import Block, Facts, Report, Table, Text
from polarize.reports.views import view
from polarize.storage.cache_contents import CacheContents

MIB = 2**20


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
