"""The numbers in the three articles, and the right ones where an article is wrong."""

import numpy as np
import pytest
from pytest import approx

from polarize import Range, analyze_board, classic_equations, range_equity, solve_small_blind, toy
from polarize.preflop.villains import PRESET_VILLAINS
from polarize.theory.toy_games import beta_moves


def parts(result, player):
    row = result.decomposition.set_index("player").loc[player]
    return [row.total_ev, row.equity_ev, row.polarization_ev, row.position_ev]


def plays(result, node, action):
    rows = result.strategy.query("node == @node and action == @action")
    return dict(zip(rows.hand, rows.frequency, strict=True))


def equity(hero, villain):
    return range_equity([hero, villain]).players.equity[0]


class TestTheOriginsOfEv:
    def test_half_street_akq_with_63_percent_nuts(self):
        result = toy.akq(0.63, street="half")
        # The article calls all of 0.315 polarization; its own definition halves that.
        assert parts(result, "ip") == approx([0.945, 0.63, 0.1575, 0.1575])
        assert 0.63 / (0.37 * plays(result, "x", "bet")["Q"]) == approx(2)

    def test_even_akq(self):
        assert parts(toy.akq(street="half"), "ip")[0] == approx(3 / 4)
        assert parts(toy.akq(street="half", bet=1e5), "ip")[0] == approx(1, abs=1e-5)
        assert parts(toy.akq(), "oop") == approx([1 / 4, 1 / 2, -1 / 4, 0])
        assert plays(toy.akq(), "root", "check") == approx({"K": 1})
        assert plays(toy.akq(), "x", "bet") == approx({"A": 1, "Q": 1 / 2})

    def test_equal_ranges_still_pay_the_right_to_bet(self):
        hands = dict.fromkeys("AKQ", 1)
        result = toy.custom({"order": list("AKQ"), "oop": hands, "ip": hands}, street="half")
        total, *rest = parts(result, "ip")
        assert total > 0.51
        assert rest == approx([1 / 2, 0, total - 1 / 2])

    def test_full_street_zero_one(self):
        assert parts(toy.zero_one(), "ip") == approx([13 / 24, 1 / 2, 0, 1 / 24])

    def test_akqj(self):
        assert parts(toy.akqj(), "oop") == approx([1 / 8, 1 / 4, -9 / 80, -1 / 80])
        assert parts(toy.akqj(), "ip") == approx([7 / 8, 3 / 4, 9 / 80, 1 / 80])

    def test_akqj_swapped(self):
        result = toy.custom(
            {"order": list("AKQJ"), "oop": {"A": 1, "Q": 1}, "ip": {"K": 1, "J": 1}}
        )
        assert parts(result, "oop")[0] == approx(17 / 20)
        assert plays(result, "root", "bet") == approx({"A": 4 / 5, "Q": 2 / 5})
        assert plays(result, "b", "call") == approx({"K": 3 / 5, "J": 0})
        assert plays(result, "x", "bet") == approx({"K": 2 / 5, "J": 1 / 5})
        assert plays(result, "xb", "call") == approx({"A": 1, "Q": 1 / 3})

    def test_a_hand_moves_with_the_stated_mean_and_variance(self):
        middles = (np.arange(400)[::-1] + 0.5) / 400
        move, h = beta_moves(0.1, 400)[100], middles[100]
        assert [move @ middles, move @ (middles - h) ** 2] == approx(
            [h, 0.1 * h * (1 - h)], abs=1e-5
        )

    def test_the_static_beta_game_is_worth_23_39_and_not_215_363(self):
        assert parts(toy.beta(0, 156), "ip")[0] == approx(23 / 39, abs=2e-5)
        assert abs(23 / 39 - 215 / 363) > 2e-3
        assert parts(toy.beta(1e-4), "ip")[0] == approx(0.5894, abs=1e-3)  # its solver's accuracy

    def test_ev_rises_with_polarizability(self):
        result = toy.beta([0, 0.01, 0.1, 0.5, 0.9])
        assert (np.diff(result.decomposition.query("player == 'ip'").total_ev) > 0).all()
        assert result.summary["exploitability"] < 1e-7

    def test_the_shape_of_the_index_on_its_board(self):
        result = analyze_board("9s7s4hJd")
        bins = result.bins.query("player == 'hero'").set_index("bin")
        cards = result.cards.query("player == 'hero'").set_index("card").polarizability
        assert bins.polarizability.loc[1:4].mean() == approx(0.2, abs=0.05)
        assert bins.polarizability.loc[7:9].mean() == approx(0.02, abs=0.01)
        assert bins["floor"].mean() == approx(0.005, abs=0.002)
        assert cards["8h"] > 4 * cards[["2c", "Jh", "9h"]].max()


