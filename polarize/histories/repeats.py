"""Tell a second copy of a hand from another hand that looks like it."""

from array import array
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from polarize.histories.hand import Hand

ANONYMOUS_SITES = ("GGPoker", "Ignition", "Bovada", "Bodog")  # each copy has other names


def identity(hand: Hand, moves: str) -> int:
    """Copies have the same site, number, players and play. Stores keep this, so it never changes.

    A hand with no number of its own is a copy only of one with the very same cards.
    """
    site = hand.occasion.site
    if hand.occasion.has_own_number:
        number = hand.hand_id
    else:
        number = str(sorted((p, sorted(cards)) for p, cards in (hand.shown | hand.dealt).items()))
    names = () if site in ANONYMOUS_SITES else hand.names
    words = "\n".join((site, number, moves, *names)).encode()
    figures = array("f", (*hand.stacks, *hand.end.put_in, *hand.board)).tobytes()
    return int.from_bytes(blake2b(words + figures, digest_size=8).digest(), signed=True)


class Copy(NamedTuple):
    """What tells apart hands of one identity."""

    hand: int  # its row in the store
    cards: Sequence[str | None]  # by player
    dealt: int  # how many of those were dealt face up, which is better than shown

    @property
    def knowledge(self) -> tuple[int, int]:
        return sum(cards is not None for cards in self.cards), self.dealt

    def can_be(self, other: "Copy") -> bool:
        """Whether no cards contradict each other."""
        pairs = [*zip(self.cards, other.cards, strict=True)]
        merged = "".join(own or theirs or "" for own, theirs in pairs)
        cards = [merged[start : start + 2] for start in range(0, len(merged), 2)]
        agree = all(own == theirs or None in (own, theirs) for own, theirs in pairs)
        return agree and len(set(cards)) == len(cards)


def repeats_among(copies: Sequence[Copy]) -> list[int]:
    """Return those to drop, so that each deal is left in the first copy that knows most cards."""
    kept: list[Copy] = []
    for copy in sorted(copies, key=lambda one: (one.knowledge, -one.hand), reverse=True):
        if not any(map(copy.can_be, kept)):
            kept.append(copy)
    return [copy.hand for copy in copies if copy not in kept]
