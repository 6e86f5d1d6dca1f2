"""Every reader, given a good file with random damage, gives a value or an InputError."""

import json
import random
import warnings
from pathlib import Path

import pytest
from range_samples import FILES, LAYOUTS

import polarize
from polarize import InputError, Range
from polarize.betting.line import Line
from polarize.betting.size import Size
from polarize.board.calls.ranges import list_ranges
from polarize.core.board import Board
from polarize.spots.arguments import SpotArguments

DATA = Path(__file__).parents[1] / "data"
SCRAPS = [
    *"\"'[]{}()=:,;|#%+-./\\\n\t\0 ",
    "",
    "",
    "1e999",
    "nan",
    "-1",
    "AA",
    "22",
    "true",
    "é",
    "[]",
    "{}",
]


def example(name):
    return (DATA / name).read_text()


def on_file(read):
    def write_and_read(text):
        Path("file").write_text(text, encoding="utf-8")
        return json.dumps(read("file").to_dict(), allow_nan=False)

    return write_and_read


def on_spot(text):
    Path("file").write_text(text, encoding="utf-8")
    return SpotArguments({"spot": "file"}).spot()


def marked(file):
    return polarize.check_homework(file, exercise=DATA / "exercises/article-example.toml")


READERS = {
    **{kind: (text, on_file(list_ranges)) for kind, (text, _) in FILES.items()},
    **{kind: (text, on_file(list_ranges)) for kind, (text, _) in LAYOUTS.items()},
    "typed paper": (
        "Name: A\n1. Open - any two.\n4-bet:\nQQ+ and AK\nCall a shove: KK+",
        on_file(marked),
    ),
    "form": ('Name,Open,4-bet,Call a shove\nA,ATC,"QQ+,AK",KK+\nB,22+,AA,-', on_file(marked)),
    "filters": ("AK | flop: not top-pair+:0.5, gutshot | air", lambda t: Range.parse(t, "9s7s4h")),
    "board": ("9s 7s,10h-J♦", Board.parse),
    "line": ("xb33r4bbc-xx-b", Line.parse),
    "size": ("12.5bb", Size.parse),
    "boards": (
        "Flops\n9s7s4hJd2c\nAh Kd 2c 2d 5s",
        on_file(lambda f: polarize.board_atlas("AQ", "99", boards=f)),
    ),
    "spot": (example("spots/three-bet-pot.toml"), on_spot),
    "pio spot": (
        "#Range0#AA\n#Range1#KK\n#Board#Td 8c 3s 2h\n#Pot#6\n#TurnConfig.BetSize#33",
        on_spot,
    ),
    "texas spot": (
        "set_board Td,8c,3s,2h\nset_range_ip KK\nset_bet_sizes oop,turn,bet,33,75",
        on_spot,
    ),
    "villain": (example("villains/tight-small-blind.toml"), on_file(polarize.solve_small_blind)),
    "realization": (
        example("realization.csv"),
        on_file(lambda f: polarize.solve_small_blind(realization=f)),
    ),
    "game": (example("games/polar-against-condensed.toml"), on_file(polarize.toy.custom)),
    "homework": (
        example("homework/exact-answer.toml") + "[game]\nrake = 0.05",
        on_file(polarize.check_homework),
    ),
}


def mangled(luck, text):
    for _ in range(luck.randint(1, 4)):
        start = luck.randrange(len(text) + 1)
        end = start + luck.choice([0, 1, 1, 3, 30, len(text)])
        scrap = luck.choice([*SCRAPS, text[luck.randrange(len(text) + 1) :][:20]])
        text = text[:start] + scrap + text[end:]
    return text


@pytest.mark.parametrize("kind", READERS)
def test_mangled_text_gives_a_value_or_an_input_error(kind, folder):
    (text, read), luck, refused = READERS[kind], random.Random(kind), 0
    with warnings.catch_warnings(action="ignore", category=polarize.InputWarning):
        read(text)
        for _ in range(60):
            try:
                read(mangled(luck, text))
            except InputError as error:
                refused += 1
                assert str(error).isprintable()
    assert refused
