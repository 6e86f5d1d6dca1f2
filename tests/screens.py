"""What the tests of the app's screens share."""

from pathlib import Path

from playwright.sync_api import expect

import polarize

TURN, RIVER = "9s7s4hJd", "9s7s4hJd2c"
HOSTILE = "<img src=x onerror=alert(1)>"
NARROW = "oop=99%2B,T8s,65s&ip=AQs%2B,JJ-77"
NARROW_RANGES = "99+,T8s,65s", "AQs+,JJ-77"


def shows_equity_of(page, *arguments):
    equity = polarize.analyze_board(*arguments).summary["hero_equity"]
    expect(page.locator(".equity-bar .seat-0")).to_contain_text(f" {equity:.1%}")


def centre(page, name):
    (key := page.locator(f".canvas [name='{name}']").first).scroll_into_view_if_needed()
    box = key.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def solve(page, button=".inputs button.main"):
    with page.expect_response("**/api/node?*"):
        page.click(button)
    expect(page.locator(".line-so-far")).to_be_visible()


def shows_node(page, solution):
    shares = [f"{share:.1%} of the time" for share in solution.actions.frequency]
    expect(page.locator(".actions small")).to_have_text(shares)


def walk(page, *steps):
    """Click actions by their names, and cards."""
    for step in steps:
        so_far = page.locator(".line-so-far button").count()
        is_a_card = len(step) == 2
        page.click(
            f".explorer .card-pad [name='{step}']" if is_a_card else f".actions >> text={step}"
        )
        expect(page.locator(".line-so-far button")).to_have_count(so_far + 1)


def alarm(page, within=""):
    return page.locator(f"{within} .alarm:visible").first


def dropped(page, text):
    Path("hands.txt").write_text(text)
    page.set_input_files("[aria-label='Choose files']", "hands.txt")


def saved(page, button, name):
    with page.expect_download() as saving:
        page.click(f"text={button}")
    saving.value.save_as(name)
    return name
