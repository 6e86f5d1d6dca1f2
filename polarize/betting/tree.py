"""The betting tree: every line that some rules allow, whatever the cards."""

import math
import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from polarize.betting.line import ALL_IN, Action, Line, Move, misplaced_dash
from polarize.betting.payoffs import Rake
from polarize.betting.rules import OOP, BetOptions, Betting, seats_of
from polarize.betting.size import WHOLE_STACK, Reckoning, Size, Unit
from polarize.betting.state import ROUNDING, BettingState
from polarize.core.errors import InputError, listing, quote
from polarize.core.limits import MAX_NODES

FOLDS = -1.0  # stands for a total, in the actions that a real hand played
NEAR_AMOUNT = 0.05  # a size this near a real one would only split its frequency, and gives way


class NodeKind(IntEnum):
    """What happens at a node: a player acts, the hand ends, or a card comes."""

    DECISION = 0
    FOLD = 1
    SHOWDOWN = 2
    CHANCE = 3


@dataclass(eq=False)
class Node:
    """Where a line of betting leads, whatever the cards."""

    kind: NodeKind
    line: Line
    player: int  # who acts at a decision, and elsewhere who acted last
    state: BettingState
    street: int = 0
    place: int = 0  # in its street
    raises: int = 0  # so far on this street
    share: float = math.nan  # of the pot, in the bet or raise that led here
    labels: tuple[str, ...] = ()  # of every size that comes to that amount
    children: range = range(0)  # in its street; for chance, in the next one
    as_played: bool = False  # whether a real hand came here
    aggressor: int | None = None  # who wagered last, on this street or else on the one before

    @property
    def put_in(self) -> tuple[float, ...]:
        """By each player since the start of the tree, in the pot's own units."""
        return self.state.put_in

    @property
    def earlier(self) -> float:
        """What each had put in when the street began."""
        return self.state.earlier

    @property
    def seat(self) -> str:
        """The name of `player`."""
        return seats_of(len(self.put_in))[self.player]

    @property
    def stacks(self) -> tuple[float, ...]:
        """What each player has behind."""
        return tuple(map(operator.sub, self.state.stakes.stacks, self.put_in))

    @property
    def has_choice(self) -> bool:
        return self.kind is NodeKind.DECISION and len(self.children) > 1

    @property
    def passive_actions(self) -> int:
        """How many of a decision's actions come before its wagers: a check, or fold and call."""
        return 2 if self.put_in[self.player] < self.state.price else 1

    def answers_to(self, action: Action) -> bool:
        """Whether this action leads here. One that names no size stands for every size."""
        return self.line[-1].move is action.move and action.label in ("", *self.labels)


