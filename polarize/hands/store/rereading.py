"""Stored hands, read again from their own text."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from polarize.core.board import parse_cards
from polarize.hands.hand import Hand, Skipped
from polarize.hands.sites import read_again
from polarize.hands.store.file import Connection

LISTED = "(SELECT unnest(string_split($hands, ' '))::BIGINT)"

_TEXTS = f"""
SELECT hand, hand_id, file, text, seats FROM hands JOIN (
    SELECT hand, list((player, cards, dealt, hero) ORDER BY place) AS seats
    FROM players WHERE hand IN {LISTED} GROUP BY hand
) USING (hand) WHERE hand IN {LISTED} ORDER BY hand
"""


def listed(hands: Iterable[int]) -> dict[str, str]:
    """Return the value of LISTED for these keys. Text is far quicker to send than a list."""
    return {"hands": " ".join(map(str, [0, *hands]))}


def stored_hands(connection: Connection, numbers: Sequence[int]) -> dict[int, Hand | Skipped]:
    """Return each by its key, with all that the store knows of it from its other copies."""
    rows, found = connection.execute(_TEXTS, listed(numbers)).fetchall(), {}
    for file, group in groupby(rows, key=lambda row: row[2]):
        of_the_file = [*group]
        hands = read_again([text or "" for *_, text, _ in of_the_file], file)
        for (number, hand_id, *_, seats), hand in zip(of_the_file, hands, strict=True):
            known = _with_the_cards_of(hand, seats) if isinstance(hand, Hand) else hand
            found[number] = known._replace(hand_id=hand_id)
    return found


def _with_the_cards_of(hand: Hand, seats: list[tuple[Any, ...]]) -> Hand:
    if len(seats) != len(hand.names):
        return hand
    names, dealt, shown, heroes = [*hand.names], {**hand.dealt}, {**hand.shown}, {*hand.heroes}
    for player, (name, text, is_dealt, is_a_hero) in enumerate(seats):
        cards = parse_cards(text) if text else ()
        # An earlier reader may have given the cards to the wrong player.
        if any({*cards} & {*own} for other, own in hand.dealt.items() if other != player):
            continue
        if cards:
            (dealt if is_dealt else shown).setdefault(player, cards)
        if is_a_hero:
            heroes.add(player)
            names[player] = name if player not in hand.heroes else names[player]
    return hand._replace(names=(*names,), dealt=dealt, shown=shown, heroes=(*sorted(heroes),))
