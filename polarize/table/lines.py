"""Lines before the flop, such as `co raise, btn call`: read one, and follow it through a table."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core.errors import InputError, listing, quote, unknown
from polarize.table.nodes import PreflopNode, is_push_or_fold, next_nodes, raise_totals
from polarize.table.rules import TableLine, TableRules, TableStep, line_text

ACTIONS = ("fold", "check", "call", "raise", "allin")
ACTION_WORDS = {
    "fold": r"fold(s|ing)?",
    "check": r"check(s|ing)?",
    "call": r"(cold[ -]?)?call(s|ing)?|limp(s|ing)?|flat(s|ting)?|completes?",
    "raise": r"(re-?)?rais(es?|ing)|open(s|ing)?|rfi|squeezes?|([345]|three|four)[ -]?bet(s|ting)?",
    "allin": r"all[ -]?in|shov(es?|ing)|jam(s|ming)?|push(es|ing)?",
}
SEAT_WORDS = {
    "utg1": r"utg ?\+? ?1",
    "utg2": r"utg ?\+? ?2",
    "utg": r"utg|under the gun",
    "lj": r"lj|lojack",
    "hj": r"hj|hijack",
    "co": r"co|cut[ -]?off",
    "btn": r"btn|bu|button",
    "sb": r"sb|small blind",
    "bb": r"bb|big blind",
}
_STEP = re.compile(
    rf"(?P<seat>{'|'.join(SEAT_WORDS.values())}|\S+) (?P<action>.+?)"
    r"( (to )?(?P<size>\d{1,9}(\.\d+)?) ?(bb)?)?"
)
NEAR_ENOUGH = 0.006  # big blinds, since a size is written to two places
_EXAMPLE = 'as in "co raise, btn call"'

Options = Callable[[PreflopNode], list[PreflopNode]]


def parse_table_line(text: str) -> TableLine:
    parts = (" ".join(part.lower().split()) for part in re.split("[,;]", str(text)))
    return tuple(_parse_step(part) for part in parts if part)


def parse_seat(text: str) -> str:
    return _named(str(text).strip().lower(), SEAT_WORDS, "a seat", TABLE_SEATS)


def parse_question(text: str) -> tuple[str, TableLine]:
    """Read a seat's decision, as in `co` or `bb after btn raise`."""
    seat, _, line = " ".join(text.lower().split()).partition(" after ")
    return parse_seat(seat), parse_table_line(line)


def question_text(node: PreflopNode, rules: TableRules) -> str:
    return " after ".join(filter(None, [rules.seats[node.state.actor], line_text(node.line)]))


def address_of(line: TableLine) -> str:
    """Write a line so that it leads to the very same node, with the last of any final folds."""
    ends_in_a_fold = line and line[-1].action == "fold"
    return ", ".join(filter(None, [line_text(line), str(line[-1]) if ends_in_a_fold else ""]))


def follow(
    rules: TableRules, line: TableLine, seat: str | None = None, options: Options | None = None
) -> list[PreflopNode]:
    """Return every node along a line, its unwritten folds too, and then up to a seat's.

    An action that the tree lacks is followed too, if it is legal.
    """
    choices = options or (lambda node: next_nodes(node, rules))
    path = [PreflopNode(rules.posted)]
    for step in line:
        _fold_on_to(step.seat, path, rules, choices)
        here, usual = path[-1], choices(path[-1])
        if _named_options(step, here, usual, rules):
            path.append(option_named(step, here, usual, rules))
        else:
            path.append(here.beside_the_tree(_legal_step(step, here, rules)))
    if seat:
        _fold_on_to(seat, path, rules, choices)
    return path


def with_the_line(rules: TableRules, line: TableLine) -> TableRules:
    """Return the rules with every action of a line in the tree."""
    steps = pairwise(follow(rules, line))
    lacking = [after.line for node, after in steps if after not in next_nodes(node, rules)]
    return replace(rules, added=(*rules.added, *lacking))


def node_at(rules: TableRules, line: TableLine) -> PreflopNode:
    return follow(rules, line)[-1]


def folded_to_the_end(path: list[PreflopNode], options: Options) -> list[PreflopNode]:
    """Return a path on to the end of the betting.

    Every seat that has yet to act folds, or checks.
    """
    while not path[-1].is_over:
        path = [*path, options(path[-1])[0]]
    return path