class TestConceptOfTheWeek:
    EXAMPLE = (0.3, 0.042, 0.026, 0.415, 0.026, 0.026)

    @pytest.mark.parametrize(
        ("name", "shares", "e"),
        [("example", [0.300, 0.042, 0.026], 0.415), ("homework", [0.462, 0.094, 0.047], 0.440)],
    )
    def test_the_villains(self, name, shares, e):
        assert [Range.parse(text).share for text in PRESET_VILLAINS[name].values()] == approx(
            shares, abs=5e-4
        )
        assert equity("random", PRESET_VILLAINS[name]["call"]) == approx(e, abs=5e-4)

    def test_equities_against_the_shoves(self):
        assert Range.parse("22+,AK").share == approx(0.071, abs=5e-4)
        assert equity("22+,AK", "QQ+,AK") == approx(0.395, abs=5e-4)
        assert equity("QQ", "QQ+,AK") == approx(0.402, abs=5e-4)
        assert [equity(pair, "QQ+,AK") for pair in ("JJ", "22")] == approx([0.35, 0.35], abs=0.015)
        assert equity("QQ+,AK", "QQ+,AK") == approx(0.5)
        assert equity("55+,AK,AQs", "TT+,AQ+") == approx(0.464, abs=5e-4)
        assert equity("AKo", "QQ+,AK") == approx(0.388, abs=5e-4)

    def test_equation_3(self):
        summary = classic_equations(*self.EXAMPLE, 0.5).summary
        assert [summary["fold_share"], summary["fold_share_needed"]] == approx(
            [0.381, 0.711], abs=5e-4
        )

    def test_equation_2_breaks_even_at_0_443_and_not_0_393(self):
        exact = (0.3, 56 / 1326, 34 / 1326, 0.415, 0, 0)
        assert classic_equations(*exact, 0.393).summary["eq2_printed"] == approx(0, abs=0.06)
        assert classic_equations(*exact, 0.443).summary["eq2_corrected"] == approx(0, abs=0.06)

    def test_equation_1_as_printed_pays_a_hero_who_never_fourbets(self):
        summary = classic_equations(0.3, 0.042, 0.026, 0, 0, 0, 0).summary
        assert summary["eq1_corrected"] == approx(0.132)  # the article's 1.8e + 0.132, at e = 0
        assert summary["eq1_printed"] == approx(0.132 + 10 * (0.042 - 0.026))

    def test_the_homework_opens_from_26_1_percent(self):
        summary = classic_equations(0.462, 0.094, 0.047, 0.261, 0, 0, 0).summary
        assert [summary["eq1_corrected"], summary["fold_share"]] == approx([0, 0.5], abs=1e-3)

    def test_the_ranges(self):
        example, homework = (solve_small_blind(name).summary for name in PRESET_VILLAINS)
        assert example["classic_open"] == homework["classic_open"] == "random"
        assert Range.parse(homework["classic_fourbet"]) == Range.parse("55+,AK,AQs")
        # The article has QQ+,AK.
        assert (example["classic_fourbet"], example["fourbet"]) == ("QQ+,AKs", "KK+")


class TestGameTheoryAndPoker:
    @pytest.mark.parametrize(
        ("pot", "bluffs"), [(1, "432"), (1.1, "432"), (2, "65432"), (5 / 3, "65432"), (0.7, "")]
    )
    def test_thirteen_cards(self, pot, bluffs):
        cards = toy.cards(5, pot).cards
        assert "".join(cards.card[cards.action == "value"]) == "AKQ"
        assert "".join(cards.card[cards.action == "bluff"]) == bluffs

    def test_the_table_in_which_an_8_needs_a_pot_of_5(self):
        assert toy.cards(5, 1).cards.min_pot[6:].round(2).tolist() == [
            5,
            2.5,
            1.67,
            1.25,
            1,
            0.83,
            0.71,
        ]

    def test_the_first_four_questions(self):
        assert toy.limit(1, 0.4).summary["exploit_value"] == approx(0.2)
        assert toy.limit(0.5).summary["no_bluff_call"] == approx(1 / 3)
        third = toy.limit(1, 0.3).summary
        assert [third[k] for k in ("exploit_value", "exploit_bluff", "counter_call")] == approx(
            [0.15, 0.6, 49 / 60]
        )

    @pytest.mark.parametrize("pot", [0.5, 1, 4])
    def test_the_last_two_questions_against_the_linear_program(self, pot):
        closed, solved = toy.limit(pot).summary, toy.zero_one(180, street="half", bet=1 / pot)
        bets = np.array(list(plays(solved, "x", "bet").values()))
        assert closed["ev"] == approx(pot * (parts(solved, "ip")[0] - 0.5), abs=1e-4)
        assert closed["call"] == approx(
            np.mean(list(plays(solved, "xb", "call").values())), abs=0.012
        )
        assert [closed["value"], 1 - closed["bluff"]] == approx(
            [bets[:90].sum() / 180, bets[90:].sum() / 180], abs=0.012
        )
