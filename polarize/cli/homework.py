"""`polarize homework`."""

from typing import Annotated

import polarize
from polarize.cli.feedback import say, worded
from polarize.cli.options import argument, group, option
from polarize.cli.preflop import Ante, SmallBlindFlags
from polarize.cli.running import BAD_INPUT, MISTAKES, Answer, command
from polarize.core import defaults

app = group("Preflop exercises that mark themselves.", "homework new drill.toml --seed 7")

Model = Annotated[str, option("exact|classic", "classic is the article's method.")]


@command(app, "homework new button.toml --spot btn --seed 7")
def new(
    file: Annotated[str, argument("FILE", "The exercise to write. It must not exist yet.")],
    spot: Annotated[
        str, option("sb|btn|table", "The hero's seat, or any at a table.")
    ] = defaults.SPOT,
    seed: Annotated[int | None, option("N", "Make up a game and a villain from this seed.")] = None,
    villain: Annotated[
        str | None, option("FILE|NAME", "The big blind: a file, a preset or equilibrium.")
    ] = None,
    ante: Ante = None,
    table: Annotated[
        str | None, option("FILE", "The game of the spot table: a table file.")
    ] = None,
    ask: Annotated[
        list[str] | None, option("TURN", 'A question at the table: co, or "bb after btn raise".')
    ] = None,
    *,
    sizes: SmallBlindFlags,
) -> Answer:
    """Write an exercise with blank answers."""
    from polarize.homework.calls import write_exercise
    from polarize.homework.view import exercise as view

    game = {**sizes._asdict(), "ante": ante}
    return Answer(write_exercise(file, spot, seed, villain, game, table, ask or ()), view.new)


@command(app, "homework key drill.toml")
def key(
    exercise: Annotated[str, argument("EXERCISE", "The teacher's file.")],
    model: Model = defaults.MODEL,
) -> Answer:
    """The best answers to an exercise, with their working."""
    from polarize.homework.calls import answer_key
    from polarize.homework.view import exercise as view

    return Answer(answer_key(exercise, model), view.key)


@command(app, "homework check my-class --exercise drill.toml --out gradebook")
def check(
    files: Annotated[list[str], argument("FILE...", "Papers, forms, or folders or zips of them.")],
    model: Model = defaults.MODEL,
    tolerance: Annotated[float, option("BB", "A smaller loss is no mistake.")] = defaults.TOLERANCE,
    exercise: Annotated[
        str | None, option("FILE", "Take the spot, villains and game from the teacher's file.")
    ] = None,
) -> Answer:
    """Mark homework. Exit 1 means mistakes, and 2 a file that cannot be read."""
    from polarize.homework.view import marks as view

    marks = polarize.check_homework(files, model=model, tolerance=tolerance, exercise=exercise)
    for _, error in marks.errors:
        say(f"Error: {worded(error)}")
    status = BAD_INPUT if marks.errors else 0 if marks.summary["passed"] else MISTAKES
    return Answer(marks, view.marks, status)
