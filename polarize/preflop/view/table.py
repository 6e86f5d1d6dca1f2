"""`polarize preflop table`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from polarize.core.arrays import Flags, Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.preflop.table_result import TableTables
from polarize.preflop.view.explorer import charts_data
from polarize.preflop.view.table_hands import one_hand, who_the_flop_helps
from polarize.ranges.shortest import spans, with_colons
from polarize.reports.blocks import (
    Block,
    Cell,
    Copyable,
    Explorer,
    Facts,
    Grid,
    Heading,
    Report,
    Table,
    Text,
    Tone,
)
from polarize.reports.dispatch import view
from polarize.reports.grids import class_grid
from polarize.reports.words import amount, figure, percent
from polarize.table.lines import address_of, question_text
from polarize.table.solved import TableNode, class_range
from polarize.table.words import (
    action_name,
    game_facts,
    guesses,
    joined,
    method,
    node_title,
    seat_name,
    verb,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SELDOM = 0.001  # of the deals
MOST_CHANGES = 6
HELD = 0.015  # a class with less, beside the commonest in a range, is not shown
_SIGNS: dict[str, tuple[str, Tone]] = {
    "fold": (".", ""),
    "check": ("x", "low"),
    "call": ("c", "cool"),
    "raise": ("r", "warm"),
    "allin": ("A", "high"),
}


@view.register
def report(result: TableTables) -> Report:
    here = result.here
    facts, closing = Facts(game_facts(result.solved.game)), Text(method(result.solved), quiet=True)
    shown = _overview(result) if result.is_overview and here.options else _node(result)
    title = "Preflop, for the whole table" if result.is_overview else node_title(here)
    return Report(
        title,
        [*shown, *against_the_locks(result), Heading("The game"), facts, closing],
        figures=lambda: _figures(result),
        extra_files=lambda: {"ranges.ini": _ranges_ini(result)},
        page=[Explorer(lambda: charts_data(result, verdict)), *about_the_table(result)],
        hint=_hint(result),
    )


def about_the_table(result: TableTables) -> Iterator[Block]:
    yield from against_the_locks(result)
    yield from (Heading("What each seat wins"), _seats(result))
    yield from (Heading("The game"), Facts(game_facts(result.solved.game)))
    yield Text(method(result.solved), quiet=True)


def verdict(here: TableNode) -> str:
    rules, state = here.solved.rules, here.node.state
    if here.node.is_over:
        names = [seat_name(rules, seat) for seat in state.live]
        behind = sorted([0, *map(state.behind, state.live)])[-2]
        if len(names) == 1:
            said = f"{names[0]} takes the pot."
        else:
            rest = f"{amount(behind)} bb behind" if behind else "nothing left to bet"
            said = f"{joined(names)} see the flop, with a pot of {amount(state.pot)} bb and {rest}."
    elif len(here.options) == 1:
        said = (
            f"{seat_name(rules, here.seat)} can only {here.options[0].line[-1].action}: this tree "
            f"has {rules.most_in_a_pot} players to a pot at most."
        )
    else:
        said = f"{seat_name(rules, here.seat)} {_choices(here, here.shares)} of its hands."
        if state.legal.to_call and here.node.raises:
            pot = amount(state.pot_for(here.seat))
            said += f" It is {amount(state.legal.to_call)} to call, for a pot of {pot}."
        if here.is_locked:
            said += (
                " That is locked."
                if here.node.line in here.solved.game.locks
                else " That is its lean."
            )
        elif here.is_adapting:
            said = f"Against this pool, {said} The pool itself {_choices(here, here.pool_shares)}."
    if here.node.is_over and len(state.live) > 3:
        said += " The worth of a flop for four or more is built from three-way flops, and is rough."
    if notes := [*guesses(here)]:
        return " ".join([said, *notes])
    if here.reach < SELDOM:
        return f"{said} Only 1 deal in {1 / max(here.reach, 1e-12):,.0f} comes here."
    return said


def _choices(here: TableNode, shares: Floats) -> str:
    taken = [*zip(here.options, shares, strict=True)][::-1]
    return joined(
        [f"{verb(action_name(here.node, o))} with {percent(s)}" for o, s in taken if s >= 5e-4]
    )


def _overview(result: TableTables) -> Iterator[Block]:
    rules, nodes = result.rules, result.first_in_nodes
    shares = [f"{seat_name(rules, n.seat)} {percent(1 - n.shares[0], 0)}" for n in nodes]
    yield Text(f"When it folds to them, the seats play this share of hands: {', '.join(shares)}.")
    yield _seats(result)
    yield Heading("First in")
    yield Facts([row for node in nodes for row in _ranges(node, seat_name(rules, node.seat))])
    if len(nodes) == 1:
        yield _action_grid(nodes[0])
        return

    def cell_of(cell: int) -> Cell:
        playing = [k for k, node in enumerate(nodes) if node.play.frequency[0, cell] < 0.5]
        if not playing:
            return Cell()
        tone: Tone = "high" if playing[0] == 0 else "mid" if playing[0] < len(nodes) - 2 else "low"
        return Cell(rules.seats[nodes[playing[0]].seat].upper(), tone)

    yield class_grid(cell_of, "The first seat that mostly plays each class.")


def _seats(result: TableTables) -> Table:
    rules = result.rules
    headers = ["prize equity\nbefore", "after"] if rules.tournament else ["EV, BB/100"]
    rows = []
    for row in result.seats.itertuples():
        evs = [figure(row.icm, ".2f"), figure(row.ev, ".2f")]
        cells = evs if rules.tournament else [figure(100 * row.ev, "+.1f")]
        if result.solved.unlocked:
            cells.append(
                figure(row.gain, "+.3f") if rules.tournament else figure(100 * row.gain, "+.1f")
            )
        rows.append([seat_name(rules, rules.seats.index(row.seat)), amount(row.stack), *cells])
    source = "from adapting" if result.solved.game.pool else "from the locks"
    gains = [source] if result.solved.unlocked else []
    return Table(["seat", "stack", *headers, *gains], rows)


def _ranges(here: TableNode, whose: str = "") -> Iterator[tuple[str, str]]:
    for k, after in list(enumerate(here.options))[:0:-1]:
        if here.shares[k] >= 5e-4:
            weights = here.ranges[here.seat] * here.play.frequency[k]
            label = f"{whose} {action_name(here.node, after)}".strip()
            outline = _in_outline(here.play.frequency[k] * _is_held(here))
            shown = f"{percent(here.shares[k])}: {outline}"
            yield label, Copyable(shown, str(class_range(weights)))


def _is_held(here: TableNode) -> Flags:
    weights = here.ranges[here.seat]
    return weights >= HELD * weights.max()


def _plain_text(chosen: Flags) -> str:
    """As a chart is read out, with no diagonal runs such as Q8s-T6s."""
    if chosen.all():
        return "random"
    return with_colons(spans(1.0 * chosen[CLASS_OF])).replace(",", ", ")


def _in_outline(weights: Floats) -> str:
    """A solution mixes many classes, and every exact weight would hide the range's shape."""
    mostly = weights >= 0.75
    partly = ~mostly & (weights >= (0.25 if mostly.any() else weights.max() / 4))
    parts = [(mostly, ""), (partly, "at times ")]
    return "; ".join(f"{when}{_plain_text(chosen)}" for chosen, when in parts if chosen.any())


