"""Read what is typed to find some hands in a list."""

import re
from contextlib import suppress

from polarize.core.board import parse_cards
from polarize.core.cards import CARD_NAMES, COMBO_NAMES
from polarize.core.errors import InputError, printable
from polarize.hands.inputs.filters import read_texture
from polarize.hands.store.listing import Sought
from polarize.ranges.range import Range

SHORTEST_PART = 6  # of a hand's number; anything shorter may be ranks


def read_sought(text: str) -> Sought:
    """Take the player's cards as a range, a board's cards or ranks, a texture, or a number."""
    if not (text := printable(text).strip().removeprefix("#")):
        return Sought()
    found = Sought(number=text) if len(text) >= SHORTEST_PART else Sought(whole_number=text)
    with suppress(InputError):
        return found._replace(words=read_texture(text))
    if re.fullmatch("[2-9TJQKA]{3,5}", ranks := text.upper().replace("10", "T").replace(" ", "")):
        return found._replace(ranks=".*".join(sorted(ranks)))
    with suppress(InputError):
        if len(cards := parse_cards(text)) > 2:
            return found._replace(board=CARD_NAMES[[*cards]].tolist())
        if len(cards) == 1:
            own = (name for name in COMBO_NAMES if CARD_NAMES[cards[0]] in name)
            return found._replace(combos=" ".join(own))
    with suppress(InputError):
        return found._replace(combos=" ".join(COMBO_NAMES[Range.parse(text).weights > 0]))
    return found
