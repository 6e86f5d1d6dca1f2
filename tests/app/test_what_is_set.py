"""What is shown belongs to what is set."""

from playwright.sync_api import expect
from screens import NARROW, NARROW_RANGES, RIVER, alarm, saved, shows_equity_of, shows_node, solve

import polarize
from polarize.app import named_ranges

TYPO = "JJ-77,AQs,KQs,T9x,AJo+"


def test_a_typo_in_a_range_that_is_out_of_sight_stops_the_solve(visit):
    page = visit(f"solve?board={RIVER}")
    page.click("text=BTN, in position")
    page.fill(".inputs textarea", TYPO)
    page.click("button:text-is('BB, out of position')")
    page.click(".inputs button.main")
    expect(alarm(page, ".results")).to_contain_text('BTN: "T9x" is not a hand')
    expect(page.locator(".explorer")).to_be_hidden()
    page.reload()
    page.click("button:text-is('BTN, in position')")
    expect(page.locator(".inputs textarea")).to_have_value(TYPO)


def test_board_keep_and_copy_do_not_use_the_range_from_before_a_typo(visit):
    page = visit("board?hero=QQ")
    shows_equity_of(page, "9s7s4h", "QQ")
    page.fill("textarea", TYPO)
    expect(alarm(page, ".results")).to_contain_text("T9x")
    expect(page.locator(".stale .equity-bar")).to_be_visible()
    page.click("text=Name it")
    page.get_by_label("The range's name").fill("mistyped")
    with page.expect_response(lambda r: "named" in r.url and r.request.method == "POST"):
        page.click("button:text-is('Keep')")
    assert "mistyped" not in named_ranges.read()[0]
    page.click("text=Copy for")
    expect(page.locator("text=Not copied")).to_be_visible()
    page.fill("textarea", "JJ-77")
    shows_equity_of(page, "9s7s4h", "JJ-77")
    expect(page.locator(".stale")).to_have_count(0)
    expect(page.locator(".setting")).to_have_text("Hero: JJ-77. Villain: bb-call-vs-btn.")


def test_an_opened_solution_names_its_preset_and_goes_stale_with_the_form(visit, folder):
    polarize.solve(RIVER, spot="co-vs-bb-3bet", save="river.zip")
    page = visit("solve")
    page.set_input_files("[aria-label='Open a solution']", "river.zip")
    expect(page.locator(".verdict")).to_contain_text("BB is to act")
    expect(page.locator("[name=spot]")).to_have_value("co-vs-bb-3bet")
    expect(outdated := page.locator(".notices .outdated:visible")).to_have_count(0)
    page.select_option("[name=spot]", "btn-vs-bb")
    expect(outdated).to_contain_text("The settings have changed")
    expect(page.locator(".stale .setting")).to_contain_text("CO, in position: co-call-vs-bb")
    page.select_option("[name=spot]", "co-vs-bb-3bet")
    expect(outdated).to_have_count(0)
    page.fill(".inputs textarea", "AA")
    expect(outdated).to_be_visible()


def test_an_address_from_before_a_restart_says_so_and_has_no_explorer(visit):
    page = visit(f"solve?board={RIVER}&{NARROW}&solution=0123&solved=1&line=x&task=4567")
    expect(page.locator("text=no longer holds that solution")).to_be_visible()
    expect(page.locator(".explorer")).to_be_hidden()
    solve(page)
    shows_node(page, polarize.solve(RIVER, *NARROW_RANGES))
    expect(page.locator(".alarm:visible")).to_have_count(0)


def test_a_paper_with_blanks_fails_as_it_does_for_the_teacher(visit, folder):
    page = visit("preflop")
    page.get_by_label("Open as text").fill("random")
    page.click(".thirds > :last-child .choices >> text=4-bet")
    page.get_by_label("4-bet as text").fill("KK+, Ax9")
    page.click("text=Mark my answer")
    expect(page.locator(".alarm:visible").last).to_contain_text("Ax9")
    page.get_by_label("4-bet as text").fill("KK+")
    page.click("text=Mark my answer")
    expect(page.locator(".report")).to_contain_text("Not passed: call a shove had no answer")
    paper = saved(page, "Save the exercise", "blank.toml")
    assert polarize.check_homework(paper).students.passed.tolist() == [False]

    page.click(".thirds > :last-child .choices >> text=Call a shove")
    page.locator(".thirds > :last-child textarea").fill("KK+")
    page.fill("[name=student]", "Student A")
    expect(page.locator(".stale .report")).to_be_visible()
    students = polarize.check_homework(saved(page, "Save the exercise", "whole.toml")).students
    assert (students.student[0], students.passed[0]) == ("Student A", True)


def test_the_villain_menu_names_the_villain_in_use(visit):
    page = visit("preflop")
    menu, text = page.locator("[name='preset villain']"), page.get_by_label("Call as text")
    text.fill("22")
    expect(menu).to_have_value("own")
    menu.select_option("example")
    expect(text).not_to_have_value("22")
    page.click("text=Bring it back")
    expect(text).to_have_value("22")
    expect(menu).to_have_value("own")


def test_other_hands_are_not_shown_while_those_that_are_set_are_read(visit, folder):
    page, held = visit("hands?batch=example&view=results"), []
    expect(page.locator(".winnings")).to_be_visible()
    page.route("**/api/hands/results*", lambda route: held.append(route))
    with page.expect_request("**/api/hands/results*"):
        page.select_option("[name=result]", "won")
    expect(page.locator(".winnings")).to_be_hidden()
    page.unroute("**/api/hands/results*")  # which lets the request go on
    expect(page.locator(".winnings")).to_be_visible()
    page.click("text=Back to my own hands")
    expect(page.locator(".winnings")).to_be_hidden()
    page.go_back()
    expect(page.locator(".winnings")).to_be_visible()
