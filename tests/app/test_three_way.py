"""Three players and prizes on the screens."""

import re
from pathlib import Path

from playwright.sync_api import expect
from screens import RIVER, shows_node, solve, walk

import polarize

RANGES = {"oop": "99+,T8s,65s", "mid": "AQs+,JJ-77", "ip": "TT-88,AJs,KQs"}
THREE = "oop=99%2B,T8s,65s&mid=AQs%2B,JJ-77&ip=TT-88,AJs,KQs"


def test_a_table_sends_three_seats_to_board_and_solve(visit):
    page = visit("table?game+players=3&game+stack=30&game+payouts=65,35")
    page.click(".inputs button.main")
    for action in ("open to", "call", "call"):
        with page.expect_response("**/api/table/node?*"):
            page.click(f".actions >> text={action}")
    page.click("text=Send this flop to Board")
    expect(page.locator(".equity-bar > div")).to_contain_text(["BTN", "SB", "BB"])
    page.go_back()
    page.click("text=Send this flop to Solve")
    screen = page.locator(".screen:visible")
    expect(screen.locator(".editor-tabs").first).to_contain_text("BB, in the middle")
    expect(screen.locator("[name=payouts]")).to_have_value("65,35")
    for card in ("Jd", "2c"):
        screen.locator(f".board-picker [name='{card}']").click()
    solve(page, ".screen:visible .inputs button.main")
    expect(screen.locator(".verdict").first).to_contain_text("SB is to act")
    expect(screen.locator(".explorer")).to_contain_text("EV, in prizes")


def test_three_are_walked_and_two_go_on_to_board(visit):
    page = visit(f"solve?board={RIVER}&{THREE}&stacks=30,9,20&pot=12&tree=pot")
    solve(page)
    solution = polarize.solve(RIVER, **RANGES, stacks="30,9,20", pot=12, tree="pot")
    walk(page, "check")
    shows_node(page, solution.at("x"))
    walk(page, "bet", "fold")
    page.click("text=Send the ranges to Board")
    expect(page.locator(".equity-bar > div")).to_contain_text(["OOP", "MID"])


def test_a_third_player_is_added_to_a_board_and_taken_out(visit):
    page = visit("board?hero=AA&villain=KK")
    page.click("text=Add a third player")
    third = polarize.analyze_board("9s7s4h", "AA", "KK", third="btn-call-vs-co").summary[
        "third_equity"
    ]
    expect(page.locator(".equity-bar .seat-2")).to_have_text(f"Third {third:.1%}")
    page.click("text=Take the third player out")
    expect(page.locator(".equity-bar > div")).to_have_count(2)


def test_a_third_caller_joins_a_preset_spot_in_their_own_seat_and_adds_to_the_pot(visit):
    page = visit("solve")
    page.select_option("[name=spot]", "co-vs-bb")
    page.click("text=Add a third player")
    expect(page.locator(".editor-tabs").first).to_contain_text(re.compile("BB.*CO.*BTN"))
    expect(page.locator("[name=pot]")).to_have_value("8")
    page.click("text=Take the third player out")
    expect(page.locator("[name=spot]")).to_have_value("co-vs-bb")


def test_a_page_walks_three_by_itself(new_page, folder):
    solution = polarize.solve(RIVER, **RANGES, tree="pot")
    solution.save("out/")
    (page := new_page()).goto(Path("out/report.html").resolve().as_uri())
    walk(page, "check", "check")
    shows_node(page, solution.at("xx"))