def _node(result: TableTables) -> Iterator[Block]:
    here, rules = result.here, result.rules
    yield Text(verdict(here))
    if here.node.is_over:
        yield _held_by(here.node.state.live, here)
        yield from [_seats(result)] if result.is_overview else []
        return
    if result.hand is not None:
        yield from one_hand(here, result.hand)
    if len(here.options) > 1:
        yield from (_action_grid(here), Facts(list(_ranges(here))))
    if guessed := [
        s for s in here.node.entered if any(g.seat == rules.seats[s] for g in here.guessed)
    ]:
        yield from (Heading("The guessed ranges"), _guessed(guessed, here))
    may_fold = len(here.options) > 1 and here.options[0].line[-1].action == "fold"
    if may_fold and here.play.from_the_flop.any() and result.hand is None and not here.is_locked:
        yield Text(who_the_flop_helps(here))


def _held_by(seats: Sequence[int], here: TableNode) -> Facts:
    held = [(seat_name(here.solved.rules, seat), here.ranges[seat]) for seat in seats]
    return Facts([(name, f"{percent(class_range(w).share)}: {_in_outline(w)}") for name, w in held])


def _guessed(seats: Sequence[int], here: TableNode) -> Facts:
    """A guess has a little of most hands, so only its likeliest are named."""
    rows = []
    for seat in seats:
        weights = here.ranges[seat]
        mostly = _plain_text(weights >= weights.max() / 2)
        said = f"{percent(weights @ SHARE_OF_DEALS)}, most often with {mostly}"
        rows.append((seat_name(here.solved.rules, seat), Copyable(said, str(class_range(weights)))))
    return Facts(rows)