class Tree(NamedTuple):
    """Parents come before children. A later street starts with each chance node's child."""

    betting: Betting
    streets: tuple[list[Node], ...]

    def children(self, node: Node) -> list[Node]:
        nodes = self.streets[node.street + (node.kind is NodeKind.CHANCE)]
        return [nodes[place] for place in node.children]

    def parse(self, text: str | None) -> Line:
        return Line.parse(text, len(self.betting.stacks))

    def find(self, line: Line) -> Node:
        """Return the node that a line's last action leads to."""
        return self.path(line)[-1]

    def line_like(self, line: Line) -> Line | None:
        """Return a line as this tree writes it, or None if it has no such line."""
        try:
            return self.find(line).line
        except InputError:
            return None

    def path(self, line: Line) -> list[Node]:
        """Return every node on the way from the first to the one that a line leads to."""
        nodes = [self.streets[0][0]]
        for action in line[len(nodes[0].line) :]:
            while nodes[-1].kind is NodeKind.CHANCE:
                nodes += self.children(nodes[-1])
            options = self.children(nodes[-1])
            taken = [option for option in options if option.line[-1] == action]
            taken = taken or [option for option in options if option.answers_to(action)]
            if len(taken) != 1:
                here, ways = nodes[-1].line, listing(str(option.line) for option in options)
                where = f"After {here}" if here else "At the start"
                advice = f"{where} it has {ways}." if ways else f"The hand is over after {here}."
                raise InputError(f"The line {quote(line)} is not in this tree. {advice}")
            nodes += taken
        if {*line.ends, len(line)} != {*nodes[-1].line.ends, len(line)}:
            raise misplaced_dash(line, Line(line, nodes[-1].line.ends))
        return nodes

    def ends_of(self, street: int) -> list[Node]:
        """Return the nodes of a street that the next card follows."""
        return [node for node in self.streets[street] if node.kind is NodeKind.CHANCE]

    def after(self, chance: Node) -> "Tree":
        """Return the part from the end of a street, which is its first street's only node."""
        later = self.below(*self.children(chance)).streets
        moved = ([replace(node, street=node.street + 1) for node in nodes] for nodes in later)
        return Tree(self.betting, ([replace(chance, street=0, place=0, children=range(1))], *moved))

    def below(self, first: Node) -> "Tree":
        """Return the part from the start of a later street. Lines and amounts stay as they are."""
        streets: list[list[Node]] = [[] for _ in self.streets[first.street :]]
        streets[0].append(replace(first, place=0))
        for street, nodes in enumerate(streets):
            for node in nodes:  # which grows as it goes
                children = self.children(node)
                home = streets[street + 1] if node.kind is NodeKind.CHANCE else nodes
                node.street, node.children = street, range(len(home), len(home) + len(children))
                home += [replace(c, place=p) for c, p in zip(children, node.children, strict=True)]
        return Tree(self.betting, tuple(streets))

    @property
    def decisions(self) -> int:
        return sum(node.kind is NodeKind.DECISION for nodes in self.streets for node in nodes)

    def is_an_unanswered_raise(self, node: Node) -> bool:
        """Whether a raise leads here that the rules would let a player raise, but the tree not."""
        is_a_raise = node.kind is NodeKind.DECISION and node.raises > 0
        return is_a_raise and len(node.children) == 2 and node.state.legal.raise_to is not None

    def action_name(self, node: Node) -> str:
        """Name the action that led to a node as a player would say it."""
        move = node.line[-1].move.value
        if math.isnan(node.share):
            return move
        if ALL_IN in node.labels:
            return f"{move} all-in"
        label = node.labels[0]
        return f"{move} {label}" if label[-1] in "bx" else f"{move} {round(100 * node.share, 1):g}%"

    def pot_at(self, node: Node) -> float:
        return self.betting.pot + sum(node.put_in)

    def behind(self, node: Node) -> float:
        """Return what a player who has matched every bet has left."""
        stacks = sorted(self.betting.stacks[seat] for seat in node.state.live)
        effective = stacks[-2] if len(stacks) > 1 else self.betting.stack
        return max(effective - max(node.put_in), 0.0)

    def stake(self, node: Node) -> float:
        """Return what a hand's end moves from loser to winner, as a share of the starting pot.

        That counts the pot as half each player's, so a payoff is 1/2 plus or minus the stake.
        """
        return node.state.pot / 2 / self.betting.pot


def build_tree(betting: Betting) -> Tree:
    streets: list[list[Node]] = [[] for _ in betting.streets]
    start = BettingState.after_the_flop(betting.stacks, betting.pot, betting.folded)
    first = (start.waiting or start.live)[0]
    streets[0].append(Node(NodeKind.DECISION, Line(), first, start, as_played=True))
    for street, nodes in enumerate(streets):
        for node in nodes:  # which grows as it goes
            if node.kind is NodeKind.CHANCE:
                home, children = streets[street + 1], [_next_street(node, betting)]
            else:
                home, children = nodes, _with_the_real_action(node, betting)
            node.children = range(len(home), len(home) + len(children))
            for child in children:
                child.place = len(home)
                home.append(child)
            if sum(map(len, streets)) > MAX_NODES:
                raise InputError(
                    f"The tree has over {MAX_NODES:,} nodes. Use fewer sizes or fewer raises."
                )
    return Tree(betting, tuple(streets))


