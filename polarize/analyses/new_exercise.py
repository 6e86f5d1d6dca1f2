"""`homework new`: an exercise with blank answers."""

import json
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from polarize.analyses.preflop_arguments import VillainLike, read_spot
from polarize.analyses.preflop_terms import terms_of
from polarize.core import checks, defaults
from polarize.core.errors import printable
from polarize.core.result import Columns, Result
from polarize.formats import toml
from polarize.preflop.exercises import LATER_SPOTS, Exercise
from polarize.preflop.random_exercises import random_game, random_ranges
from polarize.preflop.villains import EQUILIBRIUM
from polarize.ranges.text import number_of
from polarize.storage import paths
from polarize.storage.writing import write_new

_OPENING = {
    "btn": "It folds to you on the button. Which hands open, and how do they meet a raise?",
    None: "It folds to you in the small blind. Which hands open, 4-bet, and call a shove?",
    "fourbet_to": "It folds to you in the small blind. Which hands open, and which 4-bet all-in?",
    "threebet_to": "It folds to you in the small blind. Which hands open, and which call a shove?",
    "open_to": "It folds to you in the small blind. Which hands go all-in?",
}
_MEANINGS = {("fourbet", "call"): "  # the hands that call the all-in 3-bet"}
EQUILIBRIUM_CHANCE = 0.25  # of a drawn game with an all-in


@dataclass(frozen=True, repr=False, eq=False)
class NewExercise(Result):
    path: str
    spot: str
    seed: int | None

    def _summarize(self) -> Columns:
        return {"file": self.path, "spot": self.spot, "seed": self.seed}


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
        terms = terms_of(spot, game)
        sources = {seat: random_ranges(luck, seat, terms) for seat in sources}
        if terms.all_in and games.random() < EQUILIBRIUM_CHANCE:
            sources["villain"] = EQUILIBRIUM
    elif spot == "sb" and villain is None and terms_of(spot, game).all_in == "open_to":
        sources["villain"] = EQUILIBRIUM  # the usual one has no range for calling an all-in
    if villain is not None:
        sources[list(sources)[-1]] = villain
    villains, terms = read_spot(spot, sources, game)
    drawn = {seat for seat, source in sources.items() if isinstance(source, Mapping)}
    lines = _lines(Exercise(spot, tuple(villains), terms), drawn)
    write_new(path := paths.locate(file), ("\n".join(lines) + "\n").encode())
    return NewExercise(printable(str(path)), spot, seed)


def _lines(exercise: Exercise, drawn: set[str]) -> Iterator[str]:
    spot, villains, terms = exercise
    yield f"# {_OPENING['btn' if spot == 'btn' else terms.all_in]}"
    yield "# Fill in [answers], then run: polarize homework check FILE"
    yield from (f"format = {toml.FORMAT_VERSION}", 'student = ""', f'spot = "{spot}"', "")
    for seat, villain in zip(defaults.VILLAINS[spot], villains, strict=True):
        ranges = [f'{action} = "{held}"' for action, held in villain.ranges.items()]
        if villain.is_equilibrium:
            yield from (f'{seat} = "{EQUILIBRIUM}"', *(f"# {line}" for line in ranges), "")
        else:
            yield from (
                f"[{seat}]  # {'made at random' if seat in drawn else villain.name}",
                *ranges,
                "",
            )
    yield "[game]  # in big blinds"
    figures = {**terms.sizes, "ante": terms.ante, "rake": terms.rake, "rake_cap": terms.rake_cap}
    for key, figure in figures.items():
        if figure is not None:
            yield f'{key} = "allin"' if key == terms.all_in else f"{key} = {figure:.12g}"
    realization = terms.realization.name
    written = json.dumps(realization) if number_of(realization) is None else realization
    yield f"realization = {written}  # nobody bets after the flop"
    yield from ("", '[answers]  # ranges such as "22+,ATs+,A5s:0.5", "random" or "none"')
    for name, actions in exercise.questions.items():
        if name not in LATER_SPOTS:
            yield f'{name} = ""' + _MEANINGS.get((name, actions[0]), "")
    if spot == "btn":
        yield from ("", "# Each later spot is optional. Take off its # signs to have it marked.")
        for name, actions in LATER_SPOTS.items():
            yield from ("", f"# [answers.{name}]", *(f'# {action} = ""' for action in actions))
