"""Options and help that several commands share."""

import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_type_hints

import typer

from polarize.core import defaults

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


def figure(metavar: str, text: str, *names: str) -> Any:
    """An option that the library reads for itself, so that 5% or 4bb pass as they were typed."""
    return typer.Option(*names, metavar=metavar, help=text, parser=str)


def one_more_range(text: str) -> Any:
    """A third player's range. Given twice it would be a fourth player, which is refused."""

    def only_one(given: list[str] | None) -> list[str] | None:
        if given and len(given) > 1:
            raise typer.BadParameter("It is given twice, and three players are the most.")
        return given

    return typer.Option(metavar="RANGE", help=text, callback=only_one)


def unless_given(metavar: str, text: str, default: object) -> Any:
    """A figure that stays None when it is left out, since a file may set it before the default."""
    return figure(metavar, f"{text}  [default: {default}]")


def flags_of(function: Callable[..., object]) -> Iterator[inspect.Parameter]:
    """Yield a function's options. A NamedTuple stands for the options that are its fields."""
    hints = get_type_hints(function, include_extras=True)
    for name, parameter in inspect.signature(function).parameters.items():
        if hasattr(hints[name], "_fields"):
            yield from flags_of(hints[name])
        else:
            yield parameter.replace(kind=parameter.KEYWORD_ONLY, annotation=hints[name])


def grouped(function: Callable[..., object], flags: dict[str, Any]) -> dict[str, Any]:
    """Undo `flags_of`, for the values that the options were given."""
    return {
        name: hint(**grouped(hint, flags)) if hasattr(hint, "_fields") else flags[name]
        for name, hint in get_type_hints(function).items()
        if name != "return"
    }


class Output(NamedTuple):
    """The flags that say where a result goes."""

    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object instead.")] = False
    out: Annotated[
        Path | None, option("DIR", "Also write CSV files, plots and report.html here.")
    ] = None
    open_page: Annotated[bool, typer.Option("--open", help="Show the report in a browser.")] = False


Hero = Annotated[
    Any,
    unless_given(
        "RANGE",
        f'{RANGE} Filters may follow: "btn-open | flop: top-pair+, gutshot+".',
        defaults.HERO,
    ),
]
Villain = Annotated[Any, unless_given("RANGE", "The other player's range.", defaults.VILLAIN)]
Dead = Annotated[str | None, option("CARDS", "Cards that are out of the deck.")]
Bets = Annotated[
    list[str] | None,
    option(
        "SIZE",
        "A share of the pot (0.75, 75%) or an amount (4bb). Repeat for more. "
        f"[default: {defaults.BET}]",
    ),
]
