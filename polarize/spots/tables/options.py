"""Read a table's rules, and refuse those that make no game."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from polarize.betting.payoffs import Rake
from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core import checks, defaults
from polarize.core.errors import InputError, InputWarning, quote, warn
from polarize.files.paths import FilePath
from polarize.spots.stakes import listed, read_bounties, read_tournament
from polarize.spots.tree_options import Amount, Amounts, Locks
from polarize.table.rules import RaiseSizes, TableRules
from polarize.table.solved import TableGoal

MOST_SIZES = 4
DEEPEST_STACK = 10_000
DEEPEST_PUSH = 25


class TableOptions(TypedDict, total=False):
    """The keywords that shape a table. One that is left out comes from the file, or a default."""

    players: int | str | None
    stack: Amount | None
    stacks: Amounts | None
    each_ante: Amount | None
    bb_ante: Amount | None
    payouts: Amounts | None
    others: Amounts | None
    bounties: Amounts | None
    bounty_paid: Amount | None
    straddle: Amount | None
    push_fold: bool | None
    limps: bool | None
    open_limps: bool | None
    cold_calls: bool | None
    most_players: int | str | None
    open_to: Amounts | None
    sb_open_to: Amounts | None
    isolate_to: Amounts | None
    threebet_to: Amounts | None
    bb_threebet_to: Amounts | None
    oop_threebet_to: Amounts | None
    fourbet_times: Amounts | None
    allin: bool | None
    allin_threshold: Amount | None
    rake: Amount | None
    rake_cap: Amount | None
    lock: Locks | None
    lean: str | Sequence[str] | None
    profile: FilePath | None
    accuracy: Amount | None
    memory: Amount | None


TABLE_KEYS = tuple(TableOptions.__annotations__)
# By the number of seats: the raises that a size is for, at a table that lacks its own kind.
STANDS_FOR: dict[int, dict[str, tuple[str, ...]]] = {
    2: {
        "open_to": ("sb_open_to",),
        "bb_threebet_to": ("oop_threebet_to",),
        "threebet_to": ("oop_threebet_to",),
    },
    3: {"threebet_to": ("bb_threebet_to", "oop_threebet_to")},
}


def overridden(saved: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a file's settings under a call's.

    A file's stacks give way to any way of giving others. A number of players gives none.
    """
    replaced = {"stacks": ("stack", "players"), "stack": ("stacks",)}
    gone = {key for name in given for key in replaced.get(name, ())}
    kept = {key: value for key, value in saved.items() if key not in gone}
    if "stacks" in saved and "players" not in given and "stack" in given:
        kept["players"] = len(listed("stacks", saved["stacks"]))
    return kept | dict(given)


def table_rules(given: Mapping[str, Any]) -> TableRules:
    stacks = _stacks(given)
    rake = Rake(checks.rake(given.get("rake", defaults.RAKE)), None)
    if "rake_cap" in given:
        rake = rake._replace(cap=checks.big_blinds("The rake cap", given["rake_cap"], True))
    most, tournament = given.get("most_players"), read_tournament(given, len(stacks), rake)
    heads, paid = read_bounties(
        given, len(stacks), "Give one for each, in the order of the stacks."
    )
    open_limps = checks.switch("open_limps", given.get("open_limps", False))
    threshold = given.get("allin_threshold", TableRules.allin_threshold)
    rules = TableRules(
        stacks,
        each_ante=checks.big_blinds("Each ante", given.get("each_ante", 0), True),
        bb_ante=checks.big_blinds("The big blind's ante", given.get("bb_ante", 0), True),
        rake=rake,
        tournament=tournament,
        bounties=heads,
        bounty_paid=paid,
        straddle=checks.big_blinds("The straddle", given.get("straddle", 0), True),
        push_fold=checks.switch("push_fold", given.get("push_fold", False)),
        limps=checks.switch("limps", given.get("limps", open_limps or not rake.share)),
        open_limps=open_limps,
        cold_calls=checks.switch("cold_calls", given.get("cold_calls", True)),
        sizes=_sizes(given, len(stacks)),
        allin=checks.switch("allin", given["allin"]) if "allin" in given else None,
        allin_threshold=checks.positive(
            "The all-in threshold, a share of the stack,", threshold, 1
        ),
        most_players=None if most is None else _count("The most players in a pot", most),
    )
    if rules.straddle:
        _check_the_straddle(rules, given["straddle"])
    if rules.push_fold:
        _warn_of_a_poor_push_or_fold(rules)
    return rules


