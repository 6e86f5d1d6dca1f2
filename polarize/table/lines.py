"""Lines before the flop, such as `co raise, btn call`: read one, and follow it through a table."""

import math
import re
from collections.abc import Callable

from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core.errors import InputError, listing, quote, unknown
from polarize.table.nodes import PreflopNode, next_nodes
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
    """Return every node along a line, its unwritten folds too, and then up to a seat's."""
    choices = options or (lambda node: next_nodes(node, rules))
    path = [PreflopNode(rules.posted)]
    for step in line:
        _fold_on_to(step.seat, path, rules, choices)
        path.append(option_named(step, path[-1], choices(path[-1]), rules))
    if seat:
        _fold_on_to(seat, path, rules, choices)
    return path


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
    seat = node.state.actor
    found = [option for option in options if option.line[-1].action == step.action]
    if not found and step.action in ("raise", "allin"):
        # A raise that would be too large is all-in, and so may a call be.
        found = [o for o in options[1:] if o.raises > node.raises and o.is_all_in(seat)]
    if not found and step.action == "allin":
        found = [o for o in options[1:] if rules.push_fold or o.is_all_in(seat)]
    if step.size is not None:
        found = [o for o in found if math.isclose(o.state.put_in[seat], step.size, abs_tol=0.006)]
    if len(found) != 1:
        ways = listing(_with_its_size(option, seat) for option in options)
        problem = "has several sizes" if found else "is not in this tree"
        said = f"{quote(step)} {problem}. {_where(node)} {step.seat} can: {ways}."
        advice, arguments = ("", []) if found else _how_to_add(step, node, rules)
        raise InputError(f"{said}{advice}", token=str(step), arguments=arguments)
    return found[0]


def _how_to_add(step: TableStep, node: PreflopNode, rules: TableRules) -> tuple[str, list[str]]:
    """Return a sentence on what keeps an action out of the tree, and the arguments in it."""
    if rules.push_fold:
        return "", []
    if step.action == "call" and not node.raises and step.seat != "bb":
        return " Only the small blind may limp, and `limps` says whether it does.", ["limps"]
    if step.action == "call" and len(node.entered) >= rules.most_in_a_pot:
        return f" `most_players` lets {rules.most_in_a_pot} into a pot.", ["most_players"]
    if step.action == "raise" and step.size is not None and not node.entered:
        size = "sb_open_to" if step.seat == "sb" else "open_to"
        return f" `{size}` sets the sizes.", [size]
    return "", []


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
