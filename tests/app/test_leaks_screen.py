"""From kept hands to a leak, its hands, a review and a drill, in a real browser."""

import threading
from pathlib import Path

from played import written
from playwright.sync_api import expect

from polarize.app.server import Server

THREEBET = "B: raises $2 to $3; S: raises $4 to $7; X: folds; B: calls $4"
FOLDED = f"{THREEBET}; *** FLOP *** [Ks 7s 2h]; S: checks; B: bets $5; S: folds"


def test_hands_outlast_the_app_and_lead_to_a_review_and_a_drill(visit, new_page, folder):
    hands = [written(FOLDED, 15, (25,) * 3, ("S", "X", "B"), n, {"S": "Ah Kd"}) for n in range(5)]
    steal = "B: folds; S: folds"
    hands += [written(steal, 1, (25,) * 3, ("S", "X", "B"), n, {"S": "Qh Qd"}) for n in range(5, 9)]
    Path("hands.txt").write_text("".join(hands))
    page = visit("hands")
    page.set_input_files("[aria-label='Choose files']", "hands.txt")
    expect(page.locator(".winnings path")).to_have_count(4)

    again = Server()
    (thread := threading.Thread(target=again.run)).start()
    try:
        (page := new_page()).goto(f"{again.address}#hands?tree=quick")
        expect(page.locator(".verdict")).to_contain_text("The store holds 9 hands")
        page.click("button:text('Find my leaks')")
        after, before = (
            page.locator(".leaks > li", has_text=t) for t in ("facing a bet", "first in")
        )
        after.get_by_text("Its hands").click()
        after.get_by_role("button", name="Review").first.click()
        expect(page.locator("text=/mistakes? lost/")).to_be_visible()
        for leak, said in ((after, "The board"), (before, "You, SB")):
            leak.get_by_text("Drill this spot").click()
            expect(page.locator(".drill-table")).to_contain_text(said)
            page.click("header >> text=Hands")
        page.fill("[name=site]", "Winamax")
        page.keyboard.press("Enter")
        expect(page.locator(".alarm:visible")).to_contain_text("No hand passes the filters")
    finally:
        again.stop()
        thread.join()


def test_leaks_with_no_time_for_flops_take_no_tree(visit):
    page = visit("hands?batch=example&minutes=0")
    page.click("button:text('Find my leaks')")
    expect(page.locator("text=What was marked")).to_be_visible()
