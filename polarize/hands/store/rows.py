"""A batch of hands as the columns that a store takes. All that can wait is left to its SQL."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from polarize.betting.line import Move
from polarize.core.cards import CLASS_NAMES, CLASS_OF, COMBO_NAMES, COMBO_OF, Cards, cards_text
from polarize.hands.all_in import expected_net
from polarize.hands.hand import Act, Hand
from polarize.hands.statistics.choices import spot_of
from polarize.hands.statistics.counting import HandStats, facing_by_action, stats_in
from polarize.hands.store.repeats import identity
from polarize.strength.texture import texture_words

_LETTERS = dict(zip(Move, "xbfcr", strict=True))
_ACT, _MOVES = re.compile(r"(\d+)([fxcr])(\S*)"), {v: k for k, v in _LETTERS.items()}
_HAND_COLUMNS = (
    *("hand", "identity", "hand_id", "file", "site", "time", "game", "currency"),
    *("table_size", "tournament", "table_number", "big_blind", "players", "board", "pot", "ante"),
    *("rake", "fees", "straddled", "preflop", "spot", "line", "text"),
    *("flop_players", "texture"),
)
_KNOWN_COLUMNS = ("hand", "place", "cards", "hand_class", "dealt", "hero", "wsd", "allin_bb")


class HandRows(NamedTuple):
    """A batch's tables. `known` adds to the few rows of `players` that have more to them."""

    hands: pd.DataFrame
    players: pd.DataFrame
    known: pd.DataFrame
    stats: pd.DataFrame


def rows_of(hands: Iterable[tuple[int, Hand]], keeps_all_text: bool) -> HandRows:
    """Return some hands as rows of the store.

    Each hand comes after its key. Those that can be reviewed always keep their text.
    """
    rows: list[tuple[Any, ...]] = []
    known: list[tuple[Any, ...]] = []
    stats: list[HandStats] = []
    names: list[str] = []
    stacks: list[float] = []
    antes: list[float] = []
    nets: list[float] = []
    posts: list[float] = []
    heads: list[float] = []
    starts, alike = list[int](), dict[object, tuple[int, str | None, str | None]]()
    for number, hand in hands:
        moves = "-".join(["".join(map(_move, acts)) for acts in hand.streets])
        key = moves, hand.positions, hand.straddled, hand.without_a_raise, facing_by_action(hand)
        if (shared := alike.get(key)) is None:
            line = hand.line
            shared = alike[key] = len(stats), spot_of(hand), str(line) if line else None
            stats += stats_in(hand)
        starts.append(shared[0])
        names += hand.names
        stacks += hand.stacks
        antes += hand.antes
        nets += hand.net or [math.nan] * len(hand.names)
        posts += hand.posted
        heads += hand.bounties or [math.nan] * len(hand.names)
        known += _known(hand, number)
        site, time, game, *setting, _ = hand.occasion
        rows.append(
            (
                *(number, identity(hand, moves), hand.hand_id, hand.file, site, time, game.value),
                *(*setting, hand.big_blind, len(hand.names), _board(hand.board), hand.pots[-1]),
                *(sum(hand.antes), *_rake(hand), hand.straddled),
                *(preflop_text(hand), *shared[1:]),
                hand.text if keeps_all_text or hand.behind else None,
                *(
                    len(hand.behind),
                    _texture(tuple(sorted(hand.board[:3]))) if hand.board else None,
                ),
            )
        )
    table = pd.DataFrame(rows, columns=_HAND_COLUMNS, dtype=object)
    counts = table.players.to_numpy(int)
    place = np.arange(len(names)) - (counts.cumsum() - counts).repeat(counts)
    players = {
        "hand": table.hand.to_numpy(int).repeat(counts),
        "place": place,
        "stats": np.repeat(starts, counts) + place,
        "player": pd.Series(names, dtype=object),
        "stack_bb": np.array(stacks),
        "ante_bb": np.array(antes),
        "net_bb": np.array(nets),
        "posted_bb": np.array(posts),
        "bounty": np.array(heads),
    }
    return HandRows(
        table,
        pd.DataFrame(players),
        pd.DataFrame(known, columns=_KNOWN_COLUMNS, dtype=object),
        pd.DataFrame(stats, columns=HandStats._fields, dtype=object).reset_index(names="stats"),
    )


def _rake(hand: Hand) -> tuple[float | None, float | None]:
    """Return all that the players lost to the site, and what it took from the pot."""
    if not hand.net:
        return None, None
    return -sum(hand.net), (1 - hand.paid_out) * hand.pots[-1]


def _known(hand: Hand, number: int) -> list[tuple[Any, ...]]:
    dealt, live = hand.dealt, hand.end.live
    if len(live) == 1 and not hand.shown and len(dealt) == len(hand.heroes):
        return [(number, p, *_hole(cards), True, True, None, None) for p, cards in dealt.items()]
    cards, expected = hand.shown | dealt, expected_net(hand)
    won = {}
    if len(live) > 1 and hand.net:
        won = {player: hand.won(player) > 1e-6 for player in live}
    return [
        (number, p, *_hole(cards.get(p)), p in dealt, p in hand.heroes, won.get(p), expected.get(p))
        for p in {*cards, *hand.heroes, *won}
    ]


@lru_cache(maxsize=2**14)
def _move(act: Act) -> str:
    return f"{act.player}{_LETTERS[act.move]}"


@lru_cache(maxsize=2**14)
def _act(act: Act) -> str:
    return _move(act) + (f"{act.total:.6g}" if act.move in (Move.RAISE, Move.CALL) else "")


@lru_cache(maxsize=4096)
def _hole(cards: Cards | None) -> tuple[str | None, str | None]:
    if cards is None:
        return None, None
    return COMBO_NAMES[COMBO_OF[cards]], CLASS_NAMES[CLASS_OF[COMBO_OF[cards]]]


@lru_cache(maxsize=2**15)
def _texture(flop: Cards) -> str:
    return " ".join(texture_words(flop))


def _board(cards: Cards) -> str | None:
    return cards_text(cards) if cards else None


@lru_cache(maxsize=2**14)
def preflop_acts(preflop: str) -> list[Act]:
    """Read the column `preflop` back. A fold and a check have no total."""
    return [
        Act(int(p), _MOVES[move], float(total or 0)) for p, move, total in _ACT.findall(preflop)
    ]


def preflop_text(hand: Hand) -> str:
    return " ".join(map(_act, hand.streets[0]))
