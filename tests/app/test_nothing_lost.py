"""Nothing that was painted or typed is lost, and nothing is painted by accident."""

from pathlib import Path

from playwright.sync_api import expect
from screens import TURN, alarm, centre, shows_equity_of


def test_what_back_takes_away_can_be_brought_back(visit):
    page = visit("board?hero=AA")
    expect(page.locator(".size")).to_contain_text("6 combos")
    for name in ("KK", "QQ"):
        page.click(f".canvas [name={name}]")
    page.go_back()
    page.go_back()
    expect(page.locator("textarea")).to_have_value("AA")
    page.click(".board-picker [name=Jd]")  # so that Forward is gone
    page.click("text=Bring it back")
    shows_equity_of(page, TURN, "QQ+")
    expect(page.locator(".undo-bar")).to_be_hidden()


def test_the_editor_undoes_a_spot_and_all_that_was_typed_at_once(visit):
    page = visit("board?hero=AA")
    text, undo = page.locator("textarea"), page.locator("button:text-is('Undo')")
    text.press("End")
    text.press_sequentially(",KK,QQ")
    page.select_option("[name=spot]", "co-vs-bb")
    expect(text).to_have_value("co-open")
    undo.click()
    expect(text).to_have_value("AA,KK,QQ")
    undo.click()
    expect(text).to_have_value("AA")
    expect(undo).to_be_disabled()


def test_one_typo_in_the_named_ranges_hides_only_that_one(visit, folder, monkeypatch):
    monkeypatch.setenv("POLARIZE_DATA_DIR", str(folder))
    Path("ranges.ini").write_text("good = QQ+\nbad = T9x\nalso good = 22+\n")
    page = visit()
    page.get_by_label("Load a range").focus()
    expect(page.locator("optgroup[label=Yours] option")).to_have_text(["good", "also good"])
    expect(page.locator(".range-editor .warning:visible")).to_contain_text('"bad" is left out')


def test_a_flop_card_is_changed_and_the_turn_stays_the_turn(visit):
    page = visit(f"board?board={TURN}")
    page.click(".board-picker [name='7s']")
    expect(page.locator(".slot")).to_have_text(["9♠", "flop", "4♥", "J♦", "river"])
    expect(alarm(page)).to_contain_text("empty place")
    page.click(".board-picker [name=Kc]")
    expect(page.locator(".command")).to_contain_text("9sKc4hJd")


def test_on_a_phone_a_swipe_scrolls_and_a_sideways_drag_paints(visit):
    page = visit("board?hero=AA", width=390, has_touch=True, is_mobile=True)
    expect(page.locator(".size")).to_contain_text("6 combos")
    screen = page.context.new_cdp_session(page)

    def drag(name, right, down):
        x, y = centre(page, name)
        for step in range(11):
            point = {"x": x + right * step / 10, "y": y + down * step / 10}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    drag("AKs", centre(page, "AJs")[0] - centre(page, "AKs")[0], 0)
    expect(page.locator("textarea")).to_have_value("AA, AJs+")
    before = page.evaluate("scrollY")
    drag("88", 4, -150)
    page.wait_for_function(f"() => scrollY > {before} + 50")
    expect(page.locator("textarea")).to_have_value("AA, AJs+")


def test_bringing_work_back_keeps_what_was_typed_since(visit):
    page = visit("board?hero=AA,KK")
    text = page.locator("textarea")
    expect(text).to_have_value("AA,KK")
    page.select_option("[name=spot]", "co-vs-bb")
    page.click("[aria-label=Range] button >> nth=1")
    text.fill("99,77")
    text.blur()
    page.wait_for_url("**villain=99*")
    page.click("text=Bring it back")
    shows_equity_of(page, "9s7s4h", "AA,KK", "99,77")
