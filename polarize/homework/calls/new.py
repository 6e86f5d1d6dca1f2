"""`homework new`: an exercise with blank answers."""

import random
from collections.abc import Mapping, Sequence

from polarize.core import checks, defaults
from polarize.core.errors import printable
from polarize.files import paths
from polarize.files.writing import write_new
from polarize.homework.exercise_file import homework_text, table_homework_text
from polarize.homework.exercises import SPOTS, TABLE, Exercise, NewExercise
from polarize.homework.inputs.table_exercises import exercise_at
from polarize.homework.random_exercises import (
    random_game,
    random_ranges,
    random_table,
    table_question,
)
from polarize.preflop.inputs.rules import preflop_rules
from polarize.preflop.inputs.villains import VillainLike, read_spot
from polarize.preflop.rules import SOLVED
from polarize.preflop.villains import EQUILIBRIUM
from polarize.spots.tables.arguments import TableArguments, table_settings
from polarize.spots.tree_options import refuse_unused

EQUILIBRIUM_CHANCE = 0.25  # of a drawn game with an all-in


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
        text = _table_text(seed, game, table, ask)
    else:
        refuse_unused({"table": table, "ask": ask or None}, 'needs the `spot` "table".', "spot")
        text = _text(spot, seed, villain, game)
    write_new(path := paths.locate(file), text.encode())
    return NewExercise(printable(str(path)), spot, seed)


def _table_text(
    seed: int | None, game: dict[str, object], table: paths.FilePath | None, ask: Sequence[str]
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
    return table_homework_text(exercise_at(arguments, questions))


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
