"""A spot as plain JSON values, for solution files and cache keys.

Every key and word is written out here, so that renaming a field changes no file and no key.
docs/solver.md has the schema. A key that an older format may lack is read with its old meaning.
"""

from typing import Any

from polarize.betting.icm import Tournament
from polarize.betting.loose_locks import LooseLock, parse_where
from polarize.betting.payoffs import Rake
from polarize.betting.prizes import Prizes
from polarize.betting.rules import BetOptions, Betting
from polarize.betting.size import Size, Unit
from polarize.betting.spot import Spot
from polarize.betting.tree import build_tree
from polarize.core.board import Board
from polarize.core.cards import cards_text
from polarize.files.cache import Key, key_of
from polarize.ranges.filters import Recipe, parse_filters
from polarize.ranges.range import Range
from polarize.solver.driver import Goal

SpotRecord = dict[str, Any]
_UNITS = {
    "SHARE": Unit.SHARE,
    "AMOUNT": Unit.AMOUNT,
    "MULTIPLE": Unit.MULTIPLE,
    "GEOMETRIC": Unit.GEOMETRIC,
    "ALL_IN": Unit.ALL_IN,
    "CALL_MULTIPLE": Unit.CALL_MULTIPLE,
    "GEOMETRIC_OVER": Unit.GEOMETRIC_OVER,
}
_UNIT_NAMES = {unit: name for name, unit in _UNITS.items()}


def spot_record(spot: Spot) -> SpotRecord:
    return {
        "board": str(spot.board),
        "ranges": [_range_record(held) for held in spot.ranges],
        "locks": {str(line): _recipe_record(recipe) for line, recipe in spot.locks.items()},
        "loose_locks": [
            {"kind": kind, "where": str(where), **_recipe_record(hands)}
            for kind, where, hands in spot.loose_locks
        ],
        "betting": betting_record(spot.tree.betting),
    }


def read_spot_record(record: SpotRecord) -> Spot:
    ranges, tree = tuple(map(_range, record["ranges"])), build_tree(_betting(record["betting"]))
    if len(ranges) != len(tree.betting.seats):
        raise ValueError("the ranges are not one for each seat")
    locks = {
        tree.find(tree.parse(line)).line: _recipe(lock) for line, lock in record["locks"].items()
    }
    loose = tuple(
        LooseLock(lock["kind"], parse_where(lock["where"], len(ranges)), _recipe(lock))
        for lock in record.get("loose_locks", ())
    )
    return Spot(Board.parse(record["board"]), ranges, tree, locks, loose)


def betting_record(betting: Betting) -> SpotRecord:
    return {
        "streets": [[_options_record(one) for one in each] for each in betting.streets],
        "pot": float(betting.pot),
        "stacks": [float(stack) for stack in betting.stacks],
        "donk": betting.donk,
        "allin_threshold": float(betting.allin_threshold),
        "rake": [float(betting.rake.share), betting.rake.cap],
        "played": list(betting.played),
        "settled": betting.settled,
        "allin_raise": betting.allin_raise,
        "prizes": _prizes_record(betting.prizes) if betting.prizes else None,
        "folded": list(betting.folded),
    }


def _betting(record: SpotRecord) -> Betting:
    share, cap = record["rake"]
    return Betting(
        streets=tuple(tuple(map(_options, each)) for each in record["streets"]),
        pot=record["pot"],
        stacks=tuple(record["stacks"]) if "stacks" in record else (record["stack"],) * 2,
        donk=record["donk"],
        allin_threshold=record["allin_threshold"],
        rake=Rake(share, cap),
        played=tuple(record.get("played", ())),
        settled=record.get("settled", 0),
        allin_raise=record.get("allin_raise", False),
        prizes=_prizes(record["prizes"]) if record.get("prizes") else None,
        folded=tuple(record.get("folded", ())),
    )


def _prizes_record(prizes: Prizes) -> SpotRecord:
    return {
        "payouts": list(prizes.tournament.payouts),
        "others": list(prizes.tournament.others),
        "bounties": list(prizes.bounties),
        "bounty_paid": prizes.bounty_paid,
    }


def _prizes(record: SpotRecord) -> Prizes:
    tournament = Tournament(tuple(record["payouts"]), tuple(record["others"]))
    return Prizes(tournament, tuple(record["bounties"]), record["bounty_paid"])


def _options_record(options: BetOptions) -> SpotRecord:
    return {
        "bets": _sizes_record(options.bets),
        "raise_sizes": _sizes_record(options.raise_sizes),
        "raises": options.raises,
        "donk_sizes": _sizes_record(options.donk_sizes),
        "allin_under": float(options.allin_under),
    }


def _options(record: SpotRecord) -> BetOptions:
    return BetOptions(
        bets=_sizes(record["bets"]) or (),
        raise_sizes=_sizes(record["raise_sizes"]),
        raises=record["raises"],
        donk_sizes=_sizes(record["donk_sizes"]),
        allin_under=record.get("allin_under", 0.0),
    )


def _sizes_record(sizes: tuple[Size, ...] | None) -> list[Any] | None:
    if sizes is None:
        return None
    return [[float(size.value), _UNIT_NAMES[size.unit]] for size in sizes]


def _sizes(record: list[Any] | None) -> tuple[Size, ...] | None:
    if record is None:
        return None
    return tuple(Size(value, _UNITS[unit]) for value, unit in record)


def _range_record(held: Range) -> SpotRecord:
    return {"name": held.name, "format": held.format, "weights": held.weights.tolist()}


def _range(record: SpotRecord) -> Range:
    return Range(record["weights"], record["name"], record["format"])


def _recipe_record(recipe: Recipe) -> SpotRecord:
    return {"range": _range_record(recipe.whole), "filters": [one.text for one in recipe.filters]}


def _recipe(record: SpotRecord) -> Recipe:
    filters = tuple(one for text in record["filters"] for one in parse_filters(text))
    return Recipe(_range(record["range"]), filters)


def spot_key(kind: str, spot: Spot, goal: Goal, *more: object) -> Key:
    board = cards_text([*sorted(spot.board[:3], reverse=True), *spot.board[3:]])
    deciding = {
        "weights": spot.weights,
        "betting": betting_record(spot.tree.betting),
        "locks": {str(line): recipe_record(recipe) for line, recipe in spot.locks.items()},
        "loose_locks": sorted(
            ([kind, str(where), recipe_record(hands)] for kind, where, hands in spot.loose_locks),
            key=lambda lock: lock[:2],
        ),
        "accuracy": goal.accuracy,
        "iterations": goal.iterations,
        "device": goal.device,
        "fast": goal.is_fast_on(spot.board),
    }
    return key_of(kind, board, deciding, *more)


def recipe_record(recipe: Recipe) -> list[object]:
    return [recipe.whole.weights, *(one.text for one in recipe.filters)]
