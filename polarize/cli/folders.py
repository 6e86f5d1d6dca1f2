"""`polarize examples` and `polarize cache`."""

from typing import Annotated

import typer

from polarize.cli.options import argument
from polarize.cli.running import Answer, command

app = typer.Typer()


@command(app, "examples data")
def examples(folder: Annotated[str, argument("DIR", "Where to write them.")]) -> Answer:
    """Write the example ranges, villains and exercises."""
    from polarize.cli.examples import report, write_examples

    return Answer(write_examples(folder), report)


@command(app, "cache --clear")
def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Empty it.")] = False,
) -> Answer:
    """Show what is kept of earlier solves."""
    from polarize.cli.cache_contents import look_at_cache, report

    return Answer(look_at_cache(clear), report)
