"""`polarize homework`."""

from typing import Annotated

import polarize
from polarize.cli.feedback import say
from polarize.cli.options import argument, group, option
from polarize.cli.running import BAD_INPUT, MISTAKES, Answer, command
from polarize.core import defaults

app = group("Preflop exercises that mark themselves.", "homework new drill.toml --seed 7")


@command(app, "homework new button.toml --spot btn --seed 7")
def new(
    file: Annotated[str, argument("FILE", "The exercise to write. It must not exist yet.")],
    spot: Annotated[str, option("sb|btn", "The hero's seat.")] = defaults.SPOT,
    seed: Annotated[int | None, option("N", "Make up a random villain from this seed.")] = None,
) -> Answer:
    """Write an exercise with blank answers."""
    from polarize.analyses.new_exercise import write_exercise
    from polarize.reports.views import homework as view

    return Answer(write_exercise(file, spot, seed), view.new)


@command(app, "homework check my-class --out gradebook")
def check(
    files: Annotated[list[str], argument("FILE...", "Homework files, or folders of them.")],
    model: Annotated[
        str, option("exact|classic", "classic is the article's method.")
    ] = defaults.MODEL,
    tolerance: Annotated[float, option("BB", "A smaller loss is no mistake.")] = defaults.TOLERANCE,
    exercise: Annotated[
        str | None, option("FILE", "Take the spot, villains and game from the teacher's file.")
    ] = None,
) -> Answer:
    """Mark homework. Exit 1 means mistakes, and 2 a file that cannot be read."""
    from polarize.reports.views import homework as view

    marks = polarize.check_homework(files, model=model, tolerance=tolerance, exercise=exercise)
    for error in marks.errors.values():
        say(f"Error: {error}")
    status = BAD_INPUT if marks.errors else 0 if marks.summary["passed"] else MISTAKES
    return Answer(marks, view.marks, status)
