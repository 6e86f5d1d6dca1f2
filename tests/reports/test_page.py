"""The HTML reports, in a real browser at the width of a phone."""

import re
from pathlib import Path

import numpy as np
import pytest

import polarize

HOSTILE = "<img src=x onerror=alert(1)>$\\frac$</script>"
TURN = "9s7s4hJd"


@pytest.fixture
def report(new_page, cli):
    page = new_page(390, has_touch=True)

    def visit(*arguments):
        cli(*arguments, "--out", "out")
        page.goto(Path("out/report.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        said = page.inner_text("main")
        assert re.findall(r"\s--[a-z]+|\b[a-z]+_[a-z]+\b|NaN|undefined|null", said) == []
        return page

    return visit


def rows_of(table):
    return [row.split("\t") for row in table.locator("tbody tr").all_inner_texts()]


def test_the_board_page_opens_on_its_verdict_and_follows_a_card(report):
    page, result = report("board", TURN), polarize.analyze_board(TURN)
    cards = result.cards.query("player == 'hero'").set_index("card")
    assert page.inner_text(".story").startswith(
        f"The {cards.polarizability.idxmax()} polarizes Hero"
    )
    assert "The index of polarizability" in page.inner_text(".terms")
    before = page.inner_html(".graph")
    page.tap(".card-pad [name='8h']")
    said = f"to {cards.equity['8h']:.1%}, with index {cards.polarizability['8h']:.3f}"
    assert said in page.inner_text(".story")
    assert page.inner_html(".graph") != before

    page.focus(".card-pad [name='Ts']")
    page.keyboard.press("ArrowRight")  # which steps over the 9s on the board
    page.keyboard.press("Enter")
    assert page.inner_text(".story").startswith("On the 8s")


def test_a_class_stays_pinned_with_its_combos_in_view(report):
    page = report("board", TURN, "--villain", "bb-call-vs-co")
    hands = polarize.analyze_board(TURN, villain="bb-call-vs-co").hands
    hands = hands.query("player == 'villain' and hand_class == 'KQo'")
    villain = page.locator(".grid-with-combos").nth(1)
    villain.locator("[name=KQo]").tap()
    villain.locator("[name=K3o]").hover()
    expected = [
        [f"{h.weight:.0%}", f"{h.equity:.1%}", f"{h.volatility:.3f}"] for h in hands.itertuples()
    ]
    assert [row[1:4] for row in rows_of(villain)] == expected
    assert len(expected) == 12
    assert villain.locator("tbody tr").first.bounding_box()["y"] < 800


def test_a_narrow_ranges_warning_is_in_the_verdict(report):
    page = report("board", TURN, "--hero", "AA")
    assert "too narrow" in page.inner_text(".verdict")


def test_a_river_page_has_grids_but_no_next_card(report):
    page = report("board", "9s7s4hJd8h")
    assert (page.is_visible(".card-pad"), page.is_visible(".range-grid")) == (False, True)


def test_the_ev_page_walks_the_nodes(report):
    ranges = "99+,T8s,65s", "AQs+,JJ-77"
    page = report("ev", TURN, "--oop", ranges[0], "--ip", ranges[1])
    bets = polarize.decompose_ev(TURN, *ranges).strategy.query("line == 'xb'").set_index("hand")
    page.click(".actions >> text=check")
    page.click(".range-grid [name=AKs]")
    shown = [row[4] for row in rows_of(page.locator(".combos"))]
    assert shown == [f"{bets.frequency[f'A{s}K{s}']:.0%}" for s in "shdc"]
    page.click(".range-grid [name='72o']")
    assert "not in this range" in page.inner_text(".combos")
    page.click(".line-so-far button")
    assert page.inner_text(".verdict").startswith("OOP is to act")


def test_a_solutions_tables_follow_the_walk_and_a_reload_keeps_it(report):
    ranges = "99+,T8s,65s", "AQs+,JJ-77"
    page = report("solve", TURN, "--oop", ranges[0], "--ip", ranges[1])
    page.click(".actions >> text=check")
    page.reload()
    page.click("text=A table of all IP's hands here")
    page.fill("#hands input", "sets")
    bets = polarize.solve(TURN, *ranges, line="x").strategy.query("action == 'bet'")
    sets = bets[bets.hand_class.isin(["JJ", "99", "77"])].frequency
    assert [row[4] for row in rows_of(page.locator("#hands"))] == [f"{f:.0%}" for f in sets]
    page.go_back()
    page.wait_for_selector("text=A table of all OOP's hands here")


def test_a_figure_that_looks_like_its_class_is_still_shown(report):
    page = report("range", "show", "33:0.33,44")
    assert page.locator("[name='33'] span, [name='44'] span").all_inner_texts()[:2] == ["", "33"]


def test_the_toy_page_defines_its_own_terms_and_its_plots_fit_a_phone(report):
    page = report("toy", "akq")
    terms = page.locator("dfn").all_inner_texts()
    assert ("Polarization EV" in terms, "Polarization" in terms) == (True, False)
    plot = page.locator(".picture img").first
    assert plot.bounding_box()["width"] <= 390
    plot.tap()
    assert plot.bounding_box()["width"] > 600


def test_the_homework_page_gives_its_reasons_in_view_and_in_one_unit(report):
    page = report("homework", "check", "data/homework/article-answer.toml")
    reason = page.locator("dd:has-text('It costs')").first
    assert reason.bounding_box()["x"] + reason.bounding_box()["width"] <= 390
    assert re.search(r"Should .+, not .+: .+\. It costs [\d.]+ BB/100", reason.inner_text())
    page = report("homework", "check", "data/homework")
    costs = [h for h in page.locator("th").all_text_contents() if re.search("EV|cost,", h)]
    assert {"BB/100" in header for header in costs} == {True}


def test_the_preflop_page_keeps_the_villains_ranges_apart_and_names_their_owner(report):
    page = report("preflop", "sb")
    own, other = (
        page.locator(f".part:has(h2:has-text('{t}')) dt") for t in ("Your best", "against")
    )
    assert "4-bet" in own.all_text_contents()
    assert {"Villain's call", "Villain's 3-bet"} <= set(other.all_text_contents())


def test_the_equity_page_gives_any_pair_of_classes(report):
    page = report("equity", "22+,AK", "TT+,76s")
    page.click("[aria-label='Player 1'] [name='55']")
    page.click("[aria-label='Player 2'] [name='76s']")
    equity = polarize.range_equity(["55", "76s"]).players.equity[0]
    assert page.inner_text(".verdict").startswith(f"55 has {equity:.1%} against 76s")


def test_the_atlas_finds_sorts_and_keeps_its_filter(report):
    Path("boards.txt").write_text("AsKsQs\n9h7h4c\n9h7c4h\n8s8d2c\nKh7d2s")
    page = report("atlas", "--boards", "boards.txt")

    def found(query):
        page.fill("#boards input", query)
        return [re.sub(r"\s", "", row[0]) for row in rows_of(page.locator("#boards"))]

    assert found("AhKhQh") == found("qka") == ["A♠K♠Q♠"]
    assert found("9s 7s 4h") == found("4c 9♥ 7♥") == ["9♥7♥4♣"]
    assert found("paired") == ["8♠8♦2♣"]
    assert found("Monotone boards") == found("ace high") == found("A-high") == ["A♠K♠Q♠"]
    assert found("nine high two tone") == ["9♥7♥4♣", "9♥7♣4♥"]
    assert len(found("")) == 5
    page.select_option("#boards select >> nth=0", "rainbow")
    page.goto("data:text/html,elsewhere")
    page.go_back()
    assert page.input_value("#boards select >> nth=0") == "rainbow"
    page.click("#boards th >> text=Villain's equity")
    boards = polarize.board_atlas(boards="boards.txt").boards.query("suits == 'rainbow'")
    expected = [f"{equity:.1%}" for equity in sorted(boards.villain_equity, reverse=True)]
    assert [row[2] for row in rows_of(page.locator("#boards"))] == expected
    page.eval_on_selector("#boards .scroll", "table => { table.scrollLeft = 2000 }")
    assert 0 < page.locator("#boards td").first.bounding_box()["x"] < 40


def test_a_range_is_copied_without_its_size(report):
    page = report("preflop", "sb")
    page.click("dt:text-is('4-bet') + dd button")
    assert page.evaluate("navigator.clipboard.readText()") == "KK+"


def test_a_review_steps_through_the_hand(report):
    page = report("review", "data/hands", "--hand-id", "1001", "--oop", "AQs,KK", "--ip", "88,JTs")
    for street in ("raises", "has"):
        page.get_by_label("Your next decision").click()
        assert street in page.inner_text(".replay-said") + page.inner_text(".replay-mark")
    assert "equity" in page.inner_text(".replay-mark")


def test_the_theme_outlasts_a_reload_and_reaches_the_plots(report):
    page = report("toy", "akq")
    colour = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(colour)
    page.click("#theme")
    page.reload()
    assert page.evaluate(colour) != light
    assert "invert" in page.eval_on_selector("img", "image => getComputedStyle(image).filter")


def test_figures_are_rounded_as_in_the_terminal(report):
    page = report("toy", "limit", "--pot", "1")
    values = [
        *(np.arange(-40, 200) / 16).tolist(),
        *np.random.default_rng(0).normal(size=200).tolist(),
    ]
    written = "async (all) => { const { fixed } = await import('parts/format.js'); "
    written += "return all.flatMap((x) => [0, 1, 3].map((digits) => fixed(x, digits))) }"
    assert page.evaluate(written, values) == [f"{x:z.{n}f}" for x in values for n in (0, 1, 3)]


def test_a_page_says_its_answer_where_no_script_runs(new_page, cli):
    cli("preflop", "sb", "--out", "out")
    page = new_page(java_script_enabled=False)
    page.goto(Path("out/report.html").resolve().as_uri())
    assert "Best play wins 0.887" in page.inner_text("main")


def test_names_stay_text(report):
    Path("r.ini").write_text(f"[{HOSTILE.replace('=', ' ')}]\na = 22+")
    assert HOSTILE.replace("=", " ") in report("equity", "r.ini", "AA").inner_text("dl")
    text = Path("data/homework/article-answer.toml").read_text()
    Path("a.toml").write_text(text.replace('"The article\'s answer"', f"'{HOSTILE}'"))
    page = report("homework", "check", "a.toml")
    assert HOSTILE in page.inner_text("h1")


def test_a_notebook_shows_the_report_and_the_plots():
    result = polarize.toy.akqj()
    assert "9/80" in result._repr_html_()
    assert polarize.plots.ev_waterfall(result)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", polarize.plots.__all__)
def test_a_plot_names_the_kind_of_result_that_it_takes(name):
    with pytest.raises(polarize.InputError, match=f"{name} plots a result of"):
        getattr(polarize.plots, name)(polarize.toy.limit(1))