def _action_grid(here: TableNode) -> Grid:
    frequency, is_held = here.play.frequency, _is_held(here)
    actions = [after.line[-1].action for after in here.options]

    def cell_of(cell: int) -> Cell:
        if not is_held[cell]:
            return Cell(" ")
        most = int(frequency[1:, cell].argmax()) + 1
        if frequency[most, cell] < 0.095:
            most = 0
        sign, tone = _SIGNS[actions[most]]
        is_pure = not most or frequency[most, cell] > 0.905
        return Cell(sign if is_pure else f"{sign}{100 * frequency[most, cell]:.0f}", tone)

    key = ", ".join(f"{_SIGNS[a][0]} {a.replace('lli', 'll-i')}" for a in dict.fromkeys(actions))
    key += "" if is_held.all() else ", blank not in the range"
    mixes = f"A class that mixes shows its commonest action but a {actions[0]}, in %."
    return class_grid(cell_of, f"{key}. {mixes}")


def against_the_locks(result: TableTables) -> Iterator[Block]:
    if not result.solved.unlocked:
        return
    yield Heading("What the pool changes" if result.solved.game.pool else "What the locks change")
    yield Text(_gains(result))
    shown = question_text(result.here.node, result.rules) if result.here.options else ""
    groups = result.changes.groupby(["decision", "was", "now"], sort=False)
    largest = sorted(groups, key=lambda one: (one[0][0] != shown, -one[1].gain_a_hand.sum()))
    for (decision, was, now), same in largest[:MOST_CHANGES]:
        hands = _plain_text(np.isin(CLASS_NAMES, same.hand_class))
        change = f"these now {now} and no longer {was}".replace("allin", "go all-in")
        where = decision if " after " in decision else f"{decision} first in"
        yield Text(f'At "{where}", {change}: {hands}.')


def _gains(result: TableTables) -> str:
    rules, solved, seats = result.rules, result.solved, result.seats.sort_values("gain")
    scale, unit = (1, "in prize equity") if rules.tournament else (100, "BB/100")
    if not solved.game.pool:
        (loser, lost), (winner, won) = seats[["seat", "gain"]].iloc[[0, -1]].to_numpy()
        return (
            f"Beside the same table without locks, {winner.upper()} gains {scale * won:.3g} {unit} "
            f"and {loser.upper()} loses {-scale * lost:.3g}, over all hands dealt."
        )
    who, gains = "a player who takes each seat in turn", seats.gain
    if solved.hero is not None and not result.is_overview:
        who, gains = seat_name(rules, solved.hero), gains[seats.seat == rules.seats[solved.hero]]
    return (
        f"By adapting to the pool, {who} gains {scale * gains.mean():.3g} {unit} over playing the "
        "solution against it."
    )


def _hint(result: TableTables) -> str:
    here, rules = result.here, result.rules
    if here.node.is_over:
        state = here.node.state
        if len(state.live) not in (2, 3) or not all(map(state.behind, state.live)):
            return ""
        spot = f"table.zip#{result.summary['line']}"
        return f'Next: --save table.zip, and then: polarize solve Kh7d2s --spot "{spot}".'
    onward = (
        here.options[1 + int(here.shares[1:].argmax())] if here.options[1:] else here.options[0]
    )
    later = f" --seat {rules.seats[onward.state.waiting[-1]]}" if onward.state.waiting[1:] else ""
    return (
        f'Next: --line "{address_of(onward.line)}"{later}, --hand T9s, or --open for every chart.'
    )


def _ranges_ini(result: TableTables) -> str:
    """Every first-in range, and those of the node on show, as a range file."""
    lines = ["; Solved with modelled flops. A weight is a share of all a class's deals."]
    for node in {
        n.node.line: n for n in [*result.first_in_nodes, result.here] if n.options
    }.values():
        lines += ["", f"[{node_title(node)}]"]
        for after, frequency in list(zip(node.options, node.play.frequency, strict=True))[1:]:
            lines.append(
                f"{after.line[-1].label} = {class_range(node.ranges[node.seat] * frequency)}"
            )
    return "\n".join(lines)


def _figures(result: TableTables) -> dict[str, "Figure"]:
    from polarize.preflop import plots

    figures = {"table_charts": plots.table_charts(result)} if result.here.options else {}
    if result.here.options and result.here.play.from_the_flop.any():
        figures["flop_worth"] = plots.flop_worth(result)
    return figures