def option_named(
    step: TableStep, node: PreflopNode, options: list[PreflopNode], rules: TableRules
) -> PreflopNode:
    found = _named_options(step, node, options, rules)
    if len(found) != 1:
        ways = listing(_with_its_size(option, node.state.actor) for option in options)
        problem = "has several sizes" if found else "is not in this tree"
        said = f"{quote(step)} {problem}. {_where(node)} {step.seat} can: {ways}."
        raise InputError(said, token=str(step))
    return found[0]


def _named_options(
    step: TableStep, node: PreflopNode, options: list[PreflopNode], rules: TableRules
) -> list[PreflopNode]:
    seat = node.state.actor
    found = [option for option in options if option.line[-1].action == step.action]
    if step.action == "raise" and (step.size is not None or not found):
        # A raise that would be too large is all-in, and so may a call be.
        found = [o for o in options[1:] if o.raises > node.raises]
    if not found and step.action == "allin":
        found = [o for o in options[1:] if is_push_or_fold(node, rules) or o.is_all_in(seat)]
    if step.size is None:
        return [option for option in found if option.line[-1].size is None] or found
    return [o for o in found if math.isclose(o.state.put_in[seat], step.size, abs_tol=NEAR_ENOUGH)]


def _legal_step(step: TableStep, node: PreflopNode, rules: TableRules) -> TableStep:
    """Return an action that the tree lacks as a line names it, or refuse it."""
    state, legal = node.state, node.state.legal
    called = state.put_in[state.actor] + legal.to_call
    if step.action == "call" and legal.to_call:
        if math.isclose(called if step.size is None else step.size, called, abs_tol=NEAR_ENOUGH):
            return TableStep(step.seat, "call")
    elif step.action in ("raise", "allin") and legal.raise_to:
        least, most = legal.raise_to
        usual = min(raise_totals(node, rules)) if step.action == "raise" else most
        size = usual if step.size is None else step.size
        if math.isclose(size, most, abs_tol=NEAR_ENOUGH):
            return TableStep(step.seat, "allin")
        if step.action == "raise" and least - NEAR_ENOUGH <= size < most:
            return TableStep(step.seat, "raise", round(max(size, least), 9))
    elif step.action == "allin" and legal.to_call and step.size is None:
        return TableStep(step.seat, "call")  # which is all that the others can match
    ways = ["fold", f"call {called:g}"] if legal.to_call else ["check"]
    if legal.raise_to:
        least, most = legal.raise_to
        ways += [f"raise to any size from {least:g}"] if least < most else []
        ways.append(f"go all-in for {most:g}")
    can = " or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]]))
    problem = f"{quote(step)} is not legal. {_where(node)} {step.seat} can {can}."
    raise InputError(problem, token=str(step))


def _fold_on_to(seat: str, path: list[PreflopNode], rules: TableRules, options: Options) -> None:
    if seat not in rules.seats:
        seats = listing(rules.order_of_play)
        raise InputError(f"This table has no seat {quote(seat)}. It has {seats}.", token=seat)
    start, wanted = path[-1], rules.seats.index(seat)
    while not path[-1].is_over:
        if path[-1].state.actor == wanted:
            return
        path.append(options(path[-1])[0])
    if start.is_over:
        raise InputError(f"{_where(start)} the betting is over, so {quote(seat)} has no turn.")
    if wanted not in start.state.live:
        why = "has folded"
    elif start.is_all_in(wanted):
        why = "is all-in"
    else:
        why = "has no turn unless somebody else comes in"
    actor = rules.seats[start.state.actor]
    raise InputError(
        f"{quote(seat)} is out of turn. {_where(start)} it is {actor}'s turn, and {seat} {why}."
    )


def _where(node: PreflopNode) -> str:
    return f"After {quote(address_of(node.line))}" if node.line else "At the start"


def _with_its_size(option: PreflopNode, seat: int) -> str:
    action = option.line[-1].action
    return f"raise {option.state.put_in[seat]:g}" if action == "raise" else action


def _parse_step(text: str) -> TableStep:
    found = _STEP.fullmatch(text)
    if not found or len(found["action"].split()) > 2:
        raise InputError(f"{quote(text)} is not a seat and its action, {_EXAMPLE}.", token=text)
    action = _named(found["action"], ACTION_WORDS, "an action before the flop", ACTIONS)
    return TableStep(
        parse_seat(found["seat"]), action, float(found["size"]) if found["size"] else None
    )


def _named(word: str, patterns: dict[str, str], kind: str, names: tuple[str, ...]) -> str:
    for name, pattern in patterns.items():
        if re.fullmatch(pattern, word):
            return name
    raise unknown(word, kind, names)
