"""`polarize examples`."""

from polarize.reports.blocks import Report, Table
from polarize.reports.views import view
from polarize.storage.examples import Examples


@view.register
def report(result: Examples) -> Report:
    files = Table(["file"], [[name] for name in result.files.file])
    return Report(f"Wrote the examples to {result.folder}", [files])
