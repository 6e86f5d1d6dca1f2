"""A figure on a screen is of the spot, the street and the players that the screen names."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screens import NARROW, NARROW_RANGES, RIVER, TURN, alarm, saved, solve, walk

import polarize

pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals")

FOURBET = "oop=bb-call-vs-btn-fourbet&ip=btn-fourbet-vs-bb"
PUSH = "table?game+stacks=40,5,12&game+push_fold=yes"


def expects_ev(page, name, board, **spot):
    found = polarize.analyze_board(board, **spot).summary["expected_polarizability_ev"]
    seat, depth = spot["hero_seat"].upper(), float(spot["stack"]) / float(spot["pot"])
    said = f"{name}, {seat} with {depth:.3g} pots behind, can expect a polarizability EV of "
    expect(page.locator(".verdict")).to_contain_text(f"{said}{found:+.1%}")


def test_board_takes_a_spots_seat_pot_and_stack_and_keeps_its_names(visit):
    page = visit("board")
    page.select_option("[name=spot]", "btn-vs-bb-3bet")
    ranges = {"hero": "btn-call-vs-bb-threebet", "villain": "bb-threebet-vs-btn"}
    expects_ev(page, "BTN", "9s7s4h", **ranges, hero_seat="ip", pot=22.5, stack=89)
    expect(page.locator("[name=spot]")).to_have_value("btn-vs-bb-3bet")
    page.fill("[name=pot]", "5.5")
    expect(page.locator("[name=spot]")).to_have_value("")
    page.click(".canvas [name='72o']")
    expect(page.locator(".setting")).to_contain_text(re.compile(r"BTN: (?!btn-call).* BB: bb-"))

    page.goto(page.url.replace("#board", "#solve").partition("?")[0] + f"?board={TURN}&{FOURBET}")
    expect(page.locator("[name=spot]")).to_have_value("")
    page.select_option("[name=spot]", "btn-vs-bb-3bet")
    solve(page)
    page.click("text=Send the ranges to Board")
    sent = dict(zip(ranges, reversed(ranges.values()), strict=True))
    expects_ev(page, "BB", TURN, **sent, hero_seat="oop", pot=22.5, stack=89)


def test_a_split_says_its_street_and_fades_on_another_and_raises_are_warned_of(visit):
    solve(page := visit(f"solve?board={TURN}&{NARROW}&tree=standard"))
    expect(page.locator(".warning:visible")).to_contain_text("lets nobody raise back")
    walk(page, "check")
    page.click("text=Split the EV")
    expect(page.locator("text=This is for the start of the turn")).to_be_visible()
    walk(page, "check")
    expect(page.locator(".outdated:visible")).to_have_count(0)
    walk(page, "2c")
    expect(page.locator(".outdated:visible")).to_contain_text("another street or card")
    expect(page.locator(".stale:has-text('start of the turn')")).to_be_visible()


def test_a_counter_takes_seats_names_its_lines_and_loses_its_warning_with_its_result(visit):
    solve(page := visit(f"solve?board={RIVER}&{FOURBET}&pot=20&stack=60"))
    page.click(".inputs .canvas [name='77']")
    solve(page)
    page.fill("[name=leans]", "CO river fold +5")
    page.click("button:text('Counter this villain')")
    expect(alarm(page, ".lesson")).to_contain_text(
        "No player here is known to be CO. Write BB or BTN"
    )
    page.fill("[name=leans]", "bb river bet 0%\nxbf 90%\nbrc 50%")
    expect(alarm(page, ".lesson")).to_be_hidden()
    page.click("button:text('Counter this villain')")
    lesson = page.locator(".lesson").last
    expect(lesson.locator("td", has_text="river, after BB checks").first).to_be_visible()
    expect(lesson.locator(".warning:visible")).to_contain_text("Hardly any deal")
    rows = [row.split("\t") for row in lesson.locator("tr:has-text(', not ')").all_inner_texts()]
    ways = {
        (at, kind.removeprefix("some "), do.partition(",")[0])
        for at, _, do in rows
        for kind in do.partition("with ")[2].split(", ")
    }
    assert len(ways) == len({way[:2] for way in ways}) > 0
    for part in page.locator(".results .part:visible").all_inner_texts():
        assert not re.search(r"\b(OOP|IP|Hero|hero's)\b", part), part
    page.fill("[name=stack]", "50")
    solve(page)
    expect(lesson.locator(".warning:visible")).to_have_count(0)


def test_best_and_why_agree_in_view_and_a_rule_explains_its_words(visit):
    solve(page := visit(f"solve?board={TURN}&{NARROW}&accuracy=0.02"))
    walk(page, "check")
    solution = polarize.solve(TURN, *NARROW_RANGES, accuracy=0.02, line="x")
    for name in ("AKs", "AQs", "JJ", "TT", "88"):
        with page.expect_response("**/api/why?*") as answer:
            page.click(f".explorer .range-grid [name='{name}']")
        why = solution.at("x", hand=answer.value.request.post_data_json["hand"]).summary["why"]
        expect(page.locator(".why p:visible")).to_have_text(why)
        expect(page.locator(".why p:visible")).to_be_in_viewport(ratio=1)
        best = page.locator(".combos tbody tr td").nth(1).inner_text()
        assert why.lower().startswith(best.partition(" or ")[0])
    page.click(".explorer >> text=Simplify")
    expect(page.locator(".lesson").first).to_contain_text("after OOP checks")
    words = page.locator(".lesson .part:has-text('first line that fits')").first
    terms = ", ".join(words.locator("td:nth-child(2)").all_inner_texts()[:-1]).split(", ")
    plain = {"quads", "full-house", "flush", "straight"}
    assert set(words.locator("dt").all_text_contents()) == set(terms) - plain != set()


def test_painting_keeps_a_locks_kinds_and_never_bluffing_covers_raises(visit):
    page = visit(f"solve?board={RIVER}&{NARROW}")
    for name, value in {"scope": "river", "player": "ip", "action": "bet or raise"}.items():
        page.select_option(f"[name='lock {name}']", value)
    page.click("text=Add the lock")
    editor = page.locator(".results .range-editor")
    expect(editor.locator("h3")).to_have_text("Only these: IP bets or raises, on every river")
    editor.get_by_label("Add a kind of hand").select_option("top-pair+")
    expect(editor.locator("[name='JJ']")).to_have_attribute("title", re.compile("100%"))
    for name in ("TT", "JJ"):
        editor.locator(f"[name='{name}']").click()
    expect(editor.locator("textarea")).to_have_value("top-pair+, TT | not JJ")
    solve(page, "text=Solve with these locks")
    walk(page, "bet")
    expect(page.locator(".locked")).to_contain_text("only raise")
    expect(page.locator(".command pre:visible")).to_contain_text('--only "ip river raise=top-pair+')

    editor.locator("textarea").fill("not air")
    expect(editor.locator("[name='JJ']")).to_have_attribute("title", re.compile("100%"))
    editor.locator("[name='JJ']").click()
    expect(editor.locator(".warning:visible")).to_contain_text("the very combos")


def test_undo_in_a_lock_gives_the_other_action_its_hands_back(visit):
    page = visit("table?game+players=2&lock+sb+call=72o&lock+sb+raise=AA,KK")
    page.click(".canvas [name=AA]")
    expect(page).to_have_url(re.compile(r"sb\+raise=KK$"))
    page.click("button:text-is('Undo')")
    expect(page).to_have_url(re.compile(r"sb\+call=72o&lock\+sb\+raise=AA%2CKK$"))


def test_a_stopped_drill_deals_nothing_and_a_locked_seat_is_not_asked(visit, own_data):
    page = visit("drill?game=flop&spot=btn-vs-bb-4bet&board=Qs9s4h")
    page.route(
        "**/api/solve?*",
        lambda route: route.continue_(
            post_data=route.request.post_data_json | {"accuracy": "1e-9"}
        ),
    )
    page.click("button:text-is('Deal')")
    expect(page.locator(".task .graph")).to_be_visible()
    page.click(".task >> text=Stop")
    expect(alarm(page)).to_contain_text("nothing is dealt")
    expect(page.locator(".drill-table")).to_be_hidden()

    solve(page := visit(f"solve?board={RIVER}&{NARROW}&tree=pot&only+oop+river+bet=65s"))
    page.click("text=Drill from here")
    for count in range(1, 7):
        expect(page.locator(".drill-table")).not_to_contain_text("you are first")
        page.locator(".drill-table .actions button").first.click()
        expect(page.locator(".drill-table")).to_contain_text(f"of {count} right")
        page.keyboard.press("Enter")
    expect(visit("drill").locator("text=Your score by kind of spot")).to_be_in_viewport()


def test_a_tables_pot_has_only_what_can_be_called(visit):
    page = visit(f"{PUSH}&line=btn+allin")
    page.click(".inputs button.main")
    expect(page.locator(".verdict")).to_contain_text("4.5 to call, for a pot of 6.5")
    page.click("text=Drill from here")
    page.select_option("[name=seat]", "sb")
    page.click("button:text-is('Deal')")
    expect(page.locator(".drill-table")).to_contain_text("Pot 6.5 bb, 4.5 to call")


def test_a_flop_from_a_table_keeps_its_name_and_warnings_until_it_is_changed(visit):
    page = visit("table?game+players=3&game+stack=30&line=btn+call,+sb+fold,+bb+check")
    page.click(".inputs button.main")
    for screen in ("Board", "Solve"):
        page.click(f"text=Send this flop to {screen}")
        expect(page.locator(".origin")).to_contain_text(
            "“BTN limps, BB checks”, at a table of 3 seats"
        )
        expect(page.locator(".origin")).to_contain_text("a guess at how people play")
        expect(page.locator(".inputs [name=pot]")).to_have_value("2.5")
        page.click(".inputs .canvas [name=AA]")
        expect(page.locator(".origin")).to_be_hidden()
        expect(page.locator(".inputs .editor-tabs")).to_contain_text("BTN")
        page.click("header >> text=Table")


def test_a_tables_exercise_is_painted_marked_and_handed_in_with_its_companions(visit, folder):
    Path("set.toml").write_text(
        'spot = "table"\n[game]\nplayers = 2\nstack = 10\npush_fold = true\n'
        '[game.lock]\n"sb allin" = "shoves.txt"\n[answers."bb after sb allin"]\ncall = ""\n'
    )
    Path("shoves.txt").write_text("22+,Ax")
    page, opening = visit("preflop", width=390), "[aria-label='Open an exercise']"
    page.set_input_files(opening, "set.toml")
    expect(page.locator(".warning:visible")).to_contain_text('needs the file "shoves.txt"')
    page.set_input_files(opening, ["shoves.txt", "set.toml"])
    expect(page.locator("text=SB goes all-in with 22+, A2+")).to_be_visible()
    answer = page.get_by_label("BB, after SB goes all-in: call as text")
    answer.fill("TT+")
    expect(page.locator("text=30 combos")).to_be_visible()
    page.click(".canvas:visible [name=AKs]")
    page.set_input_files(opening, "shoves.txt")
    expect(page.locator(".warning:visible")).to_contain_text("is kept")
    page.click("text=Mark my answer")
    Path("plain.toml").write_text(Path("set.toml").read_text().replace('""', '"TT+,AKs"'))
    papers = "plain.toml", saved(page, "Save the exercise and your answer", "answer.toml")
    plain, handed_in = (polarize.check_homework(one).students.iloc[0] for one in papers)
    assert handed_in.ev_lost == pytest.approx(plain.ev_lost) != 0
    expect(page.locator("text=gives up")).to_contain_text(f"{100 * plain.ev_lost:.2f} BB/100")
    page.click("text=Show the best play")
    expect(page.locator("text=the closest hands")).to_be_visible()
    page.set_input_files(opening, "answer.toml")
    expect(answer).to_have_value("TT+,AKs")
