"""Mark decisions before the flop, each against a solved table like its own."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Move
from polarize.core import job
from polarize.core.cards import CLASS_NAMED, CLASS_NAMES
from polarize.hands.hand import Act
from polarize.hands.marks.at_a_table import SLACK, Stop, raise_total, table_for
from polarize.hands.marks.mark import (
    Alternative,
    Circumstances,
    Facing,
    Mark,
    TableSpot,
    Unmarked,
    Why,
)
from polarize.hands.marks.marking_tables import DecisionFigures, MarkingTables
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.seating import Lineup
from polarize.hands.store.rows import preflop_acts
from polarize.hands.store.selection import PreflopSeat
from polarize.solver.margins import preflop_margin
from polarize.table.following import NEAR_IN_SIZE
from polarize.table.lines import address_of
from polarize.table.nodes import PreflopNode
from polarize.table.solved import HARDLY_COMES

MARGIN_FOR_A_SIZE = 0.15  # of each big blind by which the price is not the table's
MARGIN_FOR_A_GUESS = 0.04  # of the pot after a call
WORTH_A_SECOND_LOOK = 0.02  # big blinds, by the prizes that are likely
SECONDS_BETWEEN_SAVES = 10

_RAISES = ("open", "threebet", "fourbet", "fivebet")


class Turn(NamedTuple):
    """One of a player's turns before the flop, in a hand's own terms."""

    acts: Sequence[Act]  # of which the last is the player's
    lineup: Lineup
    played_for: PlayedFor
    cell: int
    to_call: float
    pot: float  # after a call, with the antes
    depth: float  # against a raise, it is the raiser's stack that counts, or a deeper caller's


class PreflopMark(NamedTuple):
    """A mark, with what its reason is made of."""

    mark: Mark
    at: TableSpot
    from_the_flop: tuple[float, ...]  # the part of each option's EV, in big blinds
    is_spared: bool = False  # whether it is by the prizes that are likely, and loses less so


class _Question(NamedTuple):
    """A turn as a table sees it. Many turns are the same question."""

    here: Stop
    after: Stop
    cell: int
    to_call: float
    pot: float
    table: str


def turns_in(
    acts: Sequence[Act], lineup: Lineup, own: int, cell: int, played_for: PlayedFor
) -> Iterator[Turn]:
    stacks, put_in, raised_by = lineup.stacks, [*lineup.posted], 0.0
    rivals = {player: stack for player, stack in enumerate(stacks) if player != own}
    for step, (player, move, total) in enumerate(acts):
        if player == own:
            called = min(max(1.0, *put_in), stacks[own] - lineup.antes[own])
            to_call = max(called - put_in[own], 0.0)
            pot = sum([min(chips, called) for chips in put_in], sum(lineup.antes) + to_call)
            depth = min(stacks[own], raised_by or max(rivals.values()))
            yield Turn(acts[: step + 1], lineup, played_for, cell, to_call, pot, depth)
        if move is Move.FOLD:
            if len(rivals) > 1:
                rivals.pop(player, None)
        elif move is not Move.CHECK:
            put_in[player] = total
            if player != own and (move is Move.RAISE or raised_by):
                raised_by = max(stacks[player], raised_by if move is Move.CALL else 0.0)


def turns_at(seat: PreflopSeat, played_for: PlayedFor) -> Iterator[Turn]:
    """Yield those of a stored seat, whose hand need not be read again."""
    acts, cell = preflop_acts(seat.preflop), CLASS_NAMED[seat.hand_class]
    return turns_in(acts, seat.lineup, seat.place, cell, played_for)


def marks_of(
    turns: Sequence[Turn],
    tables: MarkingTables,
    so_far: Callable[[list[PreflopMark | Why]], None] = lambda _: None,
) -> list[PreflopMark | Why]:
    """Return each turn's mark, or why it has none. `so_far` hears of them now and then."""
    found = _answered([_question(turn, turn.played_for) for turn in turns], tables, so_far)
    doubtful = [
        (place, one)
        for place, (turn, one) in enumerate(zip(turns, found, strict=True))
        if turn.played_for.likely_prizes
        and isinstance(one, PreflopMark)
        and one.mark.beyond_the_mix > WORTH_A_SECOND_LOOK
    ]
    again = [
        _question(turns[place], PlayedFor(prizes=turns[place].played_for.likely_prizes))
        for place, _ in doubtful
    ]
    for (place, first), second in zip(doubtful, _answered(again, tables), strict=True):
        if isinstance(second, PreflopMark) and _gravity(second.mark) < _gravity(first.mark):
            found[place] = second._replace(is_spared=True)
    return found


