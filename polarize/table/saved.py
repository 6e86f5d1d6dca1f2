"""A table in its files, key by key: its rules as settings, and the play at each node it keeps."""

import math
import zipfile
from dataclasses import replace
from typing import IO, Any

import numpy as np

from polarize.betting.icm import Tournament
from polarize.betting.payoffs import Rake
from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_OF, CLASSES
from polarize.files.archives import ArchiveKind, array_in, digest_of
from polarize.ranges.range import Range
from polarize.table.lines import address_of, node_at
from polarize.table.nodes import next_nodes
from polarize.table.play import Play
from polarize.table.pool import Pool, PoolLean, PoolSpot
from polarize.table.rules import RaiseSizes, TableLine, TableRules, TableStep
from polarize.table.solved import SolvedTable, TableGame

TABLE = ArchiveKind("table", 3, "polarize preflop table --save FILE")

_SIZES = (
    *("open_to", "sb_open_to", "isolate_to"),
    *("threebet_to", "bb_threebet_to", "oop_threebet_to", "fourbet_times"),
)
_ARRAYS = ("frequency", "ev", "flop_ev", "error")


def rules_record(rules: TableRules) -> dict[str, Any]:
    payouts, others = rules.tournament or ((), ())
    return {
        "stacks": list(map(float, rules.stacks)),
        "each_ante": float(rules.each_ante),
        "bb_ante": float(rules.bb_ante),
        "rake": float(rules.rake.share),
        "rake_cap": rules.rake.cap,
        "payouts": list(payouts),
        "others": list(others),
        "bounties": list(rules.bounties),
        "bounty_paid": rules.bounty_paid,
        "straddle": rules.straddle,
        "push_fold": rules.push_fold,
        "limps": rules.limps,
        "open_limps": rules.open_limps,
        "cold_calls": rules.cold_calls,
        "sizes": {key: list(sizes) for key, sizes in zip(_SIZES, rules.sizes, strict=True)},
        "allin": rules.allin,
        "allin_threshold": rules.allin_threshold,
        "most_players": rules.most_players,
        "added": list(map(_steps, rules.added)),
        "bb_ante_first": rules.bb_ante_first,
    }


def pool_record(pool: Pool | None) -> dict[str, Any] | None:
    return pool and {
        "rules": rules_record(pool.rules),
        "counts": [[*spot, *counts] for spot, counts in pool.counts.items()],
        "leans": [[_steps(line), share, is_a_change] for line, share, is_a_change in pool.leans],
        "name": pool.name,
    }


def table_bytes(solved: SolvedTable) -> bytes:
    about: dict[str, Any] = {
        "rules": rules_record(solved.rules),
        "folded": solved.game.folded,
        "locks": [[_steps(line), len(rows)] for line, rows in solved.game.locks.items()],
        "pool": pool_record(solved.game.pool),
        "hero": None if solved.hero is None else solved.rules.seats[solved.hero],
        "guesses_by_loss": solved.guesses_by_loss,
    }
    arrays = {"locks.npy": _stacked([*solved.game.locks.values()])}
    for name, one in (("solved", solved), ("unlocked", solved.unlocked)):
        if one:
            about[name] = _solve_record(one)
            plays = one.plays.values()
            figures = [(play.frequency, play.ev, play.from_the_flop, play.error) for play in plays]
            for k, table in enumerate(_ARRAYS):
                arrays[f"{name}/{table}.npy"] = _stacked([own[k] for own in figures])
    return TABLE.packed(about, arrays)


def read_table(stream: IO[bytes], name: str) -> SolvedTable:
    return TABLE.unpacked(stream, name, _table)


def _solve_record(solved: SolvedTable) -> dict[str, Any]:
    return {
        "turns": [
            [_steps(line), [[*_steps((step,))[0], total] for step, total in play.choices]]
            for line, play in solved.plays.items()
        ],
        "seats": list(solved.rules.seats),
        "evs": solved.seat_evs.tolist(),
        "before": solved.before.tolist(),
        "adapting": None if solved.adapting is None else solved.adapting.tolist(),
        "iterations": solved.iterations,
        "exploitability": solved.exploitability,
        "accuracy": solved.accuracy,
        "flop_error": None if math.isnan(solved.model_error) else solved.model_error,
    }


