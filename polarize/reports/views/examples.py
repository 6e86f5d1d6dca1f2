"""`polarize examples`."""

from polarize.analyses.examples import Examples
from polarize.reports.blocks import Report, Table
from polarize.reports.views import view


@view.register
def report(result: Examples) -> Report:
    files = Table(["file"], [[name] for name in result.files.file])
    return Report(f"Wrote the examples to {result.folder}", [files])
