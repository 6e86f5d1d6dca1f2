"""How a table's rules, lines and limits are put in words."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from polarize.core.errors import listing
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.reports.words import amount, counted, percent, seat_label
from polarize.table.lines import address_of, node_at, question_text
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.pool import PoolLean
from polarize.table.rules import TableRules
from polarize.table.saved import settings_of
from polarize.table.solved import SolvedTable, TableGame, TableNode

_RAISES = ("open", "3-bet", "4-bet")
_VERBS = {"all-in": "goes all-in"}


def seat_name(rules: TableRules, seat: int) -> str:
    return seat_label(rules.seats[seat])


def action_name(before: PreflopNode, after: PreflopNode) -> str:
    """Such as `limp`, `3-bet to 11` or `all-in`."""
    action = after.line[-1].action
    if action == "raise":
        is_over_a_limp = before.entered and not before.raises
        kind = "raise" if is_over_a_limp or before.raises > 2 else _RAISES[before.raises]
        return f"{kind} to {amount(after.state.price)}"
    if action == "call" and not before.raises and not after.is_all_in(before.state.actor):
        return "call" if any(map(before.is_all_in, before.state.live)) else "limp"
    return "all-in" if action == "allin" else action


def verb(name: str) -> str:
    first, space, rest = name.partition(" ")
    return _VERBS.get(name) or f"{first}s{space}{rest}"


def joined(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def story(here: TableNode) -> str:
    """Say what was done, folds aside."""
    rules, nodes = here.solved.rules, here.way
    return ", ".join(
        f"{seat_name(rules, before.seat)} {verb(action_name(before.node, after.node))}"
        for before, after in pairwise(nodes)
        if after.node.line[-1].action != "fold"
    )


def guesses(here: TableNode) -> Iterator[str]:
    """Say where each range on the way came from, if not from the solution as it stands."""
    guessed, resized = [], []
    for before, after in pairwise(here.way):
        name = seat_name(here.solved.rules, before.seat)
        action = f"{name}'s {action_name(before.node, after.node)}"
        if after.guessed != before.guessed:
            held, taking = (one.ranges[before.seat] @ SHARE_OF_DEALS for one in (before, after))
            guessed.append(f"{action} ({percent(taking / held, 0 if taking > held / 20 else 1)})")
        elif after.node not in before.options:
            resized.append(action)
    if resized:
        yield f"For {joined(resized)} it takes the hands of the table's nearest size."
    if guessed:
        are = "that range is a guess" if len(guessed) == 1 else "those ranges are guesses"
        yield f"The solution has no range for {joined(guessed)}, so {are} at how people play."


def node_title(here: TableNode) -> str:
    if here.node.is_over:
        return story(here) or ("All fold" if here.parent else "Nobody has a choice")
    name = seat_name(here.solved.rules, here.seat)
    return f"{name}, after {story(here)}" if story(here) else f"{name}, first in"


def game_facts(game: TableGame) -> list[tuple[str, str]]:
    rules = game.rules
    if len(set(rules.stacks)) == 1:
        stacks = f"{len(rules.stacks)} seats with {amount(rules.stacks[0])} bb each"
    else:
        each = zip(rules.order_of_play, rules.stacks, strict=True)
        stacks = ", ".join(f"{seat.upper()} {amount(stack)}" for seat, stack in each) + " bb"
    facts = [("Stacks", stacks), ("Stakes", "; ".join(_stakes(rules)))]
    facts.append(("Tree", "; ".join(_tree(rules))))
    if game.locks:
        nodes = (f'"{question_text(node_at(rules, line), rules)}"' for line in game.locks)
        facts.append(("Locked", listing(nodes, 6)))
    if pool := game.pool:
        decisions = sum(map(sum, pool.counts.values()))
        profile = [f"{decisions:,} decisions of {pool.name}"] if decisions else []
        facts.append(("Pool", "; ".join([*profile, *map(lean_text, pool.leans)])))
    return facts


def game_settings(game: TableGame) -> dict[str, Any]:
    """Return those of a table file that gives the game, but for its locks and a pool's profile."""
    settings = settings_of(game.pool.rules if game.pool else game.rules)
    if game.pool and game.pool.leans:
        settings["lean"] = [*map(lean_text, game.pool.leans)]
    return settings


def lean_text(lean: PoolLean) -> str:
    amount = f"{100 * lean.share:+.4g} points" if lean.is_a_change else f"{100 * lean.share:.4g}%"
    return f"{address_of(lean.line)} {amount}"


def _stakes(rules: TableRules) -> Iterator[str]:
    if rules.straddle:
        yield f"a straddle of {rules.straddle:g} from {seat_name(rules, rules.last_blind)}"
    if rules.each_ante:
        yield f"an ante of {rules.each_ante:g} from each"
    if rules.bb_ante:
        yield f"an ante of {rules.bb_ante:g} from the big blind"
    share, cap = rules.rake
    if rules.tournament:
        payouts, others = rules.tournament
        yield f"ICM, with prizes of {listing(map(amount, payouts), 9)}"
        if others:
            yield f"{counted(len(others), 'more player')} with {amount(sum(others))} bb"
        if rules.bounties:
            heads = listing(map(amount, rules.bounties), 9)
            yield f"bounties of {heads}, with {rules.bounty_paid:.0%} paid at a knockout"
    elif share:
        yield f"rake {100 * share:g}%" + ("" if cap is None else f" up to {cap:g} bb")
    else:
        yield "no rake"


def _tree(rules: TableRules) -> Iterator[str]:
    if rules.push_fold:
        yield "push or fold"
    else:
        node, sizes = PreflopNode(rules.posted), []
        while not node.is_over and node.raises < len(_RAISES):
            raises = [one for one in next_nodes(node, rules) if one.raises > node.raises]
            if names := [action_name(node, one) for one in raises]:
                sizes.append(f"{seat_name(rules, node.state.actor)} {' or '.join(names)}")
            if names == ["all-in"]:
                break
            node = (raises or next_nodes(node, rules))[0]
        if sizes:
            yield f"sizes such as {', '.join(sizes)}"
        blinds = "both blinds" if rules.straddle else "the small blind"
        limps = f"{blinds} may limp" if rules.limps else "no open limps"
        yield "any seat may limp" if rules.open_limps else limps
        if not rules.cold_calls:
            yield "no cold calls"
    if rules.most_in_a_pot < len(rules.stacks):
        yield f"{rules.most_in_a_pot} to a pot at most"


def method(solved: SolvedTable) -> str:
    gain = max(solved.exploitability, 0.0001)
    said = [f"No seat can gain over {gain:.4f} bb a hand by playing otherwise in this game."]
    if not math.isnan(solved.model_error):
        said.append(
            "Flops are not solved one by one: a model of solved flops values them, and is off by "
            f"about {percent(solved.model_error)} of the pot for a class."
        )
        said += ["Flops for four or more are rougher."] if len(solved.rules.seats) > 3 else []
    if solved.game.pool:
        said[0] = "The pool's hands are inferred from its frequencies, and it does not adapt."
    if tournament := solved.rules.tournament:
        said.append(
            f"EVs are prize equity, and a big blind is worth {solved.rules.big_blind_worth:.3g} on "
            "average. ICM knows nothing of skill or of the next blinds."
        )
        if tournament.others:
            said.append("It is a numerical integral over all the players, good to nine digits.")
    return " ".join(said)
