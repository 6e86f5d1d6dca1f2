"""Tell a second copy of a hand from another hand that looks like it."""

from array import array
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from polarize.hands.hand import Hand

ANONYMOUS_SITES = ("GGPoker", "Ignition", "Bovada", "Bodog")  # each copy has other names


def identity(hand: Hand, moves: str) -> int:
    """Return the hash that finds a hand's copies.

    Copies have the same site, number, players and play. Stores keep this. A hand with no number of
    its own is a copy only of one with the very same cards.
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


class Holding(NamedTuple):
    """What one copy of a hand knows of one player."""

    player: str
    cards: str | None
    hand_class: str | None
    dealt: bool  # face up, which is better than shown
    hero: bool

    def joined(self, other: "Holding") -> "Holding":
        """Return what two copies know together.

        A site that hides names calls a player Hero only in that player's own copy.
        """
        known = self if self.cards else other
        name = other.player if other.hero and not self.hero else self.player
        return Holding(name, *known[1:3], self.dealt or other.dealt, self.hero or other.hero)


class Copy(NamedTuple):
    """What tells apart hands of one identity."""

    hand: int  # its key in the store
    holdings: tuple[Holding, ...]  # by player

    @property
    def knowledge(self) -> tuple[int, int]:
        known = sum(one.cards is not None for one in self.holdings)
        return known, sum(one.dealt for one in self.holdings)

    def can_be(self, other: "Copy") -> bool:
        """Whether no cards contradict each other."""
        pairs = [(a.cards, b.cards) for a, b in zip(self.holdings, other.holdings, strict=True)]
        merged = "".join(own or theirs or "" for own, theirs in pairs)
        cards = [merged[start : start + 2] for start in range(0, len(merged), 2)]
        agree = all(own == theirs or None in (own, theirs) for own, theirs in pairs)
        return agree and len(set(cards)) == len(cards)

    def joined(self, other: "Copy") -> "Copy":
        return Copy(self.hand, tuple(map(Holding.joined, self.holdings, other.holdings)))


def without_repeats(copies: Sequence[Copy]) -> list[Copy]:
    """Return each deal once, as the first copy that knows most cards, with what the rest know."""
    kept: list[Copy] = []
    for copy in sorted(copies, key=lambda one: (one.knowledge, -one.hand), reverse=True):
        same = next((place for place, one in enumerate(kept) if one.can_be(copy)), None)
        if same is None:
            kept.append(copy)
        else:
            kept[same] = kept[same].joined(copy)
    return kept
