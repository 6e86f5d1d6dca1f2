"""A solution file: a zip of `solution.json` and arrays in numpy's own format, never a pickle."""

import io
import json
import math
import zipfile
from typing import IO, Any

import numpy as np

from polarize.betting.line import Line
from polarize.betting.rules import SEATS, Betting, Options, Rake
from polarize.betting.size import Size, Unit
from polarize.betting.spot import Spot
from polarize.betting.tree import build_tree
from polarize.core.board import Board, parse_cards
from polarize.core.cards import cards_text
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_BYTES, MAX_UNPACKED
from polarize.ranges.filters import Recipe, parse_filters
from polarize.ranges.range import Range
from polarize.solver.deals import deals_of
from polarize.solver.plan import has_choice
from polarize.solver.solved import Solved
from polarize.solver.stage import Kept

FORMAT = 1
ABOUT = "solution.json"


def solution_bytes(solved: Solved) -> bytes:
    spot = solved.spot
    about = {
        "format": FORMAT,
        "board": str(spot.board),
        "ranges": list(map(_range_json, spot.ranges)),
        "locks": {
            str(line): {"range": _range_json(whole), "filters": [one.text for one in filters]}
            for line, (whole, filters) in spot.locks.items()
        },
        "betting": _betting_json(spot.tree.betting),
        "nodes": _lines(spot, len(solved.streets)),
        "renamings": solved.renamings.tolist(),
        "next_cards": cards_text(solved.next_cards),
        **{
            key: getattr(solved, key)
            for key in ("iterations", "exploitability", "accuracy", "stopped")
        },
    }
    with zipfile.ZipFile(whole_file := io.BytesIO(), "w") as archive:
        archive.writestr(ABOUT, json.dumps(about), zipfile.ZIP_DEFLATED)
        for street, both in enumerate(solved.streets):
            for seat, kept in zip(SEATS, both, strict=True):
                for table, array in kept._asdict().items():
                    with archive.open(
                        f"{street}/{seat}/{table}.npy", "w", force_zip64=True
                    ) as stream:
                        np.save(stream, array, allow_pickle=False)
    return whole_file.getvalue()


def is_solution(stream: IO[bytes]) -> bool:
    return zipfile.is_zipfile(stream) and ABOUT in zipfile.ZipFile(stream).namelist()


def read_solution(stream: IO[bytes], name: str) -> Solved:
    again = "Make one with `polarize solve BOARD --save FILE`."
    try:
        if not is_solution(stream):
            stream.seek(0)
            cut = ABOUT.encode() in stream.read(100)
            raise InputError(
                f"{quote(name)} is {'cut short' if cut else 'not a polarize solution'}. {again}"
            )
        archive = zipfile.ZipFile(stream)
        if sum(part.file_size for part in archive.filelist) > MAX_UNPACKED:
            raise InputError(f"Unpacked, {quote(name)} is over the limit of 4 GiB.")
        about = json.loads(archive.open(ABOUT).read(MAX_BYTES))
        if about["format"] != FORMAT:
            found = f"{quote(name)} has format {quote(about['format'])}"
            raise InputError(f"{found}, and this polarize reads format {FORMAT}. Upgrade polarize.")
    except (InputError, MemoryError):
        raise
    except Exception:  # zipfile and json each have many errors of their own
        raise _damaged(name) from None
    try:
        return _solved(about, archive)
    except MemoryError:
        raise
    except Exception:
        raise _damaged(name) from None


def _damaged(name: str) -> InputError:
    return InputError(f"The solution {quote(name)} is damaged. Copy it afresh, or solve it again.")


def _solved(about: dict[str, Any], archive: zipfile.ZipFile) -> Solved:
    streets = tuple((_options(oop), _options(ip)) for oop, ip in about["betting"]["streets"])
    rules = about["betting"] | {"streets": streets, "rake": Rake(*about["betting"]["rake"])}
    rules["played"] = tuple(rules.get("played", ()))
    oop, ip = (Range(**held) for held in about["ranges"])
    locks = {
        Line.parse(line): Recipe(
            Range(**lock["range"]), sum(map(parse_filters, lock["filters"]), ())
        )
        for line, lock in about["locks"].items()
    }
    spot = Spot(Board.parse(about["board"]), (oop, ip), build_tree(Betting(**rules)), locks)
    renamings, cards = np.array(about["renamings"], int), parse_cards(about["next_cards"])
    count = max(len(streets) - 1, 1)
    expected = (
        tuple(deal.board[-1] for deal in deals_of(spot.board, renamings)[1]) if count > 1 else ()
    )
    if (about["nodes"], cards, len(streets)) != (
        _lines(spot, count),
        expected,
        6 - len(spot.board),
    ):
        raise ValueError("the arrays are not those of this tree")

    def kept(street: int, player: int) -> Kept:
        nodes = spot.tree.streets[street]
        actions = sum(len(n.children) for n in nodes if has_choice(n) and n.player == player)
        shapes = [
            (len(cards) if street else 1, rows, len(spot.combos[player]))
            for rows in (actions, len(nodes))
        ]
        return Kept(
            *(
                _array(archive, f"{street}/{SEATS[player]}/{t}.npy", s)
                for t, s in zip(Kept._fields, shapes, strict=True)
            )
        )

    arrays = [(kept(street, 0), kept(street, 1)) for street in range(count)]
    figures = int(about["iterations"]), float(about["exploitability"]), float(about["accuracy"])
    return Solved(spot, renamings, cards, arrays, *figures, bool(about["stopped"]))


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...]) -> Any:
    """The shape is known, so a header that says otherwise takes no memory."""
    data = archive.read(name)
    array = np.frombuffer(data, "<f4", offset=len(data) - 4 * math.prod(shape)).reshape(shape)
    if repr(shape).encode() not in data[:128] or not np.isfinite(array).all():
        raise ValueError(name)
    return array


def _lines(spot: Spot, streets: int) -> list[list[str]]:
    return [[str(node.line) for node in nodes] for nodes in spot.tree.streets[:streets]]


def _range_json(held: Range) -> dict[str, Any]:
    return {"name": held.name, "format": held.format, "weights": held.weights.tolist()}


def _betting_json(betting: Betting) -> dict[str, Any]:
    streets = [list(map(_options_json, both)) for both in betting.streets]
    return betting._asdict() | {"streets": streets}


def _options_json(options: Options) -> dict[str, Any]:
    return {
        key: [[size.value, size.unit.name] for size in given] if isinstance(given, tuple) else given
        for key, given in options._asdict().items()
    }


def _options(written: dict[str, Any]) -> Options:
    fields: dict[str, Any] = {
        key: tuple(Size(value, Unit[unit]) for value, unit in given)
        if isinstance(given, list)
        else given
        for key, given in written.items()
    }
    return Options(**fields)
