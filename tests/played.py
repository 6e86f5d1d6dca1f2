"""Hands for the tests: some written out, and some that pokerkit plays at random."""

import io
import warnings
from pathlib import Path

from pokerkit import Automation, Card, HandHistory, Mode, NoLimitTexasHoldem

from polarize import review_hands
from polarize.hands.inputs.histories import Upload

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
STREETS = ["HOLE CARDS", "FLOP", "TURN", "RIVER"]
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)


def written(
    play, total, stacks=(100, 100, 100), names=("Small", "Big", "Button"), number=1, cards=None
):
    """PokerStars text at 0.50/1, from lines joined by "; ". The last player has the button."""
    small, big = names[:2] if len(names) > 2 else names[::-1]
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2026/01/01 1:00:00 ET",
        f"Table 'Test' 9-max Seat #{len(names)} is the button",
        *(
            f"Seat {n}: {name} (${s} in chips)"
            for n, (name, s) in enumerate(zip(names, stacks, strict=False), 1)
        ),
        f"{small}: posts small blind $0.50",
        f"{big}: posts big blind $1",
        "*** HOLE CARDS ***",
        *(f"Dealt to {name} [{hole}]" for name, hole in (cards or {}).items()),
        *play.split("; "),
        "*** SUMMARY ***",
        f"Total pot ${total} | Rake $0",
    ]
    return "\n".join(lines) + "\n"


def said_by(cli, text, *flags):
    """What `review` prints, on one line."""
    Path("said.txt").write_text(text)
    return " ".join(cli("review", "said.txt", *flags).stdout.split())


def at_random(luck, number):
    """Return a legal hand as PokerStars text and as PHH, and pokerkit's pot and board."""
    count, ante = luck.randint(2, 9), luck.choice([0, 0, 10])
    stacks = [luck.choice([10_000, luck.randint(150, 30_000)]) for _ in range(count)]
    automations = tuple(one for one in Automation if one not in BY_HAND)
    game = NoLimitTexasHoldem(automations, True, ante, (50, 100), 100, mode=Mode.TOURNAMENT)
    state, deck = game(stacks, count), luck.sample(DECK, 52)
    names = [f"p{seat}" for seat in range(count)]
    small, big = names[:2] if count > 2 else names[::-1]
    lines = [
        f"PokerStars Hand #{number}: Tournament #7, $1+$0.10 USD Hold'em No Limit - "
        "Level V (50/100) - 2026/01/01 1:00:00 ET",
        f"Table '7 1' 9-max Seat #{count} is the button",
        *(f"Seat {seat + 1}: {names[seat]} ({stacks[seat]:,} in chips)" for seat in range(count)),
        *(f"{name}: posts the ante {ante}" for name in names if ante),
        f"{small}: posts small blind 50",
        f"{big}: posts big blind 100",
        "*** HOLE CARDS ***",
    ]
    board, paid = [], [ante] * count
    paid[names.index(small)] += 50
    paid[names.index(big)] += 100
    with warnings.catch_warnings(action="ignore"):
        for name in names:
            state.deal_hole("".join(hole := [deck.pop(), deck.pop()]))
            lines.append(f"Dealt to {name} [{' '.join(hole)}]")
        while state.status:
            if state.can_burn_card():
                state.burn_card(Card.UNKNOWN)
                state.deal_board("".join(new := [deck.pop() for _ in range(1 if board else 3)]))
                seen = f"[{' '.join(board)}] " * bool(board)
                board += new
                lines.append(f"*** {STREETS[len(board) - 2]} *** {seen}[{' '.join(new)}]")
            else:
                player = state.actor_index
                said, chips = _act(luck, state)
                lines.append(f"{names[player]}: {said}")
                paid[player] += chips
    second, most = sorted(paid)[-2:]
    pot = sum(paid) - (most - second)
    lines += ["*** SUMMARY ***", f"Total pot {pot:,} | Rake 0"]
    phh = HandHistory.from_game_state(game, state, hand=number).dumps()
    return "\n".join(lines), phh, pot, "".join(board)


def _act(luck, state):
    roll, top, own = luck.random(), max(state.bets), state.bets[state.actor_index]
    if roll < 0.2 and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        to = min(
            luck.choice([1, 2, 3, 50]) * least, state.max_completion_betting_or_raising_to_amount
        )
        state.complete_bet_or_raise_to(to)
        return (f"raises {to - top} to {to}" if top else f"bets {to}"), to - own
    if roll < 0.65 and top > own:
        state.fold()
        return "folds", 0
    chips = state.check_or_call().amount
    return (f"calls {chips}" if chips else "checks"), chips


def as_played(result):
    """All that a reading says but for names, which some ways of writing a hand change."""
    hands = result.hands.drop(columns=["site", "currency"]).to_csv()
    return result.summary, hands, result.results.net_bb.tolist(), result.classes.to_csv()


def review(text, **options):
    return review_hands(Upload("hands.txt", io.BytesIO(text.encode())), **options)
