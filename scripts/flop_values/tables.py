"""The tables whose pots the model learns from, and the pots that it is tried on."""

from collections.abc import Iterator
from dataclasses import replace

from flop_values.pots import SHALLOWEST, Pot
from polarize.betting.icm import Tournament
from polarize.betting.payoffs import Rake
from polarize.betting.prizes import Prizes
from polarize.betting.rules import TREES, Betting
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.flop_terms import FOR_PRIZES, kind_of_pot
from polarize.table.keeping import solved_table
from polarize.table.lines import folded_to_the_end, parse_table_line
from polarize.table.pool import Pool, PoolSpot
from polarize.table.rules import RaiseSizes, TableRules, line_text
from polarize.table.solved import SolvedTable, TableGame, TableGoal, TableNode

ONLINE = TableRules((100,) * 6, rake=Rake(0.05, 0.6), limps=False)
PRIZES = Tournament((50, 30, 20))
# Each table, with its share of the pots.
TABLES = {
    "online": (ONLINE, 0.22),
    "no rake": (TableRules((100,) * 6), 0.14),
    "live": (replace(ONLINE, rake=Rake(0.1, 2), sizes=RaiseSizes(open_to=(4,))), 0.07),
    "deep": (TableRules((200,) * 5), 0.08),
    "40 bb": (TableRules((40,) * 6, bb_ante=1), 0.1),
    "20 bb": (TableRules((20,) * 6, bb_ante=1), 0.07),
    "heads-up": (TableRules((100,) * 2), 0.04),
    "heads-up, 15 bb": (TableRules((15,) * 2), 0.03),
    "bubble": (TableRules((45, 12, 20, 30), bb_ante=1, tournament=PRIZES), 0.04),
    "bounties": (TableRules((22, 35, 28, 14), 0.1, tournament=PRIZES, bounties=(8,) * 4), 0.03),
}
USUAL_PLAYERS, THEIR_SHARE = "usual players", 0.18  # at the online table
HELD_OUT = {
    "co raise, bb call": ("online", "live", "40 bb", USUAL_PLAYERS, "bubble", "bounties"),
    "hj raise, btn call": ("online", "deep", "40 bb", USUAL_PLAYERS),
    "hj raise, co raise, hj call": ("online", USUAL_PLAYERS),
    "co raise, sb raise, co call": ("online", "deep", "bubble"),
    "co raise, btn raise, co raise, btn call": ("online", "deep", USUAL_PLAYERS),
    "co call, bb check": ("online", "20 bb", USUAL_PLAYERS, "bounties"),
    "hj raise, btn call, bb call": ("online", "40 bb", USUAL_PLAYERS),
    "co call, sb call, bb check": (USUAL_PLAYERS,),
}
LEAST_REACH = 2e-5


def solved_tables() -> dict[str, SolvedTable]:
    """Solve them with the model that is shipped."""
    goal = TableGoal(accuracy=0.005)
    found = {name: solved_table(TableGame(rules), goal) for name, (rules, _) in TABLES.items()}
    pool = Pool(ONLINE, {PoolSpot("utg", "first in"): (68, 12, 20)})
    game = TableGame(replace(ONLINE, limps=True, open_limps=True), pool=pool)
    return found | {USUAL_PLAYERS: solved_table(game, goal, found["online"])}


def pots_of(tables: dict[str, SolvedTable]) -> list[Pot]:
    """Return those of two or three players, but for the lines that are held out."""
    pots = []
    for name, table in tables.items():
        own = [pot for pot in _pots(table.start) if pot.line not in HELD_OUT]
        share = TABLES[name][1] if name in TABLES else THEIR_SHARE
        each = share / sum(pot.importance for pot in own)
        pots += [pot._replace(importance=each * pot.importance) for pot in own]
    return pots


def _pots(here: TableNode) -> Iterator[Pot]:
    state = here.node.state
    if here.node.is_over:
        stack = min(map(state.behind, state.live))
        if len(state.live) in (2, 3) and stack > SHALLOWEST * state.pot:
            # The model has most to learn about narrow ranges.
            narrowest = (_ranges(here) @ SHARE_OF_DEALS).min()
            importance = (here.reach * state.pot) ** 0.4 / narrowest**0.3
            yield Pot(line_text(here.node.line), _ranges(here), state.pot, stack, importance)
    elif here.is_kept and here.reach > LEAST_REACH:
        for action in range(len(here.options)):
            yield from _pots(here.after(action))


def _ranges(here: TableNode) -> Floats:
    ranges = here.ranges[[*here.node.state.live]]
    return ranges / ranges.max(axis=1, keepdims=True)


def held_out(tables: dict[str, SolvedTable]) -> Iterator[tuple[str, str, Floats, Betting]]:
    """Yield each such pot's name, kind, ranges and rules, just as its table has them."""
    for line, names in HELD_OUT.items():
        for name in names:
            table = tables[name]
            here = table.node(folded_to_the_end(table.path(parse_table_line(line)), table.options))
            state, prizes = here.node.state, table.rules.prizes
            seats = [*state.live, *(s for s in range(len(state.put_in)) if s not in state.live)]
            stacks, players = tuple(map(state.behind, seats)), len(state.live)
            if prizes:
                heads = tuple(prizes.bounties[seat] for seat in seats if prizes.bounties)
                prizes = Prizes(prizes.tournament._replace(others=stacks[players:]), heads)
            betting = (
                TREES[defaults.TREE]
                .betting(3, players)
                ._replace(
                    pot=state.pot, stacks=stacks[:players], rake=table.rules.rake, prizes=prizes
                )
            )
            kind = FOR_PRIZES if prizes else kind_of_pot(here.node, table.rules)
            yield f"{line} ({name})", kind, _ranges(here), betting
