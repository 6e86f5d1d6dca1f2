"""Read each player's stack, and the prizes and bounties that a tournament's hand is played for."""

import re
from collections.abc import Mapping
from typing import Any

from polarize.betting.icm import Tournament
from polarize.betting.payoffs import Rake
from polarize.betting.prizes import Prizes
from polarize.core import checks, defaults
from polarize.core.errors import InputError, listing, quote
from polarize.spots.tree_options import Amounts

MOST_OTHERS = 2000
PRIZE_KEYS = ("payouts", "others", "bounties", "bounty_paid")

# Beside another way of parting the numbers, or before a nought as in 1,000.
_A_COMMA_IN_A_NUMBER = re.compile(r"^(?=.*\d,\d).*(;|\d +\d)|\d,0\d")


def read_stacks(seats: tuple[str, ...], written: object) -> tuple[float, ...]:
    stacks = [
        checks.big_blinds("A stack", one, may_be_zero=True) for one in listed("stacks", written)
    ]
    if len(stacks) != len(seats):
        advice = {3: " For three, give the range `mid` too."}.get(len(stacks), "")
        advice = " Three players are the most that are solved." if len(stacks) > 3 else advice
        raise InputError(
            f"{quote(written)} has {len(stacks)} of the `stacks`, and there are {len(seats)} "
            f"players: {listing(seats)}.{advice or ' Give one for each, in that order.'}",
            arguments=("stacks", "mid"),
        )
    if sorted(stacks)[-2] == 0:
        raise InputError(f"With the stacks {quote(written)} nobody can bet. Two must have chips.")
    return tuple(stacks)


def read_prizes(given: Mapping[str, Any], seats: int, rake: Rake) -> Prizes | None:
    """Return what so many seats play for, or None for chips."""
    if (tournament := read_tournament(given, seats, rake)) is None:
        return None
    players = seats + len(tournament.others)
    advice = "List those in the pot as they act, and then the `others`."
    heads, paid = read_bounties(given, players, advice)
    if not any(heads) and tournament.payouts.count(tournament.payouts[0]) == players:
        raise InputError(
            f"With the `payouts` {quote(given['payouts'])}, all {players} players win the same "
            "whatever they do. Add the `others` who are still in.",
            arguments=("payouts", "others"),
        )
    return Prizes(tournament, heads, paid)


def read_bounties(
    given: Mapping[str, Any], players: int, advice: str
) -> tuple[tuple[float, ...], float]:
    """Return each player's head, and the share of it that a knockout pays at once."""
    written = listed("bounties", given.get("bounties", ()))
    heads = tuple(checks.number("A bounty", _bare(one)) for one in written)
    if "bounties" in given and len(heads) != players:
        raise InputError(
            f"{quote(given['bounties'])} has {len(heads)} of the `bounties`, and there are "
            f"{players} players. {advice}",
            arguments=("bounties", "others"),
        )
    paid = given.get("bounty_paid", defaults.BOUNTY_PAID)
    return heads, checks.number("The share of a bounty that is paid", paid, 0, 1)


def read_tournament(given: Mapping[str, Any], seats: int, rake: Rake) -> Tournament | None:
    if "bounty_paid" in given and "bounties" not in given:
        problem = "`bounty_paid` does nothing, since there are no `bounties`. Give those too."
        raise InputError(problem, arguments=("bounty_paid", "bounties"))
    if "payouts" not in given:
        for name in (name for name in ("others", "bounties") if name in given):
            problem = f"`{name}` counts only in a tournament. Give the `payouts` too."
            raise InputError(problem, arguments=(name, "payouts"))
        return None
    written = given["payouts"]
    payouts = read_payouts(written, rake)
    others = [checks.big_blinds("A stack", s) for s in listed("others", given.get("others", ()))]
    if len(others) > MOST_OTHERS:
        raise InputError(f"There are {len(others):,} other stacks, and {MOST_OTHERS:,} at most.")
    if len(payouts) > seats + len(others):
        raise InputError(
            f"{quote(written)} has {len(payouts)} payouts, and there are {seats + len(others)} "
            "players. Leave out the places that are paid already, or add the `others`.",
            arguments=["others"],
        )
    return Tournament(payouts, tuple(others))


def read_payouts(written: Amounts, rake: Rake) -> tuple[float, ...]:
    payouts = [checks.number("A payout", _bare(one)) for one in listed("payouts", written)]
    if payouts != sorted(payouts, reverse=True) or not any(payouts):
        raise InputError(
            f"The payouts {quote(written)} must run from first place down, as in 50,30,20. "
            "A comma parts two prizes, so write 1000 without one."
        )
    if rake.share:
        problem = "A tournament takes no `rake` from its pots. Leave out that, or the `payouts`."
        raise InputError(problem, arguments=("rake", "payouts"))
    return tuple(payouts)


def _bare(payout: object) -> object:
    return payout.strip("$€£%") if isinstance(payout, str) else payout


def listed(key: str, value: object) -> list[Any]:
    parts = [
        part
        for one in checks.one_or_many(value)
        for part in (
            re.split(r"\s*[,;]\s*|\s+(?!bb)", one.strip()) if isinstance(one, str) else [one]
        )
    ]
    for one in checks.one_or_many(value):
        if isinstance(one, str) and _A_COMMA_IN_A_NUMBER.search(one):
            raise InputError(
                f"In {quote(one)}, a comma may be part of a number. For `{key}`, write a point for "
                "decimals and nothing for thousands, as in 12.5,20,1000.",
                arguments=[key],
            )
    if "" in parts:
        raise InputError(f"`{key}` has a gap in {quote(value)}.", arguments=[key])
    return parts
