"""Hands of a made player, Hero, who follows a solution but for one planted habit."""

import random
import re

import numpy as np

from polarize.betting.tree import NodeKind
from polarize.core.cards import CARD_NAMES, CLASS_OF, COMBO_OF, HIGH, LOW, unblocked

STREETS = ["FLOP", "TURN", "RIVER"]


def preflop_hands(table, count, habit=None, seed=0):
    """Return the text, and the habit's true cost in BB/100. Hands that see a flop check it down.

    `habit(here, cell)` gives an option's place, or None to play the solution.
    """
    luck, solved, texts, lost = random.Random(seed), table.here.solved, [], 0.0
    rules, start, following = solved.rules, table.here, {}
    for number in range(count):
        hero, deck = number % len(rules.seats), luck.sample(range(52), 23)
        names = ["Hero" if seat == hero else name for seat, name in enumerate(rules.seats)]
        here, lines, cost = start, [], 0.0
        while here.options:
            seat, state = here.seat, here.node.state
            cell, taken = CLASS_OF[COMBO_OF[deck[2 * seat], deck[2 * seat + 1]]], 0
            if here.node.line in solved.plays:
                taken = habit(here, cell) if habit and seat == hero else None
                if taken is None:
                    taken = drawn(luck, here.play.frequency[:, cell])
                else:
                    rate = rules.big_blind_worth / rules.worth_of_a_big_blind_to(seat)
                    cost += rate * here.losses[taken, cell]
            elif len(here.options) > 1:
                break
            if (here, taken) not in following:
                following[here, taken] = here.after(taken)
            here = following[here, taken]
            lines.append(f"{names[seat]}: {_said(state, here.node.state)}")
        else:
            state, lost = here.node.state, lost + cost
            deep = [names[seat] for seat in state.live if state.behind(seat)]
            for street in range(3 if len(state.live) > 1 else 0):
                lines.append(_street(street, deck[-5:]))
                lines += [f"{name}: checks" for name in deep if len(deep) > 1]
            hole = deck[2 * hero : 2 * hero + 2]
            winner = names[state.live[0]]
            rake = rules.rake.of(state.pot) if len(state.live) > 1 else 0
            text = _text(number, names, rules.began, hole, lines, state.pot, winner, rake)
            texts.append(as_a_tournament(text, number) if rules.tournament else text)
    return "".join(texts), 100 * lost / len(texts)


def postflop_hands(solutions, count, habit=None, seed=0, opened=2.5):
    """The same from flops against the button's open. Hero acts first, with one rival or two."""
    luck, texts, lost = random.Random(seed), [], 0.0
    for number in range(count):
        here, combos, holes = luck.choice(solutions).here, [], []
        for seat, weights in enumerate([here.probability[0], *here.arrived[1:]]):
            combos.append(drawn(luck, weights * unblocked(holes)))
            holes += [int(HIGH[combos[seat]]), int(LOW[combos[seat]])]
        deck = [card for card in luck.sample(range(52), 52) if card not in (*holes, *here.board)]
        board, pot, stack = [*here.board, *deck[:2]], here.pot, here.node.stacks[0] + opened
        seated = ["sb", "Hero", "btn"] if len(combos) == 2 else ["Hero", "bb", "btn"]
        names, small = seated[-len(combos) :], f"calls ${opened - 0.5}" if combos[2:] else "folds"
        lines = [f"btn: raises $1 to ${opened}", f"{seated[0]}: {small}"]
        lines += [f"{seated[1]}: calls ${opened - 1}", _street(0, board)]
        while here.options or (here.node.kind is NodeKind.CHANCE and _goes_on(here.node.state)):
            if not here.options:
                lines.append(_street(len(here.board) - 2, board))
                here = here.dealt(board[len(here.board)])
                continue
            seat, state = here.node.player, here.node.state
            taken = habit(here, combos[0]) if habit and seat == 0 else None
            if taken is None:
                taken = drawn(luck, here.frequencies[:, combos[seat]] + 1e-12)
            else:
                evs = here.action_evs[:, combos[0]]
                lost += here.frequencies[:, combos[0]] @ evs - evs[taken]
            here = here.options[taken]
            lines.append(f"{names[seat]}: {_said(state, here.node.state)}")
        state = here.node.state
        if len(state.live) > 1:
            lines += [_street(street, board) for street in range(len(here.board) - 2, 3)]
        pot += sum(min(chips, state.called) for chips in state.put_in)
        texts.append(
            _text(number, seated, [stack] * 3, holes[:2], lines, pot, names[state.live[0]])
        )
    return "".join(texts), 100 * lost / count


def _goes_on(state):
    return all(map(state.behind, state.live))


def drawn(luck, weights):
    sums = np.cumsum(weights)
    return int(sums.searchsorted(luck.random() * sums[-1], side="right"))


def _said(before, after):
    seat = before.actor
    total, added = after.put_in[seat] - before.earlier, after.put_in[seat] - before.put_in[seat]
    if seat not in after.live:
        return "folds"
    if after.put_in[seat] <= before.price:
        return f"calls ${added:.9f}" if added else "checks"
    return f"raises $1 to ${total:.9f}" if before.price > before.earlier else f"bets ${total:.9f}"


def _street(street, board):
    cards = board[:3] if street == 0 else [board[street + 2]]
    return f"*** {STREETS[street]} *** [{' '.join(CARD_NAMES[cards])}]"


def as_a_tournament(text, number, table=1):
    named = text.replace(":  Hold'em", f": Tournament #{number}, Hold'em")
    return re.sub(r"Table '\w+'", f"Table '{number} {table}'", named)


def _text(number, names, stacks, hole, play, pot, winner, rake=0):
    small, big = names[:2] if len(names) > 2 else names[::-1]
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2026/01/01 1:00:00 ET",
        f"Table 'Made' 9-max Seat #{len(names)} is the button",
        *(f"Seat {k + 1}: {name} (${stacks[k]:g} in chips)" for k, name in enumerate(names)),
        f"{small}: posts small blind $0.50",
        f"{big}: posts big blind $1",
        "*** HOLE CARDS ***",
        f"Dealt to Hero [{' '.join(CARD_NAMES[hole])}]",
        *play,
        f"{winner} collected ${pot - rake:.9f} from pot",
        "*** SUMMARY ***",
        f"Total pot ${pot:.9f} | Rake ${rake:.9f}",
    ]
    return "\n".join(lines) + "\n\n"
