"""Tell a second copy of a hand from another hand that looks like it."""

from typing import NamedTuple

from polarize.histories.hand import ANONYMOUS_SITE, Hand

_UNKNOWN = (255, 255)  # in place of a player's cards


class _Copy(NamedTuple):
    """The little that is kept of a hand."""

    place: int  # among all the hands read
    knowledge: int  # the more cards it knows, the higher
    cards: bytes  # two for each player


class Repeats:
    """Sees every hand in turn, and keeps little of each.

    Copies have the same site, number, players and play, and no cards that contradict each other.
    A hand with no number of its own is a copy only of one with the very same cards.
    """

    def __init__(self) -> None:
        self.count = 0
        self.outdone: set[int] = set()  # the places of hands whose later copies know more cards
        self._kept: dict[int, tuple[_Copy, ...]] = {}

    def is_new(self, place: int, hand: Hand) -> bool:
        known = hand.shown | hand.dealt
        cards = b"".join([bytes(sorted(known.get(p, _UNKNOWN))) for p in range(len(hand.names))])
        names = () if hand.site == ANONYMOUS_SITE else hand.names
        play = names, tuple(hand.stacks), hand.board, *map(tuple, hand.streets)
        key = hash((hand.site, hand.hand_id if hand.site else cards, play))
        own = _Copy(place, 10 * len(known) + len(hand.dealt), cards)  # dealt is better than shown
        alike = self._kept.get(key, ())
        for other in alike:
            if _can_be_one_deal(cards, other.cards):
                self.count += 1
                if own.knowledge > other.knowledge:
                    self.outdone.add(other.place)
                    self._kept[key] = (*(one for one in alike if one is not other), own)
                    return True
                return False
        self._kept[key] = (*alike, own)
        return True


def _can_be_one_deal(one: bytes, other: bytes) -> bool:
    merged = [min(pair) for pair in zip(one, other, strict=True)]
    agree = all(a == b or _UNKNOWN[0] in (a, b) for a, b in zip(one, other, strict=True))
    known = [card for card in merged if card != _UNKNOWN[0]]
    return agree and len(set(known)) == len(known)
