"""Actions, and the lines that they make: `xbc-x` is check, bet, call, and then a check."""

import re
from enum import StrEnum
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

    def __str__(self) -> str:
        return "a" if self.label == ALL_IN else _LETTERS[self.move] + self.label


class Line(tuple[Action, ...]):
    """The actions so far. The rules say where each street ends, so that is not stored."""

    @classmethod
    def parse(cls, text: str | None) -> Self:
        written = re.sub(r"[\s%]", "", str(text or "")).lower().rstrip("-")
        actions: list[Action] = []
        for sized, label, letter in _TOKEN.findall("" if written == "root" else written):
            if move := _MOVES.get(sized or letter):
                actions.append(Action(move, label))
            elif letter == "a":
                raising = actions and actions[-1].move in (Move.BET, Move.RAISE)
                actions.append(Action(Move.RAISE if raising else Move.BET, ALL_IN))
            elif letter != "-":
                raise InputError(
                    f"{quote(letter)} in the line {quote(text)} is no action. Write x for a check, "
                    "b bet, c call, r raise, f fold, a all-in, and a dash between streets.",
                    token=letter,
                )
        line = cls(actions)
        if written and written != str(line):
            raise InputError(
                f"The line {quote(text)} needs a dash just where a street ends, after a call or "
                f"two checks. Did you mean {quote(line)}?"
            )
        return line

    @property
    def streets(self) -> list[tuple[Action, ...]]:
        """The actions on each street. The last is empty where a street has just ended."""
        streets: list[tuple[Action, ...]] = [()]
        for action in self:
            streets[-1] += (action,)
            if action.move is Move.CALL or (action.move is Move.CHECK and len(streets[-1]) == 2):
                streets.append(())
        return streets

    @property
    def finished(self) -> "Line":
        """The actions of the streets that are over."""
        return Line(self[: len(self) - len(self.streets[-1])])

    def follows(self, earlier: "Line") -> bool:
        """Whether it goes on from an earlier line, in which or in itself a size may be left out."""
        return len(self) > len(earlier) and all(
            own.move is other.move and (own.label == other.label or "" in (own.label, other.label))
            for own, other in zip(self, earlier, strict=False)
        )

    def then(self, action: Action) -> "Line":
        return Line((*self, action))

    def __str__(self) -> str:
        return "-".join("".join(map(str, street)) for street in self.streets if street) or "root"
