"""Who was dealt into a hand, in what order, and what each put in before the cards."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from polarize.betting.preset_spots import TABLE_SEATS
from polarize.betting.state import ROUNDING
from polarize.core.errors import InputError, quote
from polarize.hands.hand import Hand
from polarize.hands.record import Post, Record
from polarize.table.rules import seats_at

_LATE = ("btn", "co", "hj")


class Seated(NamedTuple):
    """The players from the left of the button, with amounts in the site's chips."""

    names: list[str]
    stacks: list[float]
    dead: list[float]  # antes and dead blinds
    blinds: list[float]  # which count toward a call
    big_blind: float
    has_a_small_blind: bool  # or else that is dead, and the big blind sits first


class Lineup(NamedTuple):
    """The same players as a Hand numbers them, in big blinds."""

    stacks: Sequence[float]
    antes: Sequence[float]
    posted: Sequence[float]  # live
    bounties: Sequence[float] | None  # in the prizes' money
    has_a_small_blind: bool

    @classmethod
    def of(cls, hand: Hand) -> "Lineup":
        return cls(hand.stacks, hand.antes, hand.posted, hand.bounties, "sb" in hand.positions)


def seated(record: Record) -> Seated:
    names = _in_order(record)
    stacks = [min(record.seats[name][1], record.cap) for name in names]
    dead, blinds = [0.0] * len(names), [0.0] * len(names)
    unit, small, big = record.big_blind or _posted_big_blind(record), None, None
    posts, posted = record.posts, 0.0
    if record.unposted_blinds:
        posts = [*posts, *_implied_posts(record, names, record.unposted_blinds)]
    for name, kind, chips in posts:
        player, live = names.index(name), chips
        if kind is Post.SMALL:  # one that was missed, and is posted after the big blind, is dead
            live = 0.0 if big is not None and (small is not None or len(names) > 2) else chips
            small = player if live and small is None else small
        elif kind is Post.BIG and big is None:
            big, posted = player, chips
        elif kind is Post.DEAD:
            live = 0.0
        elif kind is Post.LIVE_AND_DEAD:
            is_only_the_rest = chips < unit and chips < stacks[player]
            live = 0.0 if is_only_the_rest else min(chips, unit)
        elif kind is Post.TOTAL:
            live = chips = max(chips - blinds[player], 0.0)
        blinds[player] += live
        dead[player] += chips - live
    if len(names) < 2 and not any(record.streets):
        raise InputError("It is cut short, before the first action.")
    if len(names) < 2 or not any(blinds) or not unit:
        raise InputError("Nobody posts a blind in it, and nothing says what the blinds are.")
    if record.capper in names:
        bets = (chips for acts in record.streets for who, _, chips in acts if who == record.capper)
        cap = blinds[names.index(record.capper)] + sum(filter(None, bets))
        stacks = [min(stack, ante + cap) for stack, ante in zip(stacks, dead, strict=True)]
    if big is not None and posted != unit:
        _check_the_big_blind(names[big], posted, unit, stacks[big] - dead[big])
    is_whole = record.is_a_bomb_pot or (small == 0 and big == 1)
    return Seated(
        names, stacks, dead, blinds, unit, is_whole or _has_a_small_blind(small, big, stacks, dead)
    )


def _in_order(record: Record) -> list[str]:
    seats = record.seats
    if not record.all_are_dealt_in:
        playing = {event[0] for events in (record.posts, record.streets[0]) for event in events}
        if len(playing) < len(seats):
            seats = {name: seat for name, seat in seats.items() if name in playing}
    names = sorted(seats, key=seats.__getitem__)
    numbers, button = [seats[name][0] for name in names], record.button
    if button is None or (len(names) == 2 and button not in numbers):
        wanted = (Post.BIG,) if len(names) == 2 else (Post.SMALL, Post.BIG)
        posting = (name for kind in wanted for name, own, _ in record.posts if own is kind)
        first = names.index(next(posting, names[0])) if names else 0
    else:
        first = sum([number <= button for number in numbers])
    return names[first:] + names[:first]


def _posted_big_blind(record: Record) -> float:
    """One who is all-in for less posts a part of it, and then the small blind is half of it."""
    first = {kind: (name, chips) for name, kind, chips in reversed(record.posts)}
    name, chips = first.get(Post.BIG, ("", 0.0))
    paid = sum(amount for who, _, amount in record.posts if who == name)
    is_short = not name or paid >= record.seats[name][1] * (1 - ROUNDING)
    return max(chips, 2 * first.get(Post.SMALL, ("", 0.0))[1]) if is_short else chips


def _implied_posts(
    record: Record, names: list[str], blinds: tuple[float, float]
) -> list[tuple[str, Post, float]]:
    due = [(Post.SMALL, blinds[0]), (Post.BIG, blinds[1])][0 if blinds[0] else 1 :]
    posts = []
    for name, (kind, chips) in zip(names[::-1] if len(names) == 2 else names, due, strict=False):
        left = record.seats[name][1] - sum(ante for who, _, ante in record.posts if who == name)
        posts += [(name, kind, min(chips, left))] if left > 0 else []
    return posts


def _check_the_big_blind(name: str, posted: float, unit: float, after_antes: float) -> None:
    is_short = after_antes * (1 - ROUNDING) <= posted < unit
    if not (is_short or math.isclose(posted, unit)):
        raise InputError(
            f"Its first line has a big blind of {unit:,.10g}, but {quote(name)} posts "
            f"{posted:,.10g}."
        )


def _has_a_small_blind(
    small: int | None, big: int | None, stacks: list[float], dead: list[float]
) -> bool:
    """Go by who posted which blind. One who is all-in on the ante posts none."""
    if len(stacks) == 2:
        return True
    if small is None and big == 0:
        return False
    if small in (None, 0) and (big == 1 or stacks[1] * (1 - ROUNDING) <= dead[1]):
        return True
    raise InputError("Its blinds do not follow the button.")


@cache
def positions_of(count: int, has_a_small_blind: bool) -> tuple[str, ...]:
    """Return the six names of the presets, in which every seat before the hijack is `utg`."""
    if count == 2:
        return ("bb", "sb")
    first = ("sb", "bb") if has_a_small_blind else ("bb",)
    rest = count - len(first)
    return (*first, *["utg"] * (rest - len(_LATE)), *_LATE[:rest][::-1])


@cache
def seats_of(positions: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names that a preflop table gives the same seats.

    Beyond nine there are more UTGs.
    """
    if len(positions) == 2:
        return positions
    blinds = [position for position in positions if position in ("sb", "bb")]
    count = len(positions) - len(blinds) + 2
    others = [*seats_at(min(count, len(TABLE_SEATS)))[:-2]]
    others[3:3] = [f"utg{number}" for number in range(3, count - len(TABLE_SEATS) + 3)]
    return (*blinds, *others)