def table_goal(given: Mapping[str, Any]) -> TableGoal:
    accuracy = given.get("accuracy", defaults.TABLE_ACCURACY)
    memory = checks.gibibytes(given.get("memory", defaults.TABLE_MEMORY))
    return TableGoal(checks.big_blinds("The accuracy", accuracy), memory)


def _stacks(given: Mapping[str, Any]) -> tuple[float, ...]:
    players = _count("The number of players", given.get("players", defaults.PLAYERS))
    if "stacks" not in given:
        return (_stack(given.get("stack", defaults.TABLE_STACK)),) * players
    if "stack" in given:
        raise InputError("Give `stack` or `stacks`, not both.", arguments=("stack", "stacks"))
    stacks = listed("stacks", given["stacks"])
    if not 2 <= len(stacks) <= len(TABLE_SEATS):
        raise InputError(
            f"A table has 2 to {len(TABLE_SEATS)} seats, and {quote(given['stacks'])} has "
            f"{len(stacks)}. Give a stack for each in the order of play, as in 20,6,12."
        )
    if "players" in given and players != len(stacks):
        raise InputError(
            f"{quote(given['stacks'])} has {len(stacks)} stacks for {players} players. Leave "
            "out `players`, or give a `stack` for all.",
            arguments=("players", "stack"),
        )
    return tuple(map(_stack, stacks))


def _check_the_straddle(rules: TableRules, written: object) -> None:
    seat, has = rules.order_of_play[0], rules.stacks[0] - rules.each_ante
    if len(rules.seats) == 2:
        problem = "Heads-up, nobody is left to post a `straddle`. Leave it out."
    elif rules.straddle < 2:
        problem = f"The `straddle` {quote(written)} is under two big blinds, which is the least."
    elif rules.straddle >= has:
        problem = f"The `straddle` {quote(written)} would put {seat} all-in, who has {has:g}."
    else:
        return
    raise InputError(problem, arguments=["straddle"])


def _stack(value: object) -> float:
    return checks.number("A stack", checks.big_blinds("A stack", value), 0, DEEPEST_STACK)


def _sizes(given: Mapping[str, Any], seats: int) -> RaiseSizes:
    def read(key: str) -> tuple[float, ...]:
        written = listed(key, given.get(key, ()))
        found = sorted(
            {checks.big_blinds(key, str(one).lower().removesuffix("x")) for one in written}
        )
        least = 1.5 if key == "fourbet_times" else 2
        if found and found[0] < least:
            raise InputError(
                f"{quote(given[key])} is less than the least raise. `{key}` starts at {least}.",
                arguments=[key],
            )
        if len(found) > MOST_SIZES:
            raise InputError(f"`{key}` takes {MOST_SIZES} sizes at most.", arguments=[key])
        return tuple(found)

    found = {key: read(key) for key in RaiseSizes._fields}
    for key, others in STANDS_FOR.get(seats, {}).items():
        found |= {other: found[other] or found[key] for other in others}
    sizes = RaiseSizes(**found)
    answered = {"bb_threebet_to": "sb_open_to"}
    if seats == 2:
        answered = dict.fromkeys(RaiseSizes._fields, "sb_open_to")
    for key in ("threebet_to", "bb_threebet_to", "oop_threebet_to"):
        opened = max(getattr(sizes, answered.get(key, "open_to")), default=2)
        if key in given and min(getattr(sizes, key), default=opened + 1) <= opened:
            raise InputError(
                f"The sizes are out of order: `{key}`, {quote(given[key])}, must be above the "
                f"open of {opened:g}.",
                arguments=[key],
            )
    return sizes


def _count(name: str, value: object) -> int:
    is_digits = isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", value)
    return checks.whole(name, int(str(value)) if is_digits else value, 2, len(TABLE_SEATS))


def _warn_of_a_poor_push_or_fold(rules: TableRules) -> None:
    if (depth := sorted(rules.stacks)[len(rules.stacks) // 2 - 1]) > DEEPEST_PUSH:
        problem = (
            f"Most stacks are {depth:g} big blinds or more, where small raises earn far more than "
            "all-ins. Leave out `push_fold` to have them."
        )
        warn(InputWarning(problem, arguments=["push_fold"]))
