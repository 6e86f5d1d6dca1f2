"""From kept hands to a leak, its hands, a review and a drill, in a real browser."""

import threading
from pathlib import Path

from played import written
from playwright.sync_api import expect

from polarize.app.server import Server

THREEBET = "B: raises $2 to $3; S: raises $4 to $7; X: folds; B: calls $4"
FOLDED = f"{THREEBET}; *** FLOP *** [Ks 7s 2h]; S: checks; B: bets $5; S: folds"


def test_hands_outlast_the_app_and_each_leak_leads_to_its_hands_its_range_and_a_drill(
    visit, new_page, folder
):
    hands = [written(FOLDED, 15, (25,) * 3, ("S", "X", "B"), n, {"S": "Ah Kd"}) for n in range(5)]
    steal = "B: folds; S: folds"
    hands += [written(steal, 1, (25,) * 3, ("S", "X", "B"), n, {"S": "Qh Qd"}) for n in range(5, 9)]
    Path("hands.txt").write_text("".join(hands))
    page = visit("hands?view=results")
    page.set_input_files("[aria-label='Choose files']", "hands.txt")
    expect(page.locator(".winnings path")).to_have_count(4)

    again = Server()
    (thread := threading.Thread(target=again.run)).start()
    try:
        (page := new_page()).goto(f"{again.address}#hands?tree=quick&view=leaks")
        expect(page.locator(".views")).to_contain_text("You have 9 hands")
        page.click("button:text('Find my leaks')")
        after, before = (
            page.locator(".leaks > li", has_text=t) for t in ("facing a bet", "first in")
        )
        for leak, spot, share in (
            (after, "The board", "td:text-is('100%')"),
            (before, "You, SB", "[aria-label='QQ: 100']"),
        ):
            leak.get_by_text("Your range beside").click()
            expect(leak.locator(share)).to_have_count(1)
            leak.get_by_text("Its hands").click()
            leak.get_by_role("button", name="Replay").first.click()
            expect(page.locator(".replay-said")).to_have_text("SB folds")
            expect(page.locator(".replay-mark")).to_contain_text("A mistake")
            page.click("text=Back to the leaks")
            leak.get_by_text("Drill this spot").click()
            expect(page.locator(".drill-table")).to_contain_text(spot)
            page.click("header >> text=Hands")
        page.select_option("[name=result]", "lost")
        expect(page.locator(".stale .leaks")).to_be_visible()
    finally:
        again.stop()
        thread.join()


def test_leaks_with_no_time_for_flops_take_no_tree(visit):
    page = visit("hands?batch=example&minutes=0&view=leaks&seat=bb")
    page.click("button:text('Find my leaks')")
    expect(page.locator("text=What was marked")).to_be_visible()
