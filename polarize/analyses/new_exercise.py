"""`homework new`: an exercise with blank answers."""

import random
from collections.abc import Mapping

from polarize.arguments.preflop_rules import preflop_rules
from polarize.arguments.villains import VillainLike, read_spot
from polarize.core import checks, defaults
from polarize.core.errors import printable
from polarize.formats.exercise import homework_text
from polarize.homework.exercises import Exercise, NewExercise
from polarize.homework.random_exercises import random_game, random_ranges
from polarize.preflop.villains import EQUILIBRIUM
from polarize.storage import paths
from polarize.storage.writing import write_new

EQUILIBRIUM_CHANCE = 0.25  # of a drawn game with an all-in


def write_exercise(
    file: paths.FilePath,
    spot: str,
    seed: int | None,
    villain: str | None = None,
    game: Mapping[str, object] | None = None,
) -> NewExercise:
    """`seed` draws what is not given: the villains, and the game unless some term of it is."""
    spot = checks.choice("a spot", spot, tuple(defaults.VILLAINS))
    game = {key: value for key, value in (game or {}).items() if value is not None}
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
    villains, rules = read_spot(spot, sources, game)
    drawn = {seat for seat, source in sources.items() if isinstance(source, Mapping)}
    text = homework_text(Exercise(spot, tuple(villains), rules), drawn=drawn)
    write_new(path := paths.locate(file), text.encode())
    return NewExercise(printable(str(path)), spot, seed)
