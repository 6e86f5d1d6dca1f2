"""What a writer may ask of every plot, and of `Result.save`."""

import json
from functools import cache
from pathlib import Path

import matplotlib
import pytest
from matplotlib.figure import Figure

import polarize
from polarize import InputError, plots

TURN = "9s7s4hJd"
RANGES = ("AA,KQs,T8s", "99,AQs")
MAKERS = {
    "board": lambda: polarize.analyze_board(TURN, *RANGES),
    "equity": lambda: polarize.range_equity(RANGES, TURN),
    "atlas": lambda: polarize.board_atlas(*RANGES, boards=[TURN, "Kh7d2s2c"], solve=True),
    "ev": lambda: polarize.decompose_ev(TURN, *RANGES),
    "solve": lambda: polarize.solve(TURN, *RANGES),
    "rule": lambda: polarize.simplify(f"{TURN}2c", *RANGES, player="oop"),
    "end": lambda: made("solve").at("xbc"),
    "exploit": lambda: polarize.exploit_river(f"{TURN}2c", *RANGES, pot=9, bet=1, calls="99"),
    "hands": lambda: polarize.read_hands(Path(__file__).parents[2] / "data/hands"),
    "sb": polarize.solve_small_blind,
    "push": lambda: polarize.solve_small_blind("equilibrium", open_to="allin", stack=10),
    "table": lambda: polarize.solve_table(players=2, stack=15),
    "beta": lambda: polarize.toy.beta(0.1, 6),
}
# For each plot: its result, a player, and whether it then has one panel.
PLOTS = {
    "atlas_index_against_ev": ("atlas", "villain", True),
    "atlas_parts": ("atlas", "villain", True),
    "atlas_scatter": ("atlas", "villain", True),
    "atlas_textures": ("atlas", "villain", False),
    "beta_densities": ("beta", "ip", False),
    "betting_gain": ("exploit", "hero", True),
    "class_equity": ("equity", 2, True),
    "class_matrix": ("equity", 2, True),
    "equity_after_card": ("board", "villain", True),
    "equity_by_card": ("board", "villain", True),
    "equity_curves": ("board", "villain", True),
    "equity_distributions": ("board", "villain", True),
    "equity_grid": ("board", "villain", True),
    "ev_against_equity": ("ev", "ip", True),
    "ev_by_a": ("beta", "ip", True),
    "ev_by_fourbet_size": ("sb", "hero", True),
    "ev_waterfall": ("ev", "IP", True),
    "flop_worth": ("table", "sb", True),
    "index_by_card": ("board", "villain", True),
    "next_cards": ("end", "oop", False),
    "nut_share_by_card": ("board", "villain", True),
    "open_ev": ("sb", "hero", True),
    "push_or_fold_chart": ("push", "villain", True),
    "rule_grid": ("rule", "oop", False),
    "strategy_grid": ("solve", "oop", True),
    "table_charts": ("table", "sb", True),
    "toy_strategy": ("beta", "ip", False),
    "winnings_graph": ("hands", "hero", True),
}
pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals")


@cache
def made(kind):
    return MAKERS[kind]()


@pytest.mark.parametrize("name", plots.__all__)
def test_ax_player_and_title(name):
    kind, player, has_one_panel = PLOTS[name]
    plot, result, title = getattr(plots, name), made(kind), "$5 or $^"
    left, right = (figure := Figure()).subplots(1, 2)
    if has_one_panel:
        assert plot(result, ax=right, player=player, title=title) is figure
        assert (left.has_data(), right.has_data()) == (False, True)
        assert right.get_title().replace("\\", "") == title
    else:
        with pytest.raises(InputError, match="panels"):
            plot(result, ax=right, player=player)
        figure = plot(result, player=player, title=title)
        assert figure.get_suptitle().replace("\\", "") == title
    figure.draw_without_rendering()  # which would fail on the title as mathematics
    with pytest.raises(InputError, match='"nobody" is not a player'):
        plot(result, player="nobody")


def test_a_plot_names_its_spot_and_its_few_points():
    figure = plots.ev_against_equity(made("ev"), player="oop")
    assert [word for word in (TURN, *RANGES) if word not in figure.get_suptitle()] == []
    assert {text.get_text() for text in figure.axes[0].texts} == {"AA", "KQs", "T8s"}


def test_the_cards_show_the_gain_in_equity_of_the_player_asked_for():
    (gains,) = plots.equity_by_card(made("board"), player="villain").axes[0].images
    after, now = (polarize.range_equity(RANGES, b).players.equity[1] for b in (f"{TURN}Ks", TURN))
    assert gains.get_array()[0, 1] == pytest.approx(100 * (after - now))


def test_show_hands_the_figure_to_pyplot(monkeypatch):
    matplotlib.use("agg")
    from matplotlib import pyplot

    shown = []
    monkeypatch.setattr(pyplot, "show", lambda: shown.append(pyplot.gcf()))
    figure = plots.equity_curves(made("equity"))
    assert pyplot.get_fignums() == []
    figure.show()
    pyplot.close("all")
    assert shown == [figure]


def test_save_writes_what_out_does(cli):
    made("exploit").save("saved")
    words = f"exploit {TURN}2c --hero {RANGES[0]} --villain {RANGES[1]} --pot 9 --bet 1 --calls 99"
    cli(*words.split(), "--out", "out")
    saved, out = ({f.name: f.read_bytes() for f in Path(n).iterdir()} for n in ("saved", "out"))
    assert (saved, "report.html" in saved) == (out, True)


def test_a_solution_saves_its_report_in_a_folder(folder):
    made("solve").save("node/")
    assert json.loads(Path("node/summary.json").read_text()) == made("solve").summary
