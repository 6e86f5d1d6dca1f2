"""One node of a solution, as the tables that `solve` and `node` give."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from polarize.betting.spot import method
from polarize.betting.tree import NodeKind
from polarize.board.index import nut_share_by_card, profile_of
from polarize.core import defaults
from polarize.core.arrays import Floats, Ints, group_means, ratio
from polarize.core.cards import CARD_NAMES, CLASS_OF, CLASSES, COMBOS, hand_columns
from polarize.core.result import Columns, Result, table_of
from polarize.equity.methods import showdowns
from polarize.equity.showdowns import Showdowns
from polarize.ranges.range import Range, setting_of
from polarize.ranges.shortest import by_class, with_colons
from polarize.solver.fast.backend import BETS, EV
from polarize.solver.solved import SolvedNode
from polarize.strength.card_kinds import CARD_KINDS, kind_of_card
from polarize.strength.kinds import kinds

RANGE_DIGITS = 4
AFTER_CHECKS = ("", " after a check", " after two checks")  # when each `bet_frequency` is taken
_CARDS = {name: card for card, name in enumerate(CARD_NAMES)}


@dataclass(frozen=True, repr=False, eq=False)
class NodeTables(Result):
    """A solution's figures at one node."""

    here: SolvedNode
    hand: int | None = None  # that a report looks at closely

    table_names: ClassVar[tuple[str, ...]] = (
        "actions",
        "hands",
        "strategy",
        "categories",
        "cards",
        "card_kinds",
        "ranges",
    )

    @property
    def seats(self) -> tuple[str, ...]:
        return self.here.whole.spot.seats

    @property
    def live_seats(self) -> list[str]:
        """Those who have not folded."""
        return [self.seats[player] for player in self.here.node.state.live]

    @property
    def setting(self) -> str:
        return setting_of(self.seats, self.here.whole.spot.ranges)

    def _summarize(self) -> Columns:
        here, solved = self.here, self.here.whole
        equity = [
            here.probability[p] @ self._equity(p) if self.is_reached else None for p in here.players
        ]
        return {
            "board": str(here.board),
            "line": str(here.node.line),
            "unit": solved.spot.unit,
            "pot": here.pot,
            "to_act": here.node.seat if here.options else None,
            "reach": here.reach,
            **{f"{seat}_ev": here.range_ev(p) for p, seat in enumerate(self.seats)},
            **{f"{seat}_equity": equity[p] for p, seat in enumerate(self.seats)},
            "decisions": solved.spot.tree.decisions,
            "iterations": solved.iterations,
            "exploitability": solved.exploitability,
            "converged": solved.converged,
            "device": solved.device,
            "method": method(solved.is_fast),
        }

    @property
    def is_reached(self) -> bool:
        return bool(self.here.probability.any())

    @cached_property
    def actions(self) -> pd.DataFrame:
        here, actor = self.here, self.here.node.player
        live = self._live(actor)
        rows = [
            (
                *(
                    node.line[-1].move.value,
                    str(node.line),
                    node.put_in[actor] - node.earlier,
                    node.share,
                ),
                *(
                    _mean(figures[k], here.probability[actor], live)
                    for figures in (here.frequencies, here.action_evs)
                ),
            )
            for k, node in enumerate(after.node for after in here.options)
        ]
        return pd.DataFrame(rows, columns=["action", "line", "amount", "size", "frequency", "ev"])

    @cached_property
    def hands(self) -> pd.DataFrame:
        return table_of(map(self._hands, self.here.players))

    @cached_property
    def strategy(self) -> pd.DataFrame:
        here, actions = self.here, self.actions
        live = self._live(here.node.player) if here.options else np.zeros(0, int)
        figures = (here.frequencies, here.action_evs) if here.options else np.zeros((2, 0, COMBOS))
        return pd.DataFrame(
            {
                **hand_columns(live.repeat(len(actions))),
                "action": np.tile(actions.action, len(live)),
                "line": np.tile(actions.line, len(live)),
                "frequency": figures[0][:, live].T.ravel(),
                "ev": figures[1][:, live].T.ravel(),
            }
        )

    @cached_property
    def categories(self) -> pd.DataFrame:
        here, actor = self.here, self.here.node.player
        found, live, weight = kinds(here.board), self._live(actor), here.range_of(actor).weights
        rows = [
            (
                *(kind, name, action.action, action.line, weight[among].sum()),
                *(
                    _mean(figures[k], here.probability[actor], among)
                    for figures in (here.frequencies, here.action_evs)
                ),
            )
            for kind, name, members in found.groups()
            if len(among := live[members[live]])
            for k, action in enumerate(self._action_rows)
        ]
        columns = ["kind", "name", "action", "line", "combos", "frequency", "ev"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def cards(self) -> pd.DataFrame:
        columns = "player card probability equity ev nut_share polarizability bet_frequency".split()  # noqa: SIM905
        if self.here.node.kind is not NodeKind.CHANCE or not self.is_reached:
            return pd.DataFrame(columns=columns)
        by_card = [
            profile_of(self._showdowns, p, defaults.BINS).by_card() for p in self.here.players
        ]
        cards = np.flatnonzero(by_card[0]["probability"]).tolist()
        after = _next_street(self.here, cards)
        return table_of(
            {
                "player": seat,
                "card": CARD_NAMES[cards],
                **{name: figures[cards] for name, figures in by_card[p].items()},
                "ev": after[:, p, EV],
                "nut_share": nut_share_by_card(self._showdowns, p)[cards],
                "bet_frequency": after[:, p, BETS],
            }
            for p, seat in enumerate(self.seats)
        )[columns]

    @cached_property
    def card_kinds(self) -> pd.DataFrame:
        """Each figure is the mean over a kind's cards, by their chances."""
        cards, figures = self.cards, list(self.cards.columns[3:])
        kind_of = {name: kind_of_card(self.here.board, _CARDS[name]) for name in set(cards.card)}
        rows = [
            (
                *(seat, kind, " ".join(some.card.iloc[::-1]), some.probability.sum()),
                *(_known_mean(some[name], some.probability) for name in figures),
            )
            for seat in self.seats
            for kind in CARD_KINDS
            if len(some := cards[(cards.player == seat) & (cards.card.map(kind_of) == kind)])
        ]
        return pd.DataFrame(rows, columns=["player", "kind", "cards", "probability", *figures])

    @cached_property
    def ranges(self) -> pd.DataFrame:
        """Each player's range here, and the one that takes each action, in PioSOLVER's text."""
        here = self.here
        wanted = [(player, here) for player in here.players]
        wanted += [(here.node.player, after) for after in here.options]
        rows = [
            (
                self.seats[player],
                str(where.node.line),
                held.combos,
                with_colons(by_class(held.weights)) or "AA:0",
            )
            for player, where in wanted
            for held in [rounded(where.range_of(player))]
        ]
        return pd.DataFrame(rows, columns=["player", "line", "combos", "text"])

    @cached_property
    def _action_rows(self) -> list[Any]:
        return list(self.actions.itertuples())

    @cached_property
    def _showdowns(self) -> Showdowns:
        here = self.here
        weights = here.arrived / here.arrived.max(axis=1, keepdims=True)
        return showdowns(weights, here.board, (), here.node.kind is NodeKind.CHANCE, here.folded)

    def _equity(self, player: int) -> Floats:
        equity = np.zeros(COMBOS)
        if self.is_reached:
            equity[self._showdowns.combos] = self._showdowns.equity(player)
        return equity

    def _live(self, player: int) -> Ints:
        return np.flatnonzero(self.here.probability[player])[::-1]

    def realization(self, player: int, equity: Floats, ev: Floats) -> Floats:
        """Return an EV as a share of what the equity would be worth with no more bets."""
        losing, winning = self.here.whole.spot.losing_and_winning(self.here.node, player)
        return ratio(ev - losing, equity * (winning - losing))

    def _hands(self, player: int) -> Columns:
        here, live = self.here, self._live(player)
        equity, ev = self._equity(player)[live], here.ev(player)[live]
        return {
            "player": self.seats[player],
            **hand_columns(live),
            **kinds(here.board).columns(live),
            "weight": here.range_of(player).weights[live],
            "probability": here.probability[player, live],
            "equity": equity,
            "ev": ev,
            "realization": self.realization(player, equity, ev),
        }


def _next_street(end: SolvedNode, cards: list[int]) -> Floats:
    """Return [cards, players, EV BETS]. A fast solution has its stand-in's, and solves no turn."""
    solved, tree = end.solved, end.solved.spot.tree
    if solved.turn_figures is None:
        starts = map(end.dealt, cards)
        return np.array(
            [[(s.range_ev(p), bet_frequency(s, p)) for p in end.players] for s in starts]
        )
    by_deal = solved.turn_figures[tree.ends_of(0).index(end.node)]
    found = by_deal[[solved.deal_of(card)[0] for card in cards]].astype(float)
    acting = end.node.state.next_street().waiting
    for player in end.players:
        found[:, player, EV] = solved.spot.ev_at(end.node, player, found[:, player, EV])
        if player in end.folded and not tree.betting.prizes:
            found[:, player, EV] = 0
        if player not in acting:
            found[:, player, BETS] = np.nan
    return found


def bet_frequency(start: SolvedNode, player: int) -> float:
    """How often a player bets, when all before them on the street have checked.

    If the solution never checks there, it is what the player would do. If a lock never does, NaN.
    """
    here, spot, is_locked = start, start.solved.spot, False
    while here.options and here.node.player != player:
        is_locked |= spot.has_any_lock(here.node)
        here = here.options[0]
    chance = (here if here.probability.any() or is_locked else start).probability[player]
    if not here.options or not chance.any():
        return np.nan
    return min(float(chance @ here.frequencies[1:].sum(axis=0)), 1.0)


def rounded(held: Range) -> Range:
    return Range(held.weights.round(RANGE_DIGITS))


def _known_mean(figures: pd.Series, weights: pd.Series) -> float:
    known = figures.notna().to_numpy()
    return _mean(figures.to_numpy(), weights.to_numpy(), np.flatnonzero(known))


def _mean(figures: Floats, probability: Floats, among: Ints) -> float:
    return float(np.average(figures[among], weights=probability[among])) if len(among) else np.nan


def class_frequencies(here: SolvedNode, frequencies: Floats | None = None) -> Floats:
    """Return [actions, 169] at a decision, of the solution or of another strategy."""
    chance = here.probability[here.node.player]
    chance = chance * (chance > 1e-6 * chance.max())
    rows = here.frequencies if frequencies is None else frequencies
    return np.array([group_means(CLASS_OF, row, chance, CLASSES) for row in rows])
