"""All that follows from a hand's moves and their rough sizes: its statistics."""

from typing import NamedTuple

from polarize.betting.like_spots import LikeSpot, Standing, facing_name
from polarize.betting.line import Move
from polarize.betting.rules import POSTFLOP, SEATS
from polarize.hands.hand import Hand
from polarize.hands.seating import seats_of
from polarize.hands.statistics.choices import choices_in

STATS = ("vpip", "pfr", "threebet", "fold_to_threebet", "cbet", "fold_to_cbet", "wtsd", "wsd")


class HandStats(NamedTuple):
    """One player's. A statistic is None where there was no chance of it."""

    seat: str
    position: str
    vpip: bool | None
    pfr: bool | None
    threebet: bool | None
    fold_to_threebet: bool | None
    cbet: bool | None
    fold_to_cbet: bool | None
    wtsd: bool | None
    decides: bool  # after the flop
    choices: str  # before the flop, as in "btn-first-in:raise btn-vs-bb-threebet:call"
    postflop: str  # heads-up, as in "raised:raiser:ip:flop:no bet:bet", between commas


def stats_in(hand: Hand) -> list[HandStats]:
    stats: list[dict[str, bool]] = [{} for _ in hand.names]
    raiser = _before_the_flop(hand, stats)
    _on_the_flop(hand, raiser, stats)
    for player in hand.behind:
        stats[player]["wtsd"] = len(hand.end.live) > 1 and player in hand.end.live
    choices, later = list(choices_in(hand)), _heads_up_moves(hand)
    deciding = {act.player for acts in hand.streets[1:] for act in acts}
    return [
        HandStats(
            seat,
            hand.positions[player],
            **{stat: stats[player].get(stat) for stat in STATS[:-1]},
            decides=player in deciding,
            choices=" ".join(f"{at.name}:{action}" for who, at, action in choices if who == player),
            postflop=",".join(move for who, move in later if who == player),
        )
        for player, seat in enumerate(seats_of(hand.positions))
    ]


def _before_the_flop(hand: Hand, stats: list[dict[str, bool]]) -> int | None:
    """Return the last raiser."""
    raisers, without_a_raise = list[int](), hand.without_a_raise
    for step, (player, move, _) in enumerate(hand.streets[0]):
        own = stats[player]
        could_raise = move is Move.RAISE or step not in without_a_raise
        own["vpip"] = own.get("vpip", False) or move in (Move.CALL, Move.RAISE)
        if could_raise:
            own["pfr"] = own.get("pfr", False) or move is Move.RAISE
        if len(raisers) == 1 and could_raise:
            own["threebet"] = move is Move.RAISE
        elif len(raisers) == 2 and player == raisers[0]:
            own["fold_to_threebet"] = move is Move.FOLD
        if move is Move.RAISE:
            raisers.append(player)
    return raisers[-1] if raisers else None


def _on_the_flop(hand: Hand, raiser: int | None, stats: list[dict[str, bool]]) -> None:
    bettor = None
    for player, move, _ in hand.streets[1] if len(hand.streets) > 1 else ():
        if bettor is None and player == raiser:
            stats[player]["cbet"] = move is Move.BET
        elif bettor is not None and bettor == raiser:
            stats[player]["fold_to_cbet"] = move is Move.FOLD
        if move is Move.RAISE:
            return
        bettor = player if move is Move.BET else bettor


def facing_by_action(hand: Hand) -> tuple[str, ...]:
    """Return what each action after the flop was facing, in a heads-up pot."""
    facing = []
    for acts, pot in zip(
        hand.streets[1:] if len(hand.behind) == 2 else (), hand.pots, strict=False
    ):
        wagers, share = 0, 0.0
        for _, move, total in acts:
            facing.append(facing_name(wagers, share))
            if move in (Move.BET, Move.RAISE):
                wagers, share = wagers + 1, total / pot
    return tuple(facing)


def _heads_up_moves(hand: Hand) -> list[tuple[int, str]]:
    """OOP's first move after calling is left out: most trees, and most players, never lead then."""
    if len(hand.behind) != 2 or hand.straddled:
        return []
    raisers = [act.player for act in hand.streets[0] if act.move is Move.RAISE]
    seats, moves, may_lead = dict(zip(sorted(hand.behind), SEATS, strict=True)), [], True
    sizes = iter(facing_by_action(hand))
    for street, acts in zip(POSTFLOP, hand.streets[1:], strict=False):
        for step, (player, move, _) in enumerate(acts):
            standing = Standing.after(len(raisers), raised_last=raisers[-1:] == [player])
            like = LikeSpot(*standing, seats[player], street, next(sizes))
            if (step or may_lead) and move in like.moves:
                moves.append((player, ":".join((*like, move))))
        may_lead = not (acts and acts[-1].move is Move.CALL and seats[acts[-1].player] == "oop")
    return moves
