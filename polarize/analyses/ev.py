"""`decompose_ev`."""

from collections.abc import Iterable
from dataclasses import replace

from polarize.analyses.range_arguments import RangeLike, as_range
from polarize.betting.line import Line
from polarize.betting.size import SizeLike, parse_bets
from polarize.betting.tree import Betting, Kind, Node, Tree, build_tree
from polarize.core import checks, defaults
from polarize.core.board import Board, parse_next_card
from polarize.core.cards import fitting, unblocked
from polarize.core.errors import InputError, quote, warn
from polarize.core.limits import MAX_RAISES
from polarize.equity.seating import cannot_come, no_deal, unblocked_weights
from polarize.games.real import Decomposition, split_ev
from polarize.games.spots import dealt_combos


def decompose_ev(
    board: str,
    oop: RangeLike = defaults.OOP,
    ip: RangeLike = defaults.IP,
    *,
    pot: float | str = defaults.POT,
    stack: float | str = defaults.STACK,
    bet: SizeLike | Iterable[SizeLike] = defaults.BET,
    raises: int = defaults.RAISES,
    accuracy: float | str = defaults.EV_ACCURACY,
    iterations: int = defaults.ITERATIONS,
    line: str | None = None,
    card: str | None = None,
) -> Decomposition:
    """Split each range's EV into equity, polarization, position and polarizability.

    The tables are `decomposition`, `hands` and `strategy`, with EVs as shares of the pot. `line`
    and `card` add a river's nodes to `strategy`. `iterations` caps each solve.
    """
    cards = Board.parse(board)
    if len(cards) == 3:
        raise InputError(f"{quote(board)} is a flop, and only turns and rivers are supported.")
    betting = Betting(
        parse_bets(bet),
        6 - len(cards),
        checks.whole("The number of raises", raises, 0, MAX_RAISES),
        checks.big_blinds("The pot", pot),
        checks.big_blinds("The stack", stack),
    )
    target = checks.positive("The accuracy", accuracy, high=1)
    iterations = checks.whole("The number of iterations", iterations, 1, 10**7)
    river = None if card is None else parse_next_card(card, cards)
    seats = {"OOP": as_range(oop, cards), "IP": as_range(ip, cards)}
    weights = unblocked_weights(seats, cards)
    if not len(dealt_combos(weights)[0]):
        raise no_deal(seats, cards)
    if river is not None and not fitting(*dealt_combos(weights * unblocked([river]))).any():
        raise cannot_come(card)
    tree = build_tree(betting)
    focus = _decision(tree, Line.parse(line or ("xx" if card else "")), river)
    result = split_ev(cards, tuple(seats.values()), weights, tree, target, iterations)
    if not result.summary["converged"]:
        warn(
            f"The accuracy {target:g} was not reached in {iterations:,} iterations: the "
            f"exploitability is {result.summary['exploitability']:.2g}. Allow more iterations."
        )
    return replace(result, focus=focus, card=river)


def _decision(tree: Tree, line: Line, river: int | None) -> Node:
    node = tree.find(line)
    node = tree.children(node)[0] if node.kind is Kind.CHANCE else node
    if node.kind is not Kind.DECISION:
        raise InputError(f"Nobody acts after {quote(line)}. Leave off its last action.")
    if node.street and river is None:
        raise InputError(f"The line {quote(line)} comes to the river. Give its card as well.")
    if river is not None and not node.street:
        raise InputError(f'The line {quote(line)} is still on the turn. Finish it, as in "xx".')
    return node
