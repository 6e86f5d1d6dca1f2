"""Ranges and spots from a table: a preset's name with a depth, as in `co-open@40`, or FILE#LINE."""

import io
import re
from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from polarize.betting.preset_spots import spot_name
from polarize.betting.rules import seats_of
from polarize.core import checks, defaults
from polarize.core.errors import InputError, did_you_mean, listing, located, printable, quote, warn
from polarize.files import paths
from polarize.files.workbook import ZIP
from polarize.ranges.presets import POSITIONS, preset_name
from polarize.ranges.range import Range
from polarize.spots.tables.solves import load_table, table_of
from polarize.table.lines import folded_to_the_end, parse_table_line
from polarize.table.rules import TableLine, TableRules, TableStep, line_text
from polarize.table.saved import TABLE, read_table
from polarize.table.solved import SolvedTable, TableGame, TableNode, class_range
from polarize.table.words import guesses

AT_A_DEPTH = re.compile(r"\s*([a-z]+-[a-z0-9-]+)\s*@\s*([^\s/\\#]*)\s*", re.IGNORECASE)
SHALLOWEST, DEEPEST = 2, 1000
NOTABLE = 0.02  # of a seat's range
_PRESET_ACTIONS = (("raise",), ("raise", "call"), ("raise", "call"), ("call",))  # by raises faced


class TableFlop(NamedTuple):
    """The flop that a table's line leads to."""

    seats: tuple[str, ...]  # in the order of play
    ranges: tuple[Range, ...]
    pot: float
    stacks: tuple[float, ...]
    out: Mapping[str, float]  # the stack of each seat that folded
    rules: TableRules

    @property
    def settings(self) -> dict[str, Any]:
        """As a spot file would have them."""
        found: dict[str, Any] = dict(zip(seats_of(len(self.seats)), self.ranges, strict=True))
        (share, cap), tournament = self.rules.rake, self.rules.tournament
        is_even = len(set(self.stacks)) == 1 or (len(self.stacks) == 2 and not tournament)
        found["pot"] = self.pot
        found |= {"stack": min(self.stacks)} if is_even else {"stacks": [*self.stacks]}
        if tournament:
            others = [*self.out.values(), *tournament.others]
            payouts = tournament.payouts[: len(self.seats) + len(others)]
            found |= {"payouts": [*payouts], "others": others}
        if self.rules.prizes and (heads := self.rules.prizes.bounties):
            seats = map(self.rules.seats.index, (*self.seats, *self.out))
            found["bounties"] = [*(heads[seat] for seat in seats), *heads[len(self.rules.seats) :]]
            found["bounty_paid"] = self.rules.bounty_paid
        return found | ({"rake": share, "rake_cap": cap} if share else {})


def preset_at_a_depth(text: str) -> Range | None:
    if not (named := AT_A_DEPTH.fullmatch(text)):
        return None
    name = f"{named[1].lower()}@{named[2]}"
    line = _line_named(named[1], preset_lines()[0], "range")
    with located(quote(name)):
        return range_after(_six_max(named[2]), line, name)


def range_in_a_table(data: bytes, origin: str, line: str) -> Range | None:
    if not _starts_a_table(data):
        return None
    solved = read_table(io.BytesIO(data), origin)
    with located(origin):
        return range_after(solved, parse_table_line(line), f"{origin}#{printable(line)}")


def range_after(solved: SolvedTable, line: TableLine, name: str) -> Range:
    """Return the hands that take a line's last action."""
    if not line:
        raise InputError('It is a table. Name a line in it, as in "FILE#co raise, bb call".')
    here = solved.node(solved.path(line))
    _warn_of_other_ways(here)
    return class_range(here.ranges[solved.rules.seats.index(line[-1].seat)], name)


