"""What a player does before the flop, counted over many hands."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.betting.preset_spots import NEAR_THE_STACK
from polarize.core import checks
from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES, COMBO_NAMES, COMBO_OF, cards_text
from polarize.core.result import Columns, Result
from polarize.histories.choices import ACTIONS, Situation, choices_in, spot_of
from polarize.histories.hand import Hand, Skipped
from polarize.ranges.presets import POSITIONS
from polarize.ranges.range import Range
from polarize.ranges.text import preset_weights

FEWEST_DEALS = 5  # of a class in one spot, for its shares to be trusted
UNSEEN = CLASSES  # the column for choices made with cards that were not dealt face up

_CLASS = CLASS_OF[COMBO_OF].tolist()
_line_text = lru_cache(maxsize=4096)(str)  # most hands take one of a few lines
_SIZES = np.bincount(CLASS_OF)


class HandRow(NamedTuple):
    """One row of the table `hands`."""

    hand_id: str
    file: str
    players: int
    board: str | None
    pot: float
    position: str | None
    cards: str | None
    spot: str | None
    line: str | None


class Habit(NamedTuple):
    """How often a player took each action in one situation, by class."""

    situation: Situation
    counts: Ints  # [ACTIONS, CLASSES + 1]

    @property
    def deals(self) -> Ints:
        return self.counts[:, :UNSEEN].sum(axis=0)

    def share(self, action: str) -> float:
        return float(self.counts[ACTIONS.index(action)].sum() / self.counts.sum())

    def shares(self, action: str) -> Floats:
        """Of each class's deals here; missing where there were none."""
        return ratio(self.counts[ACTIONS.index(action), :UNSEEN], self.deals)

    @property
    def can_come(self) -> Floats:
        """The share of each class that comes here, by the presets."""
        earlier = self.situation.earlier
        preset = earlier and earlier.preset("raise")
        return _by_class(preset) if preset else np.ones(CLASSES)

    def preset_shares(self, action: str) -> Floats | None:
        """The same as `shares`, by the presets."""
        preset = self.situation.preset(action)
        return ratio(_by_class(preset), self.can_come, missing=0.0) if preset else None

    def preset_share(self, action: str) -> float:
        shares, combos = self.preset_shares(action), self.can_come * _SIZES
        return np.nan if shares is None else float(shares @ combos / combos.sum())

    def differences(self, action: str) -> Floats:
        """How many more of each class's deals took the action than the preset's would have."""
        preset = self.preset_shares(action)
        found = np.zeros(CLASSES) if preset is None else self.shares(action) - preset
        return np.nan_to_num(found) * self.deals * (self.can_come > 0)

    @property
    def seldom(self) -> int:
        """How many of the classes that can come here were seen too seldom."""
        return int(((self.deals < FEWEST_DEALS) & ((self.can_come > 0) | (self.deals > 0))).sum())


def _by_class(preset: str) -> Floats:
    return np.bincount(CLASS_OF, preset_weights(preset)) / _SIZES


@dataclass(frozen=True, repr=False, eq=False)
class PlayedHands(Result):
    """The hands that were read, and what the player did in them before the flop."""

    rows: list[HandRow]
    habits: dict[Situation, Habit]
    heroes: Counter[str]  # each player whose choices count, with their hands
    reviewable: list[HandRow]  # those in which one of them has a decision after the flop
    unlike_the_presets: int  # hands that were heads-up or short
    left_out: list[Skipped]
    repeats: int

    table_names = ("hands", "choices", "classes", "skipped")

    def _summarize(self) -> Columns:
        return {
            "hands": len(self.rows),
            "skipped": len(self.left_out),
            "repeats": self.repeats,
            "unit": "bb",
        }

    def habits_named(self, names: Iterable[str]) -> list[Habit]:
        known = {where.name: habit for where, habit in self.habits.items()}
        return [known[checks.choice("a spot in these hands", name, [*known])] for name in names]

    @cached_property
    def hands(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=HandRow._fields)

    @cached_property
    def skipped(self) -> pd.DataFrame:
        return pd.DataFrame(self.left_out, columns=Skipped._fields)

    @cached_property
    def choices(self) -> pd.DataFrame:
        rows = [
            (
                where.name,
                action,
                count,
                habit.share(action),
                habit.preset_share(action),
                habit.seldom,
            )
            for where, habit in self.habits.items()
            for action, count in zip(ACTIONS, habit.counts.sum(axis=1).tolist(), strict=True)
        ]
        columns = ["spot", "action", "count", "share", "preset_share", "seldom_classes"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def classes(self) -> pd.DataFrame:
        rows = [
            (where.name, CLASS_NAMES[cell], action, count)
            for where, habit in self.habits.items()
            for cell in np.flatnonzero(habit.deals)
            for action, count in zip(ACTIONS, habit.counts[:, cell].tolist(), strict=True)
        ]
        return pd.DataFrame(rows, columns=["spot", "hand_class", "action", "count"])

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """By `spot/action`. After a raise of the player's own, `-of-all` weighs that in too."""
        found = {}
        for where, habit in self.habits.items():
            for action in ACTIONS if habit.deals.any() else ():
                shares = {f"{where.name}/{action}": habit.shares(action)}
                if where.earlier:
                    came = self.habits[where.earlier].shares("raise")
                    shares[f"{where.name}/{action}-of-all"] = habit.shares(action) * came
                for name, weights in shares.items():
                    found[name] = Range(np.nan_to_num(weights).round(6)[CLASS_OF], name)
        return found


def tally(
    hands: Iterable[Hand], name: str | None
) -> tuple[list[HandRow], dict[Situation, Habit], Counter[str], list[HandRow], int]:
    rows, heroes, reviewable, unlike = [], Counter[str](), [], 0
    counts = defaultdict[Situation, list[list[int]]](lambda: [[0] * (CLASSES + 1) for _ in ACTIONS])
    for hand in hands:
        players = hand.players(name)
        rows.append(_row(hand, players[0] if len(players) == 1 else None))
        for player in players:
            heroes[hand.names[player]] += 1
        unlike += len(hand.names) == 2 or any(hand.stacks[p] < NEAR_THE_STACK[0] for p in players)
        if hand.behind and hand.deciders(name):
            reviewable.append(rows[-1])
        for player, where, action in choices_in(hand):
            if player in players:
                cards = hand.dealt.get(player)
                cell = _CLASS[cards[0]][cards[1]] if cards else UNSEEN
                counts[where][ACTIONS.index(action)][cell] += 1
    habits = {where: Habit(where, np.array(counts[where])) for where in sorted(counts, key=_order)}
    return rows, habits, heroes, reviewable, unlike


def _row(hand: Hand, player: int | None) -> HandRow:
    cards = None if player is None else hand.dealt.get(player) or hand.shown.get(player)
    line, saw_the_flop = hand.line, hand.behind if player is None else player in hand.behind
    return HandRow(
        hand.hand_id,
        hand.file,
        len(hand.names),
        cards_text(hand.board) or None,
        hand.pots[-1],
        None if player is None else hand.positions[player],
        COMBO_NAMES[COMBO_OF[cards]] if cards else None,
        spot_of(hand) if saw_the_flop else None,
        _line_text(line) if line else None,
    )


def _order(where: Situation) -> tuple[int, ...]:
    return where.raises, POSITIONS.index(where.seat), POSITIONS.index(where.raiser or where.seat)
