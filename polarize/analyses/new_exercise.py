"""`homework new`: an exercise with blank answers."""

import random
from dataclasses import dataclass

from polarize.analyses.preflop_arguments import read_spot
from polarize.core import checks, defaults
from polarize.core.errors import InputError, printable
from polarize.core.result import Columns, Result
from polarize.formats import toml
from polarize.preflop.exercises import LATER_SPOTS
from polarize.preflop.terms import SIZES
from polarize.preflop.villains import PRESET_VILLAINS
from polarize.ranges.range import Range
from polarize.storage import paths
from polarize.storage.writing import write_new

_VALUE_HANDS = ("AA", "KK", "AKs", "QQ", "AKo", "JJ", "TT", "AQs", "AQo", "99", "AJs", "KQs", "88")
_BLUFFS = "A5s A4s A3s A2s K9s K5s Q9s J9s T8s 97s 87s 76s 65s 54s ATo KJo A5o".split()  # noqa: SIM905
_PERCENT_PLAYED = {"villain": (20, 60), "sb": (8, 22), "bb": (20, 55)}
_OPENING = {
    "sb": "It folds to you in the small blind. Which hands open, 4-bet, and call a shove?",
    "btn": "It folds to you on the button. Which hands open, and how do they meet a raise?",
}


@dataclass(frozen=True, repr=False, eq=False)
class NewExercise(Result):
    path: str
    spot: str
    seed: int | None

    def _summarize(self) -> Columns:
        return {"file": self.path, "spot": self.spot, "seed": self.seed}


def write_exercise(
    file: paths.FilePath, spot: str, seed: int | None, villain: str | None = None
) -> NewExercise:
    spot = checks.choice("a spot", spot, tuple(defaults.VILLAINS))
    luck = None if seed is None else random.Random(checks.whole("The seed", seed, 0, 2**63 - 1))
    seats = {
        seat: ("made at random", _random_ranges(luck, _PERCENT_PLAYED[seat]))
        if luck
        else (f'the preset "{preset}"', PRESET_VILLAINS[preset])
        for seat, preset in defaults.VILLAINS[spot].items()
    }
    if villain is not None:
        if luck and spot == "sb":
            problem = "The big blind comes from `villain` or from `seed`. Leave one out."
            raise InputError(problem, arguments=("villain", "seed"))
        big_blind = list(seats)[-1]
        (given,), _ = read_spot(spot, {big_blind: villain}, {})
        seats[big_blind] = given.name, {action: str(held) for action, held in given.ranges.items()}
    path = paths.locate(file)
    write_new(path, ("\n".join(_lines(spot, seats)) + "\n").encode())
    return NewExercise(printable(str(path)), spot, seed)


def _lines(spot: str, seats: dict[str, tuple[str, dict[str, str]]]) -> list[str]:
    lines = [
        f"# {_OPENING[spot]}",
        "# Fill in [answers], then run: polarize homework check FILE",
        f"format = {toml.FORMAT_VERSION}",
        'student = ""',
        f'spot = "{spot}"',
    ]
    for seat, (origin, ranges) in seats.items():
        lines += ["", f"[{seat}]  # {origin}", *(f'{k} = "{text}"' for k, text in ranges.items())]
    lines += ["", "[game]  # in big blinds"]
    lines += [f"{key} = {size:g}" for key, size in SIZES[spot].items()]
    lines += ["rake = 0", "realization = 1  # nobody bets after the flop"]
    lines += ["", '[answers]  # ranges such as "22+,ATs+,A5s:0.5", "random" or "none"', 'open = ""']
    if spot == "sb":
        return [*lines, 'fourbet = ""', 'call_shove = ""']
    lines += ["", "# Each later spot is optional. Take off its # signs to have it marked."]
    for name, actions in LATER_SPOTS.items():
        lines += ["", f"# [answers.{name}]", *(f'# {action} = ""' for action in actions)]
    return lines


def _random_ranges(luck: random.Random, defends: tuple[int, int]) -> dict[str, str]:
    """Make up a villain who 3-bets good hands and some bluffs, and calls with the next best."""
    shoves = luck.randint(3, 8)
    value = _VALUE_HANDS[: shoves + luck.randint(1, 5)]
    threebet = Range.parse(",".join([*value, *luck.sample(_BLUFFS, luck.randint(0, len(_BLUFFS)))]))
    playable = Range.parse(f"{luck.randint(*defends)}%") | Range.parse("22+,KTs+,QTs+,JTs,T9s,98s")
    shove = Range.parse(",".join(value[:shoves]))
    return {"call": str(playable - threebet), "threebet": str(threebet), "shove": str(shove)}
