"""Read a homework file: the exercise that it sets, and the student's answers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from polarize.analyses.preflop_arguments import read_villain, terms_of
from polarize.analyses.range_arguments import as_range
from polarize.core import checks, defaults
from polarize.core.arrays import Floats
from polarize.core.errors import InputError, located, quote, warn
from polarize.formats import toml
from polarize.preflop.exercises import LATER_SPOTS, Answers, Exercise
from polarize.preflop.small_blind import ANSWERS
from polarize.preflop.terms import OTHER_TERMS, SIZES
from polarize.preflop.villains import check_overlap

KEYS = ("student", "spot", "villain", "sb", "bb", "game", "answers")


def exercise_of(sheet: Mapping[str, Any], folder: Path) -> Exercise:
    if "spot" not in sheet and "villain" not in sheet:
        raise InputError('There is no "spot". Write spot = "sb" or spot = "btn".')
    spot = checks.choice("a spot", sheet.get("spot", "sb"), tuple(defaults.VILLAINS))
    presets = defaults.VILLAINS[spot]
    for seat in ("villain", "sb", "bb"):
        if seat in sheet and seat not in presets:
            wanted = " and ".join(presets)
            raise InputError(f"The spot {quote(spot)} takes {wanted}, not {quote(seat)}.")
        if seat in presets and seat not in sheet:
            warn(f"There is no {quote(seat)}, so it is the preset {quote(presets[seat])}.")
    villains = (read_villain(sheet.get(s, preset), folder) for s, preset in presets.items())
    terms = toml.known_keys(sheet.get("game", {}), [*SIZES[spot], *OTHER_TERMS], "[game]")
    return Exercise(spot, tuple(villains), terms_of(spot, terms, folder))


def answers_of(sheet: Mapping[str, Any], spot: str, folder: Path) -> Answers:
    needed = ANSWERS if spot == "sb" else {"open": "raise"}
    keys = [*needed, *(LATER_SPOTS if spot == "btn" else ())]
    written = toml.known_keys(sheet.get("answers", {}), keys, "[answers]")
    answers = {
        name: {action: _answer(name, written.get(name, ""), folder)}
        for name, action in needed.items()
    }
    for name in LATER_SPOTS.keys() & written.keys():
        answers[name] = _later_spot(name, written[name], folder)
    return answers


def _later_spot(name: str, table: object, folder: Path) -> dict[str, Floats]:
    written = toml.known_keys(table, ("call", "raise"), f"[answers.{name}]")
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
