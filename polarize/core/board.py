"""The Board, and the cards that users name beside it."""

import re
from typing import Self

from polarize.core.cards import (
    CARD_NAMES,
    COMBO_OF,
    RANKS,
    STREETS,
    SUIT_SYMBOLS,
    SUITS,
    Cards,
    cards_text,
)
from polarize.core.errors import InputError, quote

_CARD_OF_NAME = {name.lower(): card for card, name in enumerate(CARD_NAMES)}
_CARD_WORD = re.compile(r"10[a-z]?|\w[a-z]?|\w\w|[^\s,;\-–\[\]]", re.IGNORECASE)


class Board(tuple[int, ...]):
    """The shared cards in the order typed: none before the flop, and then three to five."""

    @classmethod
    def parse(cls, text: str) -> Self:
        cards = parse_cards(text)
        if not 3 <= len(cards) <= 5:
            raise InputError(f"A board has 3, 4 or 5 cards, and {quote(text)} has {len(cards)}.")
        return cls(cards)

    @classmethod
    def parse_optional(cls, text: str | None) -> Self:
        return cls.parse(text) if text else cls()

    @property
    def street(self) -> str:
        return next(name for name, length in STREETS.items() if length == len(self))

    def __str__(self) -> str:
        return cards_text(self)


def parse_cards(text: str) -> Cards:
    """Read cards such as "9s7s4h", "9S 7S 4H", "10h-Jd" or "A♠K♠", in the order typed."""
    if not isinstance(text, str):
        raise InputError(f'Write cards as text such as "9s7s4h", not {quote(text)}.')
    cards: list[int] = []
    for word in _CARD_WORD.findall(text.translate(SUIT_SYMBOLS)):
        card = _CARD_OF_NAME.get(word.lower().replace("10", "t"))
        if card is None:
            raise InputError(
                f"{quote(word)} in {quote(text)} is not a card. "
                f"Write a rank ({RANKS}) and then a suit ({SUITS}), such as Jd.",
                token=word,
            )
        if card in cards:
            raise InputError(
                f"{CARD_NAMES[card]} appears twice in {quote(text)}. Change one.", token=word
            )
        cards.append(card)
    return tuple(cards)


def parse_dead(text: str | None, board: Cards) -> Cards:
    dead = parse_cards(text or "")
    _refuse_seen("The dead card", dead, board, ())
    return dead


def parse_next_card(text: str, board: Cards, dead: Cards = ()) -> int:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(f"The next card must be one card such as 8h, not {quote(text)}.")
    if len(board) == 5:
        raise InputError(f"No card comes after a river, so {quote(text)} cannot. Leave it out.")
    _refuse_seen("The next card", cards, board, dead)
    return cards[0]


def parse_runout(text: str | None, board: Cards) -> Cards:
    """Read the cards that come after a board."""
    cards = parse_cards(text or "")
    if len(board + cards) > 5:
        raise InputError(
            f"With {quote(text)}, {cards_text(board)} would have over 5 cards. Give fewer."
        )
    _refuse_seen("The next card", cards, board, ())
    return cards


def parse_hand(text: str, board: Cards, dead: Cards = ()) -> int:
    if re.fullmatch(r"[2-9TJQKA]{2}[so]?", str(text), re.IGNORECASE):
        raise InputError(f"{quote(text)} is a class of hands. Give both suits, as in AsKs.")
    cards = parse_cards(text)
    if len(cards) != 2:
        raise InputError(f"A hand is two cards such as AsKs, not {quote(text)}.")
    _refuse_seen(f"In the hand {quote(text)},", cards, board, dead)
    return int(COMBO_OF[cards])


def _refuse_seen(subject: str, cards: Cards, board: Cards, dead: Cards) -> None:
    for card in cards:
        if card in board + dead:
            where = f"on the board {cards_text(board)}" if card in board else "a dead card"
            raise InputError(f"{subject} {CARD_NAMES[card]} is already {where}. Choose another.")
