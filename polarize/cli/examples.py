"""`polarize examples`."""

from typing import Annotated

import typer

from polarize.cli.options import argument
from polarize.cli.running import Answer, command

app = typer.Typer()


@command(app, "examples data")
def examples(folder: Annotated[str, argument("DIR", "Where to write them.")]) -> Answer:
    """Write the example ranges, villains and exercises."""
    from polarize.analyses.examples import write_examples
    from polarize.reports.views.examples import report

    return Answer(write_examples(folder), report)
