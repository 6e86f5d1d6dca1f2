"""Read a homework file: the exercise that it sets, and the student's answers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from polarize import checks, toml_files
from polarize.arrays import Floats
from polarize.errors import InputError, located, quote, warn
from polarize.preflop.game import OTHER_TERMS, SIZES, Game, game_of
from polarize.preflop.small_blind import ANSWERS
from polarize.preflop.villains import Villain, check_overlap, read_villain
from polarize.ranges.argument import as_range

Answers = Mapping[str, Mapping[str, Floats]]  # by decision, then by action

SEATS = {"sb": {"villain": "example"}, "btn": {"sb": "example", "bb": "homework"}}
LATER_SPOTS = {
    "bb-threebet": ("call", "raise"),
    "bb-threebet-shove": ("call",),
    "squeeze": ("call", "raise"),
    "squeeze-shove": ("call",),
    "sb-threebet": ("call", "raise"),
    "sb-threebet-shove": ("call",),
    "threebet-called": ("call", "raise"),
    "cold-fourbet": ("raise",),
}
KEYS = ("student", "spot", "villain", "sb", "bb", "game", "answers")


class Exercise(NamedTuple):
    spot: str
    villains: tuple[Villain, ...]
    game: Game

    @property
    def key(self) -> object:
        """Equal for exercises that have the same solution."""
        return self.spot, tuple(frozenset(v.ranges.items()) for v in self.villains), self.game


def exercise_of(sheet: Mapping[str, Any], folder: Path) -> Exercise:
    if "spot" not in sheet and "villain" not in sheet:
        raise InputError('There is no "spot". Write spot = "sb" or spot = "btn".')
    spot = checks.choice("a spot", sheet.get("spot", "sb"), tuple(SEATS))
    for seat in ("villain", "sb", "bb"):
        if seat in sheet and seat not in SEATS[spot]:
            wanted = " and ".join(SEATS[spot])
            raise InputError(f"The spot {quote(spot)} takes {wanted}, not {quote(seat)}.")
        if seat in SEATS[spot] and seat not in sheet:
            warn(f"There is no {quote(seat)}, so it is the preset {quote(SEATS[spot][seat])}.")
    villains = (read_villain(sheet.get(s, preset), folder) for s, preset in SEATS[spot].items())
    terms = toml_files.known_keys(sheet.get("game", {}), [*SIZES[spot], *OTHER_TERMS], "[game]")
    return Exercise(spot, tuple(villains), game_of(spot, terms, folder))


def answers_of(sheet: Mapping[str, Any], spot: str, folder: Path) -> Answers:
    needed = ANSWERS if spot == "sb" else {"open": "raise"}
    keys = [*needed, *(LATER_SPOTS if spot == "btn" else ())]
    written = toml_files.known_keys(sheet.get("answers", {}), keys, "[answers]")
    answers = {
        name: {action: _answer(name, written.get(name, ""), folder)}
        for name, action in needed.items()
    }
    for name in LATER_SPOTS.keys() & written.keys():
        answers[name] = _later_spot(name, written[name], folder)
    return answers


def _later_spot(name: str, table: object, folder: Path) -> dict[str, Floats]:
    written = toml_files.known_keys(table, ("call", "raise"), f"[answers.{name}]")
    answer: dict[str, Floats] = {}
    for action in ("call", "raise"):
        if action in LATER_SPOTS[name] and action not in written:
            warn(f"[answers.{name}] has no {quote(action)}, so no hand does that.")
        weights = _answer(f"{name}.{action}", written.get(action, "none"), folder)
        if action in LATER_SPOTS[name]:
            answer[action] = weights
        elif weights.any():
            raise InputError(f"At {quote(name)} the hero cannot {action}. Take that answer out.")
    with located(f"[answers.{name}]"):
        check_overlap("call", "raise", np.sum(list(answer.values()), axis=0))
    return answer


def _answer(name: str, source: Any, folder: Path) -> Floats:
    if isinstance(source, str) and not source.strip():
        raise InputError(
            f'The answer {quote(name)} is blank. Write a range, or "none" for no hands.'
        )
    with located(f"In the answer {quote(name)}"):
        return as_range(source, (), folder).weights
