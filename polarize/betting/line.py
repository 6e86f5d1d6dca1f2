"""Actions, and the lines that they make: `xbc-x` is check, bet, call, and then a check."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, Self

from polarize.core.errors import InputError, quote

_TOKEN = re.compile(r"([br])([\d.]+(?:e[+-]\d+)?(?:bb|x)?|geo\d?)?|(.)", re.DOTALL)


ALL_IN = "allin"  # the label of the size that is written a


class Move(StrEnum):
    """What a player does, without its size."""

    CHECK = "check"
    BET = "bet"
    FOLD = "fold"
    CALL = "call"
    RAISE = "raise"


_LETTERS = dict(zip(Move, "xbfcr", strict=True))
_MOVES = dict(zip("xbfcr", Move, strict=True))


class Action(NamedTuple):
    """One move in a line."""

    move: Move
    label: str = ""  # of its size, where the player has several

    @property
    def in_words(self) -> str:
        return f"{self.move} {'all-in' if self.label == ALL_IN else self.label}".rstrip()

    def __str__(self) -> str:
        return "a" if self.label == ALL_IN else _LETTERS[self.move] + self.label


class Line(tuple[Action, ...]):
    """The actions so far. In one tree they alone tell lines apart, so `ends` is not compared."""

    ends: tuple[int, ...]  # how many actions there had been as each street ended

    def __new__(cls, actions: Iterable[Action] = (), ends: Iterable[int] | None = None) -> Self:
        """Without `ends` the line is heads-up, where a call or two checks end a street."""
        line = super().__new__(cls, actions)
        line.ends = _heads_up_ends(line) if ends is None else tuple(ends)
        return line

    @classmethod
    def parse(cls, text: str | None, players: int = 2) -> Self:
        """Return a line. With over two players, only its tree knows if the last street is over."""
        written = re.sub(r"[\s%]", "", str(text or "")).lower().rstrip("-")
        actions, dashes = list[Action](), list[int]()
        for sized, label, letter in _TOKEN.findall("" if written == "root" else written):
            if move := _MOVES.get(sized or letter):
                actions.append(Action(move, label))
            elif letter == "a":
                street = actions[max(dashes, default=0) :]
                raising = any(action.move is Move.BET for action in street)
                actions.append(Action(Move.RAISE if raising else Move.BET, ALL_IN))
            elif letter == "-":
                dashes.append(len(actions))
            else:
                raise InputError(
                    f"{quote(letter)} in the line {quote(text)} is no action. Write x for a check, "
                    "b bet, c call, r raise, f fold, a all-in, and a dash between streets.",
                    token=letter,
                )
        line = cls(actions, None if players == 2 else dashes)
        if written and written != str(line):
            raise misplaced_dash(text, line)
        return line

    @property
    def streets(self) -> list[tuple[Action, ...]]:
        """The actions on each street. The last is empty where a street has just ended."""
        return [self[start:end] for start, end in pairwise((0, *self.ends, len(self)))]

    @property
    def finished(self) -> "Line":
        """The actions of the streets that are over."""
        return Line(self[: max(self.ends, default=0)], self.ends)

    def follows(self, earlier: "Line") -> bool:
        """Whether it goes on from an earlier line, in which or in itself a size may be left out."""
        return len(self) > len(earlier) and all(
            own.move is other.move and (own.label == other.label or "" in (own.label, other.label))
            for own, other in zip(self, earlier, strict=False)
        )

    def first(self, count: int) -> "Line":
        return Line(self[:count], (end for end in self.ends if end <= count))

    def after(self, count: int) -> "Line":
        """Return what follows the first so many actions."""
        return Line(self[count:], (end - count for end in self.ends if end > count))

    def joined(self, later: "Line") -> "Line":
        return Line((*self, *later), (*self.ends, *(len(self) + end for end in later.ends)))

    def over(self, streets: int) -> "Line":
        """Return the actions of the first so many streets, which are known to be over."""
        ends = sorted({*self.ends, len(self)} - {0})[:streets]
        return Line(self[: max(ends, default=0)], ends)

    def then(self, action: Action, ends_the_street: bool) -> "Line":
        return Line((*self, action), (*self.ends, len(self) + 1) if ends_the_street else self.ends)

    @property
    def in_words(self) -> str:
        """Such as "check, bet 33, call; check"."""
        return "; ".join(", ".join(a.in_words for a in street) for street in self.streets if street)

    @property
    def explained(self) -> str:
        """The code that a flag takes, with its meaning."""
        return f"{self} ({self.in_words or 'the start'})"

    def __str__(self) -> str:
        return "-".join("".join(map(str, street)) for street in self.streets if street) or "root"


def misplaced_dash(written: object, meant: Line) -> InputError:
    return InputError(
        f"The line {quote(written)} needs a dash just where a street ends, after the last call, "
        f"fold or check. Did you mean {quote(meant)}?"
    )


def _heads_up_ends(actions: Iterable[Action]) -> tuple[int, ...]:
    ends = [0]
    for count, (move, _) in enumerate(actions, start=1):
        if move is Move.CALL or (move is Move.CHECK and count - ends[-1] == 2):
            ends.append(count)
    return tuple(ends[1:])