def table_flop(spot: paths.FilePath) -> TableFlop | None:
    """Return the flop that `NAME@DEPTH` or `FILE#LINE` names, or None if it is neither."""
    text = str(spot)
    file, _, written = text.rpartition("#") if "#" in text else (text, "", "")
    if is_a_saved_table(file):
        with located(quote(text)):
            solved = load_table(file)
            return flop_after(solved, parse_table_line(written), printable(text))
    if paths.is_file(paths.locate(text)) or not (named := AT_A_DEPTH.fullmatch(text)):
        return None
    line = _line_named(named[1], preset_lines()[1], "spot")
    with located(quote(text)):
        return flop_after(_six_max(named[2]), line, text.strip().lower())


def flop_after(solved: SolvedTable, line: TableLine, name: str) -> TableFlop:
    """Return the flop that a line leads to. The seats that have yet to act fold."""
    here = solved.node(folded_to_the_end(solved.path(line), solved.options))
    state, rules = here.node.state, solved.rules
    seats = [rules.seats[seat] for seat in state.live]
    if len(seats) not in (2, 3):
        found = f"{listing(seats)} see the flop" if seats[1:] else f"all fold to {seats[0]}"
        raise InputError(
            f"On that line {found}. A spot needs two or three players, as in "
            '"FILE#co raise, bb call".'
        )
    behind = [round(state.behind(seat), 9) for seat in range(len(rules.seats))]
    stacks = tuple(behind[seat] for seat in state.live)
    if not sorted(stacks)[-2]:
        line_played = quote(line_text(here.node.line))
        raise InputError(f"After {line_played} a player is all-in, and nobody can bet.")
    _warn_of_other_ways(here)
    ranges = tuple(class_range(here.ranges[s], f"{rules.seats[s]} in {name}") for s in state.live)
    out = {
        name: stack for name, stack in zip(rules.seats, behind, strict=True) if name not in seats
    }
    return TableFlop(tuple(seats), ranges, round(state.pot, 9), stacks, out, rules)


def is_a_saved_table(file: paths.FilePath) -> bool:
    if not paths.is_file(path := paths.locate(file)) or path.is_fifo():
        return False
    with paths.opened(path) as stream:
        return _starts_a_table(stream.read(100))


def _starts_a_table(data: bytes) -> bool:
    """One that is cut short counts too, so that it gets the right error."""
    return data.startswith(ZIP) and TABLE.about.encode() in data[:100]


def _six_max(depth: str) -> SolvedTable:
    stack = checks.number("The depth", checks.big_blinds("The depth", depth), SHALLOWEST, DEEPEST)
    return table_of(TableGame(TableRules((stack,) * defaults.PLAYERS)))


def _warn_of_other_ways(here: TableNode) -> None:
    for said in guesses(here):
        warn(said)
    while here.parent:
        before, step = here.parent, here.node.line[-1]
        goes_all_in = before.options[-1].line[-1].action == "allin"
        if (
            step.action == "raise"
            and step not in here.guessed
            and goes_all_in
            and before.shares[-1] > NOTABLE
        ):
            warn(
                f"Beside this raise, {step.seat} goes all-in with {before.shares[-1]:.0%} of its "
                "hands. Those are not in the range."
            )
        here = before


def _line_named(name: str, lines: dict[str, TableLine], kind: str) -> TableLine:
    if name.lower() not in lines:
        advice = did_you_mean(name, lines) or f"One is {quote(next(iter(lines)))}."
        raise InputError(f"{quote(name)} is no preset {kind}. {advice}", token=name)
    return lines[name.lower()]


@cache
def preset_lines() -> tuple[dict[str, TableLine], dict[str, TableLine]]:
    """Return the line of each preset range, and of each preset spot."""
    ranges, spots = {}, {}
    for opener, other in combinations(POSITIONS, 2):
        nodes = (opener, other, opener, other)
        for raises, seat in enumerate(nodes):
            before = tuple(TableStep(raiser, "raise") for raiser in nodes[:raises])
            for action in _PRESET_ACTIONS[raises]:
                name = preset_name(seat, nodes[raises - 1], raises, action)
                ranges[name] = (*before, TableStep(seat, action))
            if raises:
                spots[spot_name(opener, other, raises)] = (*before, TableStep(seat, "call"))
    return ranges | {name: ranges[f"{name}-vs-btn"] for name in ("bb-call", "bb-threebet")}, spots
