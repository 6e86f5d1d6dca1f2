"""Options and help that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

RANGE = "Range text, a preset, a top percent, FILE, FILE#NAME or -."


def example(command: str) -> str:
    return f"\b\nExample:\n  polarize {command}"  # \b keeps the line from being wrapped


def group(summary: str, command: str, add_completion: bool = False, **settings: Any) -> typer.Typer:
    return typer.Typer(
        help=summary,
        epilog=example(command),
        no_args_is_help=True,
        rich_markup_mode=None,
        add_completion=add_completion,
        **settings,
    )


def option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")]
Out = Annotated[Path | None, option("DIR", "Also write CSV files, plots and report.html here.")]
Open = Annotated[bool, typer.Option("--open", help="Show the report in a browser.")]

Hero = Annotated[str, option("RANGE", f'{RANGE} Filters may follow: "btn-open | flop: not air".')]
Villain = Annotated[str, option("RANGE", "The other player's range.")]
Dead = Annotated[str | None, option("CARDS", "Cards that are out of the deck.")]
Bets = Annotated[
    list[str] | None,
    option(
        "SIZE", "A share of the pot (0.75, 75%) or an amount (4bb). Repeat for more. [default: 1]"
    ),
]