def continued(betting: Betting, line: Line, pot: float, stack: float) -> Betting:
    """Return heads-up rules from where a line ended, with no rake. They remember who called."""
    betting = without_donks(betting, [OOP] if would_donk(line) else [])
    return betting._replace(pot=pot, stacks=(stack, stack), rake=Rake())


def resumed(betting: Betting, earlier: Tree, start: Node) -> Betting:
    """Return rules that go on from the start of a street in another tree, for the same prizes."""
    live, waiting = start.state.live, start.state.waiting
    donkers = waiting[: waiting.index(start.aggressor)] if start.aggressor in waiting else ()
    return without_donks(betting, donkers)._replace(
        pot=earlier.pot_at(start),
        stacks=start.stacks,
        rake=earlier.betting.rake,
        prizes=earlier.betting.prizes,
        folded=tuple(seat for seat in range(len(start.put_in)) if seat not in live),
    )


def without_donks(betting: Betting, seats: Iterable[int]) -> Betting:
    """Give some seats, on the first street, just the sizes that they may lead with after a call."""
    first = list(betting.streets[0])
    for seat in seats:
        own = first[seat]
        first[seat] = own._replace(bets=_donk_sizes(own, betting), raise_sizes=own.raising)
    return betting._replace(streets=(tuple(first), *betting.streets[1:]))


def _street_over(street: int, betting: Betting) -> NodeKind:
    return NodeKind.SHOWDOWN if street + 1 == len(betting.streets) else NodeKind.CHANCE


def _next_street(chance: Node, betting: Betting) -> Node:
    """After an all-in, a street is over as soon as it begins."""
    street, state = chance.street + 1, chance.state.next_street()
    kind = NodeKind.DECISION if state.waiting else _street_over(street, betting)
    aggressor = chance.aggressor if state.price > chance.earlier else None
    first = (state.waiting or state.live)[0]
    return Node(kind, chance.line, first, state, street, aggressor=aggressor)


def _with_the_real_action(node: Node, betting: Betting) -> list[Node]:
    children, step = list(_choices(node, betting)), len(node.line)
    if not (node.as_played and children and step < len(betting.played)):
        return children
    if betting.played[step] == FOLDS:
        children[0].as_played = True
        return children[:1] if step < betting.settled else children
    total, most = betting.played[step], _most(node.state)
    total = most if total >= most * (1 - ROUNDING) else total

    def is_real(child: Node) -> bool:
        same = math.isclose(child.put_in[node.player], total, rel_tol=ROUNDING)
        return same and child.kind is not NodeKind.FOLD

    def is_near(child: Node) -> bool:
        other = child.put_in[node.player]
        return child.share > 0 and other < most and abs(other / total - 1) < NEAR_AMOUNT

    if not any(map(is_real, children)):
        move = Move.RAISE if node.state.legal.to_call else Move.BET
        label = ALL_IN if total == most else Size(total, Unit.AMOUNT).label
        children = [child for child in children if not is_near(child)]
        children.append(_after_a_wager(node, betting, Action(move, label), total, (label,)))
        children.sort(key=lambda child: child.put_in[node.player])
    real = next(filter(is_real, children))
    real.as_played = True
    return [real] if step < betting.settled else children


def _after(node: Node, betting: Betting, action: Action, state: BettingState) -> Node:
    if state.waiting:
        kind, player = NodeKind.DECISION, state.actor
    elif len(state.live) == 1:
        kind, player = NodeKind.FOLD, node.player
    else:
        kind, player = _street_over(node.street, betting), node.player
    raises = node.raises + 1 if action.move is Move.RAISE else node.raises
    line = node.line.then(action, ends_the_street=kind in (NodeKind.CHANCE, NodeKind.SHOWDOWN))
    return Node(kind, line, player, state, node.street, raises=raises, aggressor=node.aggressor)


