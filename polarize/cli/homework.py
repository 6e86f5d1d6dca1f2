"""`polarize homework`."""

from typing import Annotated

import typer

import polarize
from polarize.cli.feedback import say
from polarize.cli.options import Json, Open, Out, argument, example, group, option
from polarize.cli.running import BAD_INPUT, MISTAKES, run

app = group("Preflop exercises that mark themselves.", "homework new drill.toml --seed 7")


@app.command(epilog=example("homework new button.toml --spot btn --seed 7"))
def new(
    file: Annotated[str, argument("FILE", "The exercise to write. It must not exist yet.")],
    spot: Annotated[str, option("sb|btn", "The hero's seat.")] = "sb",
    seed: Annotated[int | None, option("N", "Make up a random villain from this seed.")] = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Write an exercise with blank answers."""
    from polarize.preflop.new_exercise import write_exercise

    run(lambda: write_exercise(file, spot, seed), as_json, out, open_page)


@app.command(epilog=example("homework check my-class --out gradebook"))
def check(
    files: Annotated[list[str], argument("FILE...", "Homework files, or folders of them.")],
    model: Annotated[str, option("exact|classic", "classic is the article's method.")] = "exact",
    tolerance: Annotated[float, option("BB", "A smaller loss is no mistake.")] = 0.1,
    exercise: Annotated[
        str | None, option("FILE", "Take the spot, villains and game from the teacher's file.")
    ] = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Mark homework. Exit 1 means mistakes, and 2 a file that cannot be read."""
    marks = run(
        lambda: polarize.check_homework(files, model=model, tolerance=tolerance, exercise=exercise),
        as_json,
        out,
        open_page,
    )
    for error in marks.errors.values():
        say(f"Error: {error}")
    if not marks.summary["passed"]:
        raise typer.Exit(BAD_INPUT if marks.errors else MISTAKES)
