"""`check_homework`, the key to an exercise, and a new exercise."""

import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from polarize.core import checks, defaults, job
from polarize.core.errors import InputError, printable
from polarize.files import paths
from polarize.files.envelopes import Piece, files_under, pieces_of
from polarize.files.paths import FilePath, locate
from polarize.files.writing import write_new
from polarize.homework.answer_key import AnswerKey
from polarize.homework.exercise_file import homework_text, table_homework_text
from polarize.homework.exercises import MODELS, SPOTS, TABLE, Exercise, NewExercise
from polarize.homework.gradebook import Gradebook, MarkedPaper, Submission, marked_paper
from polarize.homework.inputs.class_papers import ClassPapers
from polarize.homework.inputs.exercises import asked_by, exercise_at, read_exercise
from polarize.homework.random_exercises import (
    random_game,
    random_ranges,
    random_table,
    table_question,
)
from polarize.homework.solved import solved_exercise
from polarize.preflop.inputs.rules import preflop_rules
from polarize.preflop.inputs.villains import VillainLike, read_spot
from polarize.preflop.rules import SOLVED
from polarize.preflop.villains import EQUILIBRIUM
from polarize.spots.tables.arguments import TableArguments, table_settings
from polarize.spots.tree_options import refuse_unused

EQUILIBRIUM_CHANCE = 0.25  # of a drawn game with an all-in


def check_homework(
    paths: FilePath | Iterable[FilePath],
    *,
    model: str = defaults.MODEL,
    tolerance: float = defaults.TOLERANCE,
    exercise: FilePath | None = None,
) -> Gradebook:
    """Mark files, folders or zips of homework, with tables `students`, `mistakes`, `unreadable`.

    A file that cannot be read goes in `unreadable`, unless it is the only one: then it raises.
    `exercise` is the teacher's file, whose spot, villains and game replace the students'.
    Without it, a blank exercise.toml in a class's folder or zip does the same.
    """
    model = checks.choice("a model", model, MODELS)
    tolerance = checks.number("The tolerance", tolerance)
    given = [locate(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    found_in = {file: path for path in given for file in files_under(path)}
    papers = ClassPapers(exercise, _marker(model, tolerance))
    files = [
        file for file in found_in if file in given or file.resolve() not in papers.named.inputs
    ]
    if not files:
        raise InputError("There is no homework to mark. Name a file, or a folder that holds some.")
    for done, file in enumerate(files, start=1):
        papers.take(file, pieces_of(file), found_in[file] if found_in[file].is_dir() else None)
        job.report("Marking", done / len(files))
    book = papers.gradebook(model, tolerance)
    if not book.papers and len(book.errors) == len(files) == 1:
        raise book.errors[0][1]
    return book


def mark_paper(name: str, content: bytes) -> Gradebook:
    """Mark one paper that is in no file, and that sets its own exercise."""
    papers = ClassPapers(None, _marker(defaults.MODEL, defaults.TOLERANCE))
    papers.take(Path(name), [Piece(name, content)])
    book = papers.gradebook(defaults.MODEL, defaults.TOLERANCE)
    if book.errors:
        raise book.errors[0][1]
    return book


def answer_key(file: FilePath, model: str = defaults.MODEL) -> AnswerKey:
    """Return the best answers to the exercise in a file."""
    model = checks.choice("a model", model, MODELS)
    exercise, blank = read_exercise(file)
    solved = solved_exercise(exercise, model)
    return AnswerKey(printable(str(file)), exercise, asked_by(blank, exercise), model, solved)


def _marker(model: str, tolerance: float) -> Callable[[Submission], MarkedPaper]:
    solved = cache(solved_exercise)  # a class shares a few exercises
    return lambda paper: marked_paper(paper, solved(paper.exercise, model), tolerance)


def write_exercise(
    file: paths.FilePath,
    spot: str,
    seed: int | None,
    villain: str | None = None,
    game: Mapping[str, object] | None = None,
    table: paths.FilePath | None = None,
    ask: Sequence[str] = (),
) -> NewExercise:
    """Write an exercise, and return its name.

    `seed` draws what is not given: the villains, and the game unless some term of it is.
    """
    spot = checks.choice("a spot", spot, SPOTS)
    game = {key: value for key, value in (game or {}).items() if value is not None}
    if spot == TABLE:
        refuse_unused({"villain": villain}, "is for the other spots. At a table, lock a seat.")
        text = _table_text(seed, game, table, ask, locate(file).parent)
    else:
        refuse_unused({"table": table, "ask": ask or None}, 'needs the `spot` "table".', "spot")
        text = _text(spot, seed, villain, game)
    write_new(path := paths.locate(file), text.encode())
    return NewExercise(printable(str(path)), spot, seed)


def _table_text(
    seed: int | None,
    game: dict[str, object],
    table: FilePath | None,
    ask: Sequence[str],
    folder: Path,
) -> str:
    if "ante" in game:
        game["bb_ante"] = game.pop("ante")
    given = table_settings(game, "a table")
    if ask and (given or table is not None):
        refuse_unused({"seed": seed}, "has nothing to draw, with the game and questions given.")
    luck = None if seed is None else random.Random(checks.whole("The seed", seed, 0, 2**63 - 1))
    if luck and not given and table is None:
        given = random_table(luck)
    arguments = TableArguments(given) if table is None else TableArguments.of_file(table, given)
    questions = ask or [table_question(arguments.rules, luck)]
    if profile := arguments.profile:  # which each file names from its own folder
        profile = os.path.relpath(locate(profile, locate(table or "").parent), folder)
    return table_homework_text(exercise_at(arguments, questions), profile=profile)


def _text(spot: str, seed: int | None, villain: str | None, game: dict[str, object]) -> str:
    sources: dict[str, VillainLike] = dict(defaults.VILLAINS[spot])
    if seed is not None:
        luck = random.Random(checks.whole("The seed", seed, 0, 2**63 - 1))
        games = random.Random(f"game {seed}")  # of its own, so a given game keeps a seed's villain
        game = game or random_game(games, spot, may_push=villain in (None, EQUILIBRIUM))
        rules = preflop_rules(spot, game)
        sources = {seat: random_ranges(luck, seat, rules) for seat in sources}
        if rules.all_in and games.random() < EQUILIBRIUM_CHANCE:
            sources["villain"] = EQUILIBRIUM
    elif spot == "sb" and villain is None and preflop_rules(spot, game).all_in == "open_to":
        sources["villain"] = EQUILIBRIUM  # the usual one has no range for calling an all-in
    if villain is not None:
        sources[list(sources)[-1]] = villain
    villains, rules = read_spot(spot, sources, {"realization": SOLVED, **game})
    drawn = {seat for seat, source in sources.items() if isinstance(source, Mapping)}
    return homework_text(Exercise(spot, tuple(villains), rules), drawn=drawn)