def _after_a_wager(
    node: Node, betting: Betting, action: Action, total: float, labels: tuple[str, ...]
) -> Node:
    state = node.state
    child = _after(node, betting, action, state.raise_to(total))
    child.share, child.aggressor = (total - state.price) / _pot_after_a_call(state), node.player
    child.labels = (*labels, ALL_IN) if total == _most(state) else labels
    return child


def _most(state: BettingState) -> float:
    """Return the actor's all-in, cut to the most that another player in the hand can match."""
    stacks, seat = state.stakes.stacks, state.actor
    return min(stacks[seat], max(stacks[other] for other in state.live if other != seat))


def _pot_after_a_call(state: BettingState) -> float:
    others = sum(chips for seat, chips in enumerate(state.put_in) if seat != state.actor)
    return state.stakes.dead + (others + state.price)


def _choices(node: Node, betting: Betting) -> Iterator[Node]:
    if node.kind is not NodeKind.DECISION:
        return
    state, legal = node.state, node.state.legal
    if legal.to_call:
        yield _after(node, betting, Action(Move.FOLD), state.fold())
    yield _after(node, betting, Action(Move.CALL if legal.to_call else Move.CHECK), state.call())
    if legal.raise_to is None:
        return
    now = Reckoning(
        pot=_pot_after_a_call(state),
        behind=_most(state) - state.price,
        bet=state.price - state.earlier,
        to_call=legal.to_call,
        streets=len(betting.streets) - node.street,
    )
    sizes = _sizes(node, now, betting)
    for total, same in _totals(state, sizes, now, betting):
        labels = tuple(size.label for size in same)
        is_named = len(sizes) > 1 or same[0].unit is Unit.ALL_IN
        action = Action(Move.RAISE if legal.to_call else Move.BET, labels[0] if is_named else "")
        yield _after_a_wager(node, betting, action, total, labels)


def _sizes(node: Node, now: Reckoning, betting: Betting) -> tuple[Size, ...]:
    """Return the sizes that the tree offers at a decision."""
    options = betting.streets[node.street][node.player]
    if not now.to_call:
        is_a_donk = node.aggressor in node.state.waiting[1:]
        sizes = _donk_sizes(options, betting) if is_a_donk else options.bets
    else:
        sizes = options.raising if node.raises < options.raises else ()
    if not sizes:
        return (WHOLE_STACK,) if node.raises and betting.allin_raise else ()
    if now.behind < options.allin_under * now.pot and WHOLE_STACK not in sizes:
        return (*sizes, WHOLE_STACK)
    return sizes


def _donk_sizes(options: BetOptions, betting: Betting) -> tuple[Size, ...]:
    if not betting.donk:
        return ()
    return options.bets if options.donk_sizes is None else options.donk_sizes


def would_donk(line: Line) -> bool:
    """Whether OOP, heads-up, is to act right after calling. OOP makes the odd-numbered actions."""
    return bool(line) and line[-1].move is Move.CALL and len(line.streets[-2]) % 2 == 1


def _totals(
    state: BettingState, sizes: tuple[Size, ...], now: Reckoning, betting: Betting
) -> list[tuple[float, list[Size]]]:
    """Return each total that the player may go to, lowest first, with the sizes that come to it."""
    totals: dict[float, list[Size]] = {}
    for size in sizes:
        total = max(state.price + size.added(now), state.least_raise)
        if total >= betting.allin_threshold * _most(state) * (1 - ROUNDING):
            total = _most(state)
        same = (other for other in totals if math.isclose(other, total, rel_tol=ROUNDING))
        totals.setdefault(next(same, total), []).append(size)
    return sorted(item for item in totals.items() if item[0] > state.price)
