"""The HTML report, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest

import polarize

HOSTILE = "<img src=x onerror=alert(1)>$\\frac$</script>"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("POLARIZE_NEEDS_BROWSER") else pytest.skip)("no Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=found)


@pytest.fixture
def report(browser, cli):
    """Open a command's report. Any console error, dialog or request fails the test."""
    page, trouble = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.on(
        "request",
        lambda r: r.url.startswith("data:") or r.is_navigation_request() or trouble.append(r.url),
    )

    def visit(*arguments):
        cli(*arguments, "--out", "out")
        page.goto(Path("out/report.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        return page

    yield visit
    page.close()
    assert trouble == []


def test_the_board_page_follows_the_card_and_the_player(report):
    page, result = report("board", "9s7s4hJd"), polarize.analyze_board("9s7s4hJd")
    before = page.inner_html("#graph"), page.inner_text("#by-bin")
    page.click("#cards [name='8h']")
    page.click("#players >> text=villain")
    card = result.cards.query("player == 'villain' and card == '8h'").iloc[0]
    assert f"to {card.equity:.1%}, with index {card.polarizability:.3f}" in page.inner_text(
        "#headline"
    )
    assert before[0] != page.inner_html("#graph")
    assert before[1] != page.inner_text("#by-bin")

    tens = result.runouts.query("player == 'hero' and card == '8h' and hand == 'QhTh'").equity.iloc[
        0
    ]
    page.hover("#hero-grid [name='QTs']")
    assert f"{tens:.1%}" in page.inner_text("#combos tr:has-text('QhTh')")
    assert page.inner_text("#hero-grid [name='QTs'] span") == f"{100 * tens:.0f}"

    page.focus("#cards [name='Ts']")
    page.keyboard.press("ArrowRight")  # which steps over the 9s on the board
    page.keyboard.press("Enter")
    assert page.inner_text("#headline").startswith("On 8s")

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_a_river_page_has_grids_but_no_next_card(report):
    page = report("board", "9s7s4hJd8h")
    assert (page.is_visible("#cards"), page.is_visible("#hero-grid")) == (False, True)


def test_the_atlas_sorts_and_filters(report):
    page = report("atlas", "--boards", "data/boards/textures.txt")
    boards = polarize.board_atlas(boards="data/boards/textures.txt").boards
    page.select_option("select[name=suits]", "rainbow")
    page.click("#boards th:has-text('hero equity') button")
    expected = boards[boards.suits == "rainbow"].sort_values("hero_equity").board[::-1].tolist()
    assert page.locator("#boards tbody td:first-child").all_inner_texts() == expected


def test_names_stay_text(report):
    Path("r.ini").write_text(f"[{HOSTILE.replace('=', ' ')}]\na = 22+")
    assert HOSTILE.replace("=", " ") in report("equity", "r.ini", "AA").inner_text("dl")
    text = Path("data/homework/article-answer.toml").read_text()
    Path("a.toml").write_text(text.replace('"The article\'s answer"', f"'{HOSTILE}'"))
    page = report("homework", "check", "a.toml")
    assert HOSTILE in page.inner_text("h1")
    assert HOSTILE in page.inner_text("#students")


def test_a_notebook_shows_the_report_and_the_plots():
    result = polarize.toy.akqj()
    assert "9/80" in result._repr_html_()
    assert polarize.plots.ev_waterfall(result)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", polarize.plots.__all__)
def test_a_plot_names_the_kind_of_result_that_it_takes(name):
    with pytest.raises(polarize.InputError, match=f"{name} plots a result of"):
        getattr(polarize.plots, name)(polarize.toy.limit(1))
