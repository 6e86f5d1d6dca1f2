"""Locks on the Solve screen."""

import re

from playwright.sync_api import expect
from screens import NARROW, NARROW_RANGES, RIVER, TURN, alarm, shows_node, solve, walk

import polarize


def test_a_node_is_locked_by_painting(visit):
    page = visit(f"solve?board={TURN}2c&{NARROW}")
    solve(page)
    page.click("text=Lock this node")
    editor = page.locator(".results .range-editor")
    editor.locator("text=Clear").click()
    expect(editor.locator(".size")).to_contain_text("0 combos, 0.0%")
    editor.locator("[name=T8s]").click()
    page.click("text=Solve with these locks")
    shows_node(page, polarize.solve(f"{TURN}2c", *NARROW_RANGES, lock={"b": "T8s"}))


def test_painting_one_locked_action_takes_its_hands_from_the_other(visit):
    page = visit(f"solve?board={TURN}2c&{NARROW}&lock+bc=JJ,TT&lock+br=77")
    page.click(".results .canvas [name='77']")
    expect(page).to_have_url(re.compile(r"lock\+br=none"))


def add_lock(page, **menus):
    for name, value in menus.items():
        page.select_option(f"[name='lock {name}']", value)
    page.click("text=Add the lock")
    expect(page.locator(".results .canvas")).to_be_in_viewport()


def test_only_and_always_take_scopes_and_kinds_and_their_nodes_are_marked(visit):
    page = visit(f"solve?board={TURN}&{NARROW}")
    solve(page)
    add_lock(page, kind="always", scope="node", action="x")
    page.locator(".results textarea:not([name=leans])").fill("overpair")
    add_lock(page, kind="only", scope="any", player="ip", action="bet")
    page.locator(".results").get_by_label("Add a kind of hand").select_option("top-pair+")
    solve(page, "text=Solve with these locks")
    locks = {"always": {"x": "overpair"}, "only": {"ip any bet": "top-pair+"}}
    expect(page.locator(".locked")).to_contain_text("always check with overpair")
    expect(page.locator(".setting")).to_contain_text("2 locks")
    walk(page, "check")
    shows_node(page, polarize.solve(TURN, *NARROW_RANGES, **locks, line="x"))
    expect(page.locator(".line-so-far .lock-mark")).to_have_count(1)


def test_a_locks_grid_has_the_board_and_each_classs_strength(visit):
    page = visit(f"solve?board={TURN}&{NARROW}&only+b=two-pair%2B")
    editor = page.locator(".results .range-editor")
    expect(editor.locator(".editor-head .cards")).to_have_text("9♠7♠4♥J♦")
    for name, strength in {"AA": "over", "99": "set", "AJo": "top", "KQo": "gut"}.items():
        expect(editor.locator(f"[name='{name}'] span")).to_have_text(strength)
    assert editor.locator("[name='99']").get_attribute("title").endswith("weight 100%")
    assert editor.locator("[name='AA']").get_attribute("title").endswith("weight 0%")


def test_unlocking_one_action_frees_it_and_holds_the_other(visit):
    page = visit(f"solve?board={RIVER}&{NARROW}&lock+bc=TT&lock+br=77")
    page.click("text=Unlock: IP raises")
    solve(page)
    walk(page, "bet")
    found = polarize.solve(RIVER, *NARROW_RANGES, only="bc=TT", always="bc=TT", line="b")
    shows_node(page, found)
    assert found.strategy.query("hand_class == 'JJ' and action == 'raise'").frequency.sum() > 2.9


def test_locks_outlast_a_card_and_a_tree_and_come_back_after_another_spot(visit):
    page = visit(f"solve?board={TURN}&{NARROW}&only+br=set")
    page.click(".board-picker [name='2c']")
    expect(count := page.locator(".lock-count")).to_contain_text("1 lock applies")
    page.select_option("[name=tree]", "pot")
    expect(alarm(page)).to_contain_text(
        '"bet, raise" is locked, and this tree does not have it. Unlock'
    )
    page.select_option("[name=spot]", "co-vs-bb")
    expect(count).to_be_hidden()
    page.click("text=Bring it back")
    expect(page.locator(".results textarea:not([name=leans])")).to_have_value("set")
    expect(page.locator(".inputs textarea")).to_have_value(NARROW_RANGES[0])


def test_a_refusal_to_split_goes_with_its_solution(visit):
    page = visit(f"solve?board={TURN}&{NARROW}&only+br=set")
    page.click("button.main:text-is('Solve')")
    page.click("text=Split the EV")
    expect(alarm(page)).to_contain_text("no locks")
    page.click("button:has-text('Unlock')")
    page.click("button.main:text-is('Solve')")
    expect(alarm(page)).to_be_hidden()