def plain_mark(found: PreflopMark | Why) -> Mark | Unmarked:
    return found.mark if isinstance(found, PreflopMark) else Unmarked("preflop", found)


def _gravity(mark: Mark) -> tuple[bool, float]:
    return mark.is_a_mistake, mark.beyond_the_mix


def _question(turn: Turn, played_for: PlayedFor) -> _Question | Why:
    *before, (player, move, total) = turn.acts
    lineup = turn.lineup
    if not (table := table_for(lineup, turn.acts, turn.depth, played_for)):
        return Why.ODD_BLINDS
    here = table.walked(before, lineup, player, hero=player)
    faces_a_bet = turn.to_call > SLACK
    if here is None or len(here.options) < 2 or bool(here.node.state.legal.to_call) != faces_a_bet:
        return Why.ODD_BLINDS if _has_odd_blinds(lineup) else Why.OFF_THE_TABLE
    total = raise_total(here, total) if move is Move.RAISE else 0.0
    after = here.after(move, total)
    return _Question(here, after, turn.cell, round(turn.to_call, 1), round(turn.pot, 1), table.name)


def _has_odd_blinds(lineup: Lineup) -> bool:
    return sum(map(bool, lineup.posted)) > 2


def _answered(
    questions: Sequence[_Question | Why],
    tables: MarkingTables,
    so_far: Callable[[list[PreflopMark | Why]], None] = lambda _: None,
) -> list[PreflopMark | Why]:
    """The commonest table comes first, and its lines in an order that lets them share solves."""
    asked = defaultdict[Stop, set[_Question]](set)
    for question in set(questions):
        if isinstance(question, _Question):
            asked[question.here].add(question)
    uses = Counter(one.table for one in questions if isinstance(one, _Question))

    def order(here: Stop) -> tuple[object, ...]:
        name = next(iter(asked[here])).table
        return -uses[name], name, here.rules.stacks, [*map(str, here.node.line)]

    answers, saved = dict[_Question | Why, PreflopMark](), time.monotonic()
    try:
        for done, here in enumerate(sorted(asked, key=order)):
            with job.as_a_part("Marking the play before the flop", done / len(asked)):
                answers |= _marked(here, asked[here], tables)
            if time.monotonic() - saved > SECONDS_BETWEEN_SAVES:
                tables.save()
                so_far([answers.get(one, Why.FAILED) for one in questions])
                saved = time.monotonic()
    finally:
        tables.save()
    return [one if isinstance(one, Why) else answers[one] for one in questions]


def _marked(
    here: Stop, questions: set[_Question], tables: MarkingTables
) -> dict[_Question | Why, PreflopMark]:
    table, rules, answers = tables.of(here), here.rules, dict[_Question | Why, PreflopMark]()
    usual, at = table.figures(here), TableSpot(table.game, address_of(here.node.line))
    worth, before = rules.worth_of_a_big_blind_to(here.actor), rules.chip_worth.before[here.actor]
    spot = _spot(here)
    by_action = defaultdict[Stop, list[_Question]](list)
    for question in questions:
        by_action[question.after].append(question)
    for after, alike in by_action.items():
        options, figures, taken = here.options, usual, _like_option(here, after.node)
        if taken is None:
            added = np.zeros((1, len(usual.held))), *table.worth(after)[:, None]
            rows = (np.vstack(pair) for pair in zip(usual[:4], added, strict=True))
            options, taken = [*options, after.node], len(options)
            figures = DecisionFigures._make((*rows, *usual[4:]))
        in_big_blinds = figures._replace(
            ev=(figures.ev - before) / worth,
            from_the_flop=figures.from_the_flop / worth,
            error=figures.error / worth,
        )
        choice = _Choice(here, options, in_big_blinds, taken)
        for question in alike:
            flop = tuple(in_big_blinds.from_the_flop[:, question.cell].tolist())
            answers[question] = PreflopMark(choice.mark(question, spot), at, flop)
    return answers


def _like_option(here: Stop, taken: PreflopNode) -> int | None:
    """A raise is marked as the table's nearest, and its size only if that is far off."""
    if taken in here.options:
        return here.options.index(taken)
    if taken.raises == here.node.raises:
        return None
    raises = [one for one in here.options if one.raises > here.node.raises]
    for option in raises:
        ratio = option.state.price / taken.state.price
        is_the_only_one = len(raises) == 1 and option.is_all_in(here.actor) and ratio < 4
        if 1 / NEAR_IN_SIZE <= ratio <= NEAR_IN_SIZE or is_the_only_one:
            return here.options.index(option)
    return None


