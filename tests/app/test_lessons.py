"""Reasons, rules, counters and drills, in a real browser."""

from playwright.sync_api import expect
from screens import RIVER, alarm, solve, walk

import polarize

GAME = "board=Kd8c5h2s2d&oop=JJ&ip=AA,44&pot=10&tree=pot&accuracy=0.0002"


def test_a_node_tells_why_a_rule_and_a_counter(visit):
    solve(page := visit(f"solve?{GAME}"))
    walk(page, "check")
    page.click(".explorer .range-grid [name='AA']")
    expect(page.locator(".why")).to_contain_text("Bet 100% for value")
    page.click(".explorer >> text=Simplify")
    expect(page.locator(".lesson").first).to_contain_text("costs 2.50 bb")
    page.click(".side-by-side [name='AA']")
    expect(page.locator(".lesson").first).to_contain_text("Solution: bet 100%")
    page.fill("[name=leans]", "oop river fold 170%")
    page.click("button:text('Counter this villain')")
    expect(alarm(page, ".lesson")).to_contain_text("past 100%")
    page.fill("[name=leans]", "oop river fold +20")
    page.click("button:text('Counter this villain')")
    expect(page.locator(".lesson").last).to_contain_text("gains 1.00 bb")
    page.fill("[name=leans]", "oop river fold +10")
    expect(page.locator(".lesson .outdated:visible")).to_be_visible()


def test_a_drill_by_mouse_and_keys_keeps_its_score(visit, own_data):
    solve(page := visit(f"solve?{GAME}"))
    walk(page, "check")
    page.click("text=Drill from here")
    table = page.locator(".drill-table")
    expect(table).to_contain_text("OOP checks")
    for count, key in enumerate("x1x1x1x1", 1):
        has_aces = "A" in table.locator(".slot").first.inner_text()
        table.get_by_role("button", name="check").click() if count == 1 else page.keyboard.press(
            key
        )
        expect(table.locator(".verdict")).to_contain_text("loses 5.00" if has_aces else "Right")
        expect(table).to_contain_text(f"of {count} right")
        page.keyboard.press("Enter")
        expect(table.locator(".verdict")).to_have_count(0)
    cards = table.locator(".drill-cards").inner_text()
    page.reload()
    expect(table).to_contain_text("of 8 right")
    assert table.locator(".drill-cards").inner_text() == cards
    assert "river, bet or check" in (own_data / "drills.toml").read_text()


def test_a_drill_on_a_flop_is_dealt_from_a_fast_solve_and_says_so(visit):
    page = visit("drill?game=flop&spot=btn-vs-bb-4bet&board=Qs9s4h&seed=1")
    page.click("text=Deal >> nth=0")
    expect(page.locator(".drill-table .actions button").first).to_be_visible()
    expect(page.locator(".fast")).to_contain_text("The flop is solved fast")


def test_a_drill_before_the_flop_on_a_phone_leaves_a_damaged_score_alone(visit, own_data):
    (own_data / "drills.toml").write_text("mine =")
    page = visit("drill?players=2&stack=8&seed=5", width=375, has_touch=True)
    page.tap("text=Deal >> nth=0")
    page.locator(".drill-table .actions button").last.tap()
    expect(page.locator(".drill-table button.main")).to_be_in_viewport()
    expect(page.locator(".warning:visible")).to_contain_text("not being kept")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert (own_data / "drills.toml").read_text() == "mine ="


def test_a_rules_page_draws_both_grids(new_page, folder):
    polarize.simplify(RIVER, "99+,65s", "AQs+,T8s,88").save("out")
    (page := new_page()).goto((folder / "out/report.html").as_uri())
    expect(page.locator(".side-by-side .range-grid")).to_have_count(2)


def test_a_counter_starts_with_the_street_that_is_shown(visit):
    solve(page := visit("solve?board=Kd8c5h2s&oop=JJ&ip=AA,44&pot=10&tree=pot"))
    walk(page, "check", "check", "2d")
    page.fill("[name=leans]", "oop river fold 100%")
    page.click("button:text('Counter this villain')")
    expect(page.locator(".lesson").last).to_contain_text("A counter on the river")
    expect(page.locator(".lesson .command")).to_contain_text("--after xx")
