"""The Table screen, and the page of a table."""

from pathlib import Path

from playwright.sync_api import expect
from screens import alarm, saved

import polarize

THREE = "table?game+players=3&game+stack=30"


def shows(page, node):
    shares = [f"{share:.1%} of the time" for share in node.actions.share]
    expect(page.locator(".actions small")).to_have_text(shares)


def test_a_table_is_walked_saved_and_sent_on_to_a_flop(visit, folder):
    page, table = visit(THREE), polarize.solve_table(players=3, stack=30)
    page.click(".inputs button.main")
    shows(page, table)
    page.click(".actions >> text=open to")
    shows(page, table.at("btn raise"))
    page.click(".actions >> text=fold")
    shows(page, node := table.at("btn raise", "bb"))
    page.locator(".explorer [name='65s']").first.click()
    fold, call, *_ = node.strategy.set_index("hand_class").ev["65s"]
    expect(page.locator(".explorer .combos")).to_contain_text(f"{call - fold:+.2f}")
    assert polarize.solve_table(saved(page, "Save the table", "t.zip")).seats.equals(table.seats)
    page.click(".actions >> text=call")
    page.click("text=Send this flop to Solve")
    expect(page.locator(".screen:visible [name=pot]")).to_have_value("5")


def test_a_turn_is_locked_by_painting(visit):
    page = visit("table?game+players=2&game+stack=10&game+push_fold=yes")
    page.click(".inputs button.main")
    page.click("button:text('Lock this decision')")
    page.click(".range-editor >> text=Clear")
    expect(page.locator(".range-editor .size")).to_contain_text("0 combos, 0.0%")
    page.click(".range-editor [name=AKo]")
    page.click("text=Solve with these locks")
    shows(page, polarize.solve_table(players=2, stack=10, push_fold=True, lock="sb allin=AKo"))


def test_a_bad_stack_is_named(visit):
    page = visit("table?game+stacks=20,0,12")
    page.click(".inputs button.main")
    expect(alarm(page)).to_contain_text("A stack")


def test_the_page_has_every_seats_chart_and_walks_by_itself(new_page, cli):
    cli("preflop", "table", "--players", "3", "--stack", "30", "--out", "out")
    page = new_page()
    page.goto(Path("out/report.html").resolve().as_uri())
    expect(page.locator(".explorer .charts button.small")).to_have_text(["BTN", "SB"])
    page.click(".actions >> text=open to")
    shows(page, polarize.solve_table(players=3, stack=30, line="btn raise"))


def test_any_line_is_typed_or_clicked_and_a_pool_is_played_against(visit):
    page, table = visit(THREE), polarize.solve_table(players=3, stack=30)
    page.click(".inputs button.main")
    page.click("text=Or limp, as people do")
    shows(page, table.at("btn call"))
    for line in ("btn raise 1", "btn raise 5, sb call"):
        page.fill("[name=line]", line)
        page.press("[name=line]", "Enter")
        if line.endswith("1"):
            expect(alarm(page)).to_contain_text("is not legal")
    shows(page, table.at(line))
    page.fill("[name='game lean']", "btn call 30%; sb call 50%")
    page.click("text=Solve against this pool")
    leaned = polarize.solve_table(players=3, stack=30, lean=["btn call 30%", "sb call 50%"])
    shows(page, leaned.at(line))