class _Choice:
    """One action at one decision of a table, with EVs in big blinds."""

    def __init__(
        self, here: Stop, options: Sequence[PreflopNode], figures: DecisionFigures, taken: int
    ) -> None:
        state, self._taken, self._figures = here.node.state, taken, figures
        self._names = [_name(here.node, after) for after in options]
        self._amounts = [after.state.put_in[here.actor] for after in options]
        self._price = state.legal.to_call
        called = state.put_in[here.actor] + self._price
        self._pot = sum(min(chips, called) for chips in state.put_in) + self._price
        self._pot += sum(state.stakes.antes)
        self._is_added = taken == len(here.options)
        self._by_class = [
            rows.T.tolist() for rows in (figures.frequency, figures.ev, figures.error)
        ]

    def mark(self, question: _Question, spot: Circumstances) -> Mark:
        cell, taken, figures = question.cell, self._taken, self._figures
        frequency, ev, error = (rows[cell] for rows in self._by_class)
        dearer, larger = question.to_call - self._price, question.pot - self._pot
        if self._price and max(abs(dearer), abs(larger)) > 0.06:
            ev = [ev[0], *(self._repriced(ev, k, dearer, larger) for k in range(1, len(ev)))]
        if self._is_added:  # it was priced in another solve, so it is never called the best
            ev = [*ev[:-1], min(ev[-1], max(ev[:-1]))]
        best = ev.index(max(ev))
        if figures.held[cell] < HARDLY_COMES:
            frequency = [float(place == best) for place in range(len(ev))]
        margin = max(preflop_margin(self._pot - self._price), np.hypot(error[taken], error[best]))
        margin += MARGIN_FOR_A_SIZE * abs(dearer)
        margin += MARGIN_FOR_A_GUESS * question.pot * (figures.is_a_guess or self._is_added)
        name = str(CLASS_NAMES[cell])
        setting = spot._replace(kind=_KINDS[cell], holding=name, table=question.table)
        options = tuple(map(Alternative, self._names, self._amounts, frequency, ev))
        return Mark(setting, options, taken, float(margin), figures.is_a_guess)

    def _repriced(self, ev: list[float], place: int, dearer: float, larger: float) -> float:
        """A call keeps its share of the real pot.

        What it wins beyond half comes from the stacks behind, which a larger pot does not add to.
        A raise takes half, and so keeps pace.
        """
        share = 0.5
        if self._names[place] in ("call", "limp"):
            share = min((ev[place] - ev[0] + self._price) / self._pot, share)
        return ev[place] + share * larger - dearer


def _name(before: PreflopNode, after: PreflopNode) -> str:
    action = after.line[-1].action
    return "limp" if action == Move.CALL and not before.raises else action


def _spot(here: Stop) -> Circumstances:
    node, seats = here.node, here.rules.seats
    seat, players = seats[here.actor], len({*node.entered, here.actor})
    role = "raiser" if node.last_action_of(seat) == "raise" else "caller"
    if not node.raises:
        facing = Facing.LIMPS if node.entered else Facing.FIRST_IN
        name = f"{seat}-{'vs-limp' if node.entered else 'first-in'}"
    else:
        kind = "allin" if node.is_all_in(node.raiser) else _RAISES[min(node.raises, 4) - 1]
        facing = Facing.FOURBET if kind == "fivebet" else Facing(f"vs-{kind}")
        name = f"{seat}-vs-{seats[node.raiser]}-{kind}{'-multiway' if players > 2 else ''}"
    return Circumstances(name, "preflop", facing, seat, role, players, "", "")


def _kind(hand_class: str) -> str:
    high, low = ("23456789TJQKA".index(rank) + 2 for rank in hand_class[:2])
    if high == low:
        return "pairs from TT up" if high >= 10 else "pairs up to 99"
    suits = "suited" if hand_class.endswith("s") else "offsuit"
    if low >= 10:
        return f"{suits} broadways"
    if high == 14:
        return f"{suits} aces"
    return "suited connectors" if suits == "suited" and high - low <= 2 else f"other {suits} hands"


_KINDS = [_kind(name) for name in CLASS_NAMES]
