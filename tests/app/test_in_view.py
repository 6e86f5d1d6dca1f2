"""An action shows the effect that was asked for, and shows it in view."""

import re

import pytest
from played import written
from playwright.sync_api import expect
from screens import (
    NARROW,
    NARROW_RANGES,
    RIVER,
    TURN,
    alarm,
    dropped,
    shows_equity_of,
    shows_node,
    solve,
    walk,
)

import polarize


def test_hands_with_nothing_to_mark_say_why(visit, folder):
    page = visit("hands")
    dropped(page, written("Button: raises $2 to $3; Small: folds; Big: folds", 2.5))
    expect(page.locator("text=Nobody's cards are dealt")).to_be_in_viewport()
    page.click(".hand-list >> text=Replay")
    expect(page.locator("text=so nothing is marked")).to_be_in_viewport()


@pytest.mark.filterwarnings("ignore:Only .* of deals")
def test_the_split_is_of_the_street_that_was_walked_to(visit):
    page = visit(f"solve?{NARROW}&tree=pot", width=390)
    solve(page)
    expect(page.locator(".line-so-far")).to_be_in_viewport()
    walk(page, "check", "check", "Jd")
    page.click("text=Split the EV")
    flop = polarize.solve("9s7s4h", *NARROW_RANGES, tree="pot", fast=True)
    parts = polarize.decompose_ev(
        TURN, after="xx", solution=flop, tree="pot", accuracy=0.005
    ).decomposition
    expect(page.locator("tr:has-text('total EV')")).to_contain_text(f"{parts.total_ev[1]:.2%}")
    expect(
        page.locator("p:has-text('Jd, before anybody acts on it, after OOP checks, IP checks')")
    ).to_be_in_viewport()


def test_board_gets_the_player_who_was_studied_with_the_seats_and_the_line(visit):
    page = visit(f"solve?board={RIVER}")
    solve(page)
    walk(page, "check", "bet")
    summary = polarize.solve(RIVER, line="xb").summary
    for name, seat in (("BB", "oop"), ("BTN", "ip")):
        page.click(f".explorer [aria-label=Player] >> text='{name}'")
        page.click("text=Send the ranges to Board")
        share = page.locator(".equity-bar .seat-0")
        expect(share).to_contain_text(f"{name} {summary[f'{seat}_equity']:.1%}")
        expect(page.locator(".origin")).to_contain_text(f"{RIVER}, BB check, BTN bet")
        page.go_back()


def test_a_stopped_solve_goes_on_and_stays_on_its_node(visit):
    def count(text):
        return int(re.search(r"([\d,]+) iterations", text)[1].replace(",", ""))

    def stopped_after(least):
        said = page.locator(".task .graph")
        first = count(said.inner_text())
        assert first >= least
        expect(said).not_to_contain_text(f"after {first} ")
        solve(page, ".task >> text=Stop")
        return count(page.inner_text("dl"))

    page = visit(f"solve?{NARROW}&accuracy=1e-9")
    page.click(".inputs button.main")
    so_far = stopped_after(0)
    walk(page, "check")
    page.click("text=Go on solving")
    expect(page.locator(".task:visible")).to_be_in_viewport()
    assert stopped_after(so_far) > so_far
    expect(page.locator(".line-so-far [aria-current]")).to_have_text("OOP check")


def test_a_solve_that_ends_with_nothing_leaves_the_solution_that_was_there(visit):
    page = visit(f"solve?board={RIVER}&{NARROW}")
    solve(page)
    page.fill("[name=pot]", "9")
    stopped = {"running": False, "failed": "It was stopped."}
    page.route("**/api/task?name=*", lambda route: route.fulfill(json=stopped))
    page.click(".inputs button.main")
    expect(alarm(page)).to_have_text("It was stopped.")
    expect(page.locator(".stale .explorer")).to_be_visible()
    shows_node(page, polarize.solve(RIVER, *NARROW_RANGES))


def test_the_next_cards_are_one_players_whoever_acted_last(visit):
    page = visit(f"solve?board={TURN}&{NARROW}")
    solve(page)
    for line in (("check", "check"), ("check", "bet", "call")):
        page.click(".line-so-far button")
        expect(page.locator(".line-so-far button")).to_have_count(1)
        walk(page, *line)
        expect(page.locator(".next-cards")).to_contain_text("On each card: IP's")


def test_the_combos_name_each_actions_ev_and_the_best(visit):
    page = visit(f"solve?board={RIVER}&oop=AA&ip=Th8h,6c5c&tree=pot&pot=10")
    solve(page)
    walk(page, "check")
    page.click(".explorer [name=T8s]")
    headers = page.locator(".combos th").all_text_contents()
    assert headers[1:6] == ["Best", "check", "check EV,\xa0bb", "bet 100%", "bet 100% EV,\xa0bb"]
    expect(page.locator(".combos td").nth(1)).to_have_text("bet 100%")
    assert not re.search(r"\((pio|stove)\)", page.inner_text("dl"))


def test_push_or_fold_is_in_the_menu_of_spots(visit):
    page = visit("preflop")
    page.get_by_label("Spot").select_option("push")
    expect(page.get_by_label("Shove as text")).to_be_visible()
    page.click("text=Show the best play")
    ev = polarize.solve_small_blind("equilibrium", stack=10, open_to="allin").summary["ev"]
    expect(verdict := page.locator("text=Best play")).to_contain_text([f"{abs(ev):.3f} bb"])
    expect(verdict.last).to_be_in_viewport()


def test_a_kind_of_hand_or_better(visit):
    page = visit(f"board?board={TURN}")
    page.check("text=or better")
    page.click(".kinds [name=top-pair]")
    shows_equity_of(page, TURN, "btn-open | top-pair+")
    expect(page.locator(".kinds [name=set]")).to_have_attribute("aria-pressed", "true")
    page.click(".kinds [name=overpair]")
    shows_equity_of(page, TURN, "btn-open | top-pair, two-pair+")