def _table(about: dict[str, Any], archive: zipfile.ZipFile) -> SolvedTable:
    if about.pop("digest") != digest_of(about):
        raise ValueError("the description was changed")
    rules, lines = _rules(about["rules"]), [_line(line) for line, _ in about["locks"]]
    rows = _split(archive, "locks.npy", [count for _, count in about["locks"]])
    pool = _pool(about["pool"]) if about.get("pool") else None
    game = TableGame(rules, dict(zip(lines, rows, strict=True)), about["folded"], pool)

    def read(name: str, game: TableGame, unlocked: SolvedTable | None) -> SolvedTable:
        record = about[name]
        counts = [len(choices) for _, choices in record["turns"]]
        kept = _ARRAYS if "pool" in about else _ARRAYS[:-1]  # formats 1 and 2 have no errors
        arrays = [_split(archive, f"{name}/{table}.npy", counts) for table in kept]
        arrays += [[0 * rows for rows in arrays[0]]] * (len(_ARRAYS) - len(kept))
        plays = {}
        for (steps, choices), *figures in zip(record["turns"], *arrays, strict=True):
            if figures[0].min() < 0 or np.abs(figures[0].sum(axis=0) - 1).max() > 1e-4:
                raise ValueError("those are no frequencies")
            options = tuple((TableStep(*step), total) for *step, total in choices)
            plays[_line(steps)] = Play(options, *figures)
        order = [record["seats"].index(seat) for seat in rules.seats]
        evs, before = np.array([record["evs"], record["before"]])[:, order]
        effort = record["iterations"], record["exploitability"], record["accuracy"]
        error = math.nan if record["flop_error"] is None else record["flop_error"]
        adapting = np.array(record["adapting"])[order] if game.pool else None
        return SolvedTable(game, plays, evs, before, *effort, error, unlocked, adapting)

    solved = read("solved", game, read("unlocked", game.plain, None) if game.plain else None)
    hero = rules.seats.index(about["hero"]) if about.get("hero") else None
    return replace(
        solved, hero=hero, guesses_by_loss=about.get("guesses_by_loss", "pool" not in about)
    )


def _pool(record: dict[str, Any]) -> Pool:
    counts = {PoolSpot(*row[:3]): tuple(row[3:]) for row in record["counts"]}
    leans = tuple(PoolLean(_line(steps), *amount) for steps, *amount in record["leans"])
    return Pool(_rules(record["rules"]), counts, leans, record["name"])


def _rules(record: dict[str, Any]) -> TableRules:
    payouts = tuple(record["payouts"])
    # Format 1 took the big blind's ante before its blind, which only a short one notices.
    is_short = 0 < record["bb_ante"] > record["stacks"][-1] - record["each_ante"] - 1
    return TableRules(
        stacks=tuple(record["stacks"]),
        each_ante=record["each_ante"],
        bb_ante=record["bb_ante"],
        rake=Rake(record["rake"], record["rake_cap"]),
        tournament=Tournament(payouts, tuple(record["others"])) if payouts else None,
        bounties=tuple(record.get("bounties", ())),
        bounty_paid=record.get("bounty_paid", TableRules.bounty_paid),
        straddle=record.get("straddle", 0.0),
        push_fold=record["push_fold"],
        limps=record["limps"],
        open_limps=record.get("open_limps", False),
        cold_calls=record["cold_calls"],
        sizes=RaiseSizes(*(tuple(record["sizes"][key]) for key in _SIZES)),
        allin=record["allin"],
        allin_threshold=record["allin_threshold"],
        most_players=record["most_players"],
        added=tuple(map(_line, record.get("added", ()))),
        bb_ante_first=record.get("bb_ante_first", is_short),
    )


def _steps(line: TableLine) -> list[list[Any]]:
    return [[step.seat, step.action, step.size] for step in line]


def _line(steps: list[list[Any]]) -> TableLine:
    return tuple(TableStep(seat, action, size) for seat, action, size in steps)


def _stacked(parts: list[Floats]) -> Floats:
    return np.concatenate([np.empty((0, CLASSES)), *parts]).astype("<f4")


def _split(archive: zipfile.ZipFile, name: str, counts: list[int]) -> list[Floats]:
    rows = array_in(archive, name, (sum(counts), CLASSES)).astype(float)
    return np.split(rows, np.cumsum(counts, dtype=int))[:-1]


def settings_of(rules: TableRules) -> dict[str, Any]:
    """Return the stacks, and whatever else is not as by default."""
    usual = rules_record(TableRules(rules.stacks, limps=not rules.rake.share))
    record, stacks = rules_record(rules), list(map(float, rules.stacks))
    alike = {"players": len(stacks), "stack": stacks[0]}
    settings = {key: value for key, value in record.items() if value != usual[key]}
    for key in ("bb_ante_first", "added"):  # which no flag sets
        settings.pop(key, None)
    sizes = {key: value for key, value in settings.pop("sizes", {}).items() if value}
    return (alike if len(set(stacks)) == 1 else {"stacks": stacks}) | settings | sizes


def lock_texts(game: TableGame) -> dict[str, str]:
    """Return each locked action's range, by its line."""
    texts, rules = {}, game.pool.rules if game.pool else game.rules
    for line, frequencies in game.locks.items():
        options = next_nodes(node_at(rules, line), rules)
        for after, frequency in zip(options[1:], frequencies[1:], strict=True):
            texts[address_of(after.line)] = str(Range(frequency.round(6)[CLASS_OF]))
    return texts
