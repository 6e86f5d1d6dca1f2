"""Make up games and villains for exercises."""

from random import Random

from polarize.preflop.rules import PreflopRules
from polarize.ranges.range import Range
from polarize.table.rules import TableRules

_VALUE_HANDS = ("AA", "KK", "AKs", "QQ", "AKo", "JJ", "TT", "AQs", "AQo", "99", "AJs", "KQs", "88")
_BLUFFS = "A5s A4s A3s A2s K9s K5s Q9s J9s T8s 97s 87s 76s 65s 54s ATo KJo A5o".split()  # noqa: SIM905
_PERCENT_PLAYED = {"villain": (20, 60), "sb": (8, 22), "bb": (20, 55)}
_ANTES = (0, 0.75, 1, 1)


def random_game(luck: Random, spot: str, may_push: bool) -> dict[str, object]:
    """Draw a deep game, or for the small blind one whose open, 3-bet or 4-bet is all-in."""
    ante, opened = luck.choice(_ANTES), luck.choice((2, 2.2, 2.5))
    games: list[dict[str, object]] = [
        {},
        {"ante": ante},
        {
            "open_to": opened,
            "threebet_to": luck.randint(6, 8),
            "fourbet_to": "allin",
            "stack": luck.randint(25, 45),
            "ante": ante,
        },
        {"open_to": opened, "threebet_to": "allin", "stack": luck.randint(14, 25), "ante": ante},
        {"open_to": "allin", "stack": luck.randint(6, 15), "ante": ante},
    ]
    return luck.choice(games[: 2 if spot == "btn" else 4 + may_push])


def random_ranges(luck: Random, seat: str, rules: PreflopRules) -> dict[str, str]:
    """Make up a villain who 3-bets good hands and some bluffs, and calls with the next best."""
    if rules.all_in == "open_to":
        return {"call": str(Range.parse(f"{luck.randint(12, 55)}%"))}
    shoves = luck.randint(3, 8)
    value = _VALUE_HANDS[: shoves + luck.randint(1, 5)]
    threebet = Range.parse(",".join([*value, *luck.sample(_BLUFFS, luck.randint(0, len(_BLUFFS)))]))
    playable = Range.parse(f"{luck.randint(*_PERCENT_PLAYED[seat])}%")
    playable |= Range.parse("22+,KTs+,QTs+,JTs,T9s,98s")
    if rules.all_in == "threebet_to":
        threebet |= Range.parse(f"{luck.randint(8, 22)}%") | Range.parse("22+")
        return {"call": str(playable - threebet), "threebet": str(threebet)}
    shove = Range.parse(",".join(value[:shoves]))
    return {"call": str(playable - threebet), "threebet": str(threebet), "shove": str(shove)}


def random_table(luck: Random) -> dict[str, object]:
    """Draw a cash game, a tournament's middle, or a bubble."""
    bubble = [luck.randint(4, 20) for _ in range(4)]
    tables: list[dict[str, object]] = [
        {"rake": 0.05, "rake_cap": luck.choice((0.6, 1.5, 3))},
        {"stack": luck.choice((20, 25, 30, 40)), "bb_ante": 1},
        {"stacks": bubble, "bb_ante": 1, "payouts": [50, 30, 20], "push_fold": True},
    ]
    return luck.choice(tables)


def table_question(rules: TableRules, luck: Random | None) -> str:
    """Draw a seat that is first in or faces one raise. The usual one is the big blind's defence."""
    *seats, last = rules.order_of_play
    opener = luck.choice(seats) if luck else seats[-2:][0]
    seat = luck.choice([opener, last, *seats[seats.index(opener) + 1 :]]) if luck else last
    return seat if seat == opener else f"{seat} after {opener} raise"
