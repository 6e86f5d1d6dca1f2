"""What a report says about the spot that was solved."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from polarize.betting.line import Line
from polarize.betting.loose_locks import ANY_STREET, LooseLock, Scope
from polarize.betting.prizes import Prizes
from polarize.betting.rules import POSTFLOP, BetOptions, Betting
from polarize.betting.size import Size
from polarize.betting.spot import RARE, Arrival, Spot
from polarize.betting.tree import NodeKind, Tree
from polarize.core import defaults
from polarize.core.checks import LARGEST
from polarize.core.errors import listing
from polarize.core.limits import MAX_RAISES
from polarize.ranges.filters import Recipe, as_typed
from polarize.ranges.view import as_read
from polarize.reports.words import amount, counted, percent, two_digits
from polarize.solver.backend import CPU
from polarize.solver.margins import FAST_EV_ERROR, FAST_LOSS_ERROR

NOISE = "That is so few that the ranges are little more than noise."
IN_THE_STAND_IN = " in the fast solve's stand-in game"
THREE_WAY = (
    "With three players this is one of many equilibria, and two opponents who both stray from it "
    "can cost the third more than the exploitability."
)
IN_PRIZES = "An EV is a player's whole prize equity after the hand."
GUESSED = "The flop hardly takes this line, so its ranges are guessed from what each hand loses."
MOST_LISTED = 9
WITH_A_RIVER_LOCK = 2  # times the usual error, since a bucket has hands on both sides of a lock
WITH_PRIZES = 3  # likewise, since a later bet may risk many times what the pot is worth


def fast_note(exploitability: float, spot: Spot | None = None) -> str:
    """Say that a flop is solved fast, and how far off that typically is."""
    said = "The flop is solved fast, against a stand-in for its turns and rivers"
    players = len(spot.ranges) if spot else 2
    loss_error, ev_error = FAST_LOSS_ERROR[players], FAST_EV_ERROR[players]
    if exploitability > defaults.ACCURACY:
        return (
            f"{said}, and more roughly than usual: a range's EV may be "
            f"{two_digits(exploitability + ev_error)} of the pot from the whole game's."
        )
    rivers = spot.tree.streets[-1] if spot else ()
    is_locked = spot and any(spot.has_any_lock(node) for node in rivers)
    times, why = (WITH_A_RIVER_LOCK, "with a lock on the river, ") if is_locked else (1, "")
    if spot and spot.tree.betting.prizes and players == 2:
        times, why = WITH_PRIZES, "with prizes, "
    return (
        f"{said}: {why}what an action loses is typically within {two_digits(times * loss_error)} "
        "of the pot of the whole game's figure, and a range's EV within "
        f"{two_digits(times * ev_error)}."
    )


def game_notes(spot: Spot) -> list[str]:
    """Say how to read a solution for three, or for prizes."""
    notes = {THREE_WAY: len(spot.ranges) > 2, IN_PRIZES: spot.tree.betting.prizes}
    return [note for note, applies in notes.items() if applies]


def spot_facts(spot: Spot) -> list[tuple[str, str]]:
    ranges = [
        (seat.upper(), as_read(held, weights.sum()))
        for seat, held, weights in zip(spot.seats, spot.ranges, spot.weights, strict=True)
    ]
    return [*ranges, *rule_facts(spot.tree.betting, spot.locks, spot.loose_locks)]


def fast_facts(
    is_fast: bool, exploitability: float, spot: Spot | None = None
) -> list[tuple[str, str]]:
    return [("Fast", fast_note(exploitability, spot))] if is_fast else []


def device_facts(device: str) -> list[tuple[str, str]]:
    return [] if device == CPU else [("Device", device)]


def rule_facts(
    betting: Betting, locks: Mapping[Line, Recipe], loose_locks: Sequence[LooseLock] = ()
) -> list[tuple[str, str]]:
    prizes = [("Prizes", _prizes(betting.prizes))] if betting.prizes else []
    rules = ("Stakes", _stakes(betting)), *prizes, ("Tree", _tree(betting))
    return [*rules, *lock_facts(locks, loose_locks)]


def lock_facts(
    locks: Mapping[Line, Recipe], loose_locks: Sequence[LooseLock]
) -> list[tuple[str, str]]:
    return [
        (kind.title(), f"{place} = {as_typed(held.name)}")
        for kind, where, held in (*(("lock", *lock) for lock in locks.items()), *loose_locks)
        for place in [where.explained if isinstance(where, Line) else where]
    ]


def arrival_facts(arrival: Arrival | None) -> list[tuple[str, str]]:
    if not arrival:
        return []
    spot, accuracy = arrival.spot, two_digits(arrival.exploitability)
    rules = "; ".join(
        text if label in ("Stakes", "Tree") else f"{label.lower()} {text}"
        for label, text in rule_facts(spot.tree.betting, spot.locks, spot.loose_locks)
    )
    stakes = f"pot {amount(arrival.pot)} bb, {amount(arrival.stack)} bb behind"
    of_what = IN_THE_STAND_IN if arrival.is_fast else ""
    noise = f". {GUESSED if arrival.is_guessed else NOISE}" if arrival.reach < RARE else ""
    return [
        ("After", f"{arrival.line}, which {percent(arrival.reach)} of deals take: {stakes}{noise}"),
        ("Solve", f"{spot.board} to {accuracy} of the pot{of_what}; {rules}"),
        *fast_facts(arrival.is_fast, arrival.exploitability, spot),
    ]


def _stakes(betting: Betting) -> str:
    share, cap = betting.rake
    rake = f", rake {100 * share:g}%" + ("" if cap is None else f" up to {cap:g} bb")
    behind = f"{amount(betting.stack)} bb behind"
    if len(set(betting.stacks)) > 1:
        stacks = zip(betting.seats, betting.stacks, strict=True)
        behind = f"behind {', '.join(f'{seat.upper()} {amount(own)}' for seat, own in stacks)} bb"
    out = "".join(f", {betting.seats[seat].upper()} has folded" for seat in betting.folded)
    return f"pot {amount(betting.pot)} bb, {behind}{out}{rake if share else ''}"


def _prizes(prizes: Prizes) -> str:
    def listed(amounts: Sequence[float]) -> str:
        return listing(map(amount, amounts), MOST_LISTED)

    (payouts, others), said = prizes.tournament, []
    said += [f"by ICM, for {listed(payouts)}"]
    said += [f"the others have {listed(others)} bb"] if others else []
    if prizes.bounties:
        paid = f"of which a knockout pays {100 * prizes.bounty_paid:g}%"
        said.append(f"bounties of {listed(prizes.bounties)}, {paid}")
    return "; ".join(said)


def _tree(betting: Betting) -> str:
    names = POSTFLOP[-len(betting.streets) :]
    parts = []
    for each, same in groupby(zip(betting.streets, names, strict=True), key=lambda s: s[0]):
        own = {
            seat: _options(each[k])
            for k, seat in enumerate(betting.seats)
            if k not in betting.folded
        }
        by_seat = [f"{seat.upper()} {one}" for seat, one in own.items()]
        said = " and ".join(by_seat if len(set(own.values())) > 1 else set(own.values()))
        parts.append(f"{', '.join(name for _, name in same)}: {said}")
    if betting.allin_raise and any(options.raising for both in betting.streets for options in both):
        parts.append("a raise can be answered all-in")
    donks = betting.donk and any(oop.donk_sizes != () for oop, *_ in betting.streets)
    if len(names) > 1:
        parts.append("donk bets" if donks else "no donk bets")
    if betting.allin_threshold < 1:
        parts.append(f"all-in from {betting.allin_threshold:.0%}")
    return "; ".join(parts)


def _options(options: BetOptions) -> str:
    def listed(sizes: tuple[Size, ...]) -> str:
        return " or ".join(map(str, sizes))

    count = "any raises" if options.raises == MAX_RAISES else counted(options.raises, "raise")
    raises = f"{count} of {listed(options.raising)}"
    bets = f"bets {listed(options.bets)}" if options.bets else "no bets"
    all_in = ", or all-in" if options.allin_under else ""
    if 0 < options.allin_under < LARGEST:
        all_in += f" under {options.allin_under:g} pots"
    return f"{bets}, {raises if options.raising else 'no raises'}{all_in}"


def story_of(tree: Tree, line: Line, names: Sequence[str]) -> str:
    """Say who did what along a line, as in "BB checks, BTN bets 33%, BB calls; BB checks"."""
    streets = defaultdict[int, list[str]](list)
    for before, node in pairwise(tree.path(line)):
        if before.kind is NodeKind.DECISION:
            move, *size = tree.action_name(node).split()
            streets[before.street].append(" ".join([names[before.player], f"{move}s", *size]))
    return "; ".join(map(", ".join, streets.values()))


def lock_name(tree: Tree, where: Line | Scope, names: Sequence[str]) -> str:
    if isinstance(where, Scope):
        name, street = names[tree.betting.seats.index(where.seat)], where.street
        return f"{name} {where.move}s, on every {'street' if street == ANY_STREET else street}"
    before = where.first(len(where) - 1)
    parent, after = tree.find(before), story_of(tree, before, names)
    while parent.kind is NodeKind.CHANCE:
        (parent,) = tree.children(parent)
    meant = [one for one in tree.children(parent) if one.answers_to(where[-1])]
    size = tree.action_name(meant[0]).partition(" ")[2] if len(meant) == 1 else ""
    said = f"{names[parent.player]} {where[-1].move}s {size}".rstrip()
    return f"{said}, after {after}" if after else said
