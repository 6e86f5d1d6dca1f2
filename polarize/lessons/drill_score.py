"""The drills' score, as TOML: a table for each kind of spot."""

import tomli_w

from polarize.core import checks
from polarize.files.document import Document
from polarize.files.toml import known_keys, parse_toml, take_format
from polarize.lessons.drill import Score, Tally

SCORE_FORMAT = 1
_KEYS = ("answers", "mistakes", "lost", "pots_lost")


def score_text(score: Score) -> str:
    kinds = {kind: dict(zip(_KEYS, tally, strict=True)) for kind, tally in sorted(score.items())}
    return tomli_w.dumps({"format": SCORE_FORMAT, **kinds})


def read_score(document: Document) -> Score:
    table = parse_toml(document)
    take_format(table, document, SCORE_FORMAT)
    return {kind: _tally(known_keys(figures, _KEYS, "a score")) for kind, figures in table.items()}


def _tally(figures: dict[str, object]) -> Tally:
    answers, mistakes = (checks.whole(key, figures.get(key), 0, 10**9) for key in _KEYS[:2])
    return Tally(answers, mistakes, *(checks.number(key, figures.get(key)) for key in _KEYS[2:]))
