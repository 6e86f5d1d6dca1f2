"""The app's screens, in a real browser against a real server."""

import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screens import (
    HOSTILE,
    NARROW,
    NARROW_RANGES,
    TURN,
    centre,
    saved,
    shows_equity_of,
    shows_node,
    solve,
    walk,
)

import polarize
from polarize import Range
from polarize.app import named_ranges


def test_the_figures_follow_a_stroke_and_the_address_keeps_it(visit):
    page = visit("board?hero=AA")
    shows_equity_of(page, "9s7s4h", "AA")
    page.mouse.move(*centre(page, "AKs"))
    page.mouse.down()
    page.mouse.move(*centre(page, "ATs"))
    shows_equity_of(page, "9s7s4h", "AA,ATs+")
    page.mouse.up()
    expect(page.locator("textarea")).to_have_value("AA, ATs+")
    page.click(".board-picker [name=Jd]")
    page.reload()
    shows_equity_of(page, TURN, "AA,ATs+")
    page.go_back()
    shows_equity_of(page, "9s7s4h", "AA,ATs+")
    page.go_back()
    shows_equity_of(page, "9s7s4h", "AA")


def test_weight_suits_top_percent_keys_and_undo(visit):
    page = visit("board?hero=AA")
    shows_equity_of(page, "9s7s4h", "AA")
    text = page.locator("textarea")
    page.get_by_label("Weight", exact=True).fill("50")
    page.click(".suits [name=h]")
    page.focus(".canvas [name=KQs]")
    page.keyboard.press("Enter")
    page.keyboard.press("Shift+ArrowRight")
    expect(text).to_have_value("AA, KhQh:0.5, KhJh:0.5")
    page.click("button:text-is('Undo')")
    expect(text).to_have_value("AA, KhQh:0.5")
    page.click(".suits >> text=Combos")
    page.click(".canvas [name=AA]")
    page.click(".combo-keys [name=AsAh]")
    assert Range.parse(text.input_value()).combos == 6
    page.get_by_label("Top", exact=True).fill("15")
    assert Range.parse(text.input_value()) == Range.parse("15%")


@pytest.mark.parametrize("preset", ["bb-call-vs-co", "btn-open", "co-call-vs-bb-threebet"])
def test_painting_changes_just_one_class_of_the_text(visit, preset):
    page = visit(f"board?hero={preset}", width=390, has_touch=True)
    expect(page.locator(".size")).to_contain_text("combos")
    page.tap(".canvas [name='72o']")
    assert Range.parse(page.input_value("textarea")) == Range.parse(preset) | Range.parse("72o")


def test_a_bad_token_is_marked_and_nothing_is_lost(visit):
    page = visit("board?hero=QQ")
    page.fill("textarea", "AKs, AK, AKx, 22")
    expect(page.locator("mark")).to_have_text("AKx")
    expect(page.locator(".range-editor .alarm")).to_contain_text('"AKx" is not a hand')
    expect(page.locator("textarea")).to_have_value("AKs, AK, AKx, 22")
    page.fill("textarea", "AKs, 22")
    shows_equity_of(page, "9s7s4h", "AKs,22")


def test_a_request_that_fails_says_so_and_the_next_one_works(visit):
    page = visit("board?hero=QQ")
    shows_equity_of(page, "9s7s4h", "QQ")
    page.route("**/api/board*", lambda route: route.abort())
    page.click(".canvas [name=KK]")
    expect(page.locator(".results .alarm")).to_contain_text("does not answer")
    page.unroute("**/api/board*")
    page.click(".canvas [name=AA]")
    shows_equity_of(page, "9s7s4h", "QQ+")


def test_kinds_narrow_a_range_street_by_street_and_the_command_agrees(visit, cli):
    page = visit(f"board?board={TURN}")
    page.click(".kinds [name=top-pair]")
    page.click(".narrowing >> text=Flop")
    page.click(".kinds [name=flush-draw]")
    shows_equity_of(page, TURN, "btn-open | flop: flush-draw | turn: top-pair")
    printed = cli(*shlex.split(page.inner_text(".command pre"))[1:]).stdout
    verdict = page.inner_text(".verdict").replace("BTN", "Hero").replace("BB", "Villain")
    assert verdict in " ".join(printed.split())


def test_files_names_and_copies_of_a_range(visit, folder):
    page = visit()
    Path("bad.txt").write_text("AA, banana")
    page.set_input_files(".range-editor [type=file]", "bad.txt")
    expect(page.locator(".range-editor .alarm")).to_contain_text('bad.txt, line 1: "banana"')
    Path("two.ini").write_text(
        f"[{HOSTILE}]\nfirst = AA\nsecond = KK:0.5".replace("=x", " x").replace("r=", "r ")
    )
    page.set_input_files(".range-editor [type=file]", "two.ini")
    page.get_by_label("It holds 2 ranges").select_option(index=2)
    expect(page.locator("textarea")).to_have_value("KK:0.5")

    page.click("text=Name it")
    page.get_by_label("Tool").select_option("flopzilla")
    page.click("text=Copy for")
    expect(page.locator("text=Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "[50]KK[/50]"
    page.get_by_label("The range's name").fill("x <b>kings")
    page.click("button:text-is('Keep')")
    expect(page.locator("text=Kept “x <b>kings”")).to_be_visible()
    assert Range.load(named_ranges.file()) == Range.parse("KK:0.5")
    other = visit()
    other.get_by_label("Load a range").focus()
    other.get_by_label("Load a range").select_option(label="x <b>kings")
    shows_equity_of(other, "9s7s4h", "KK:0.5")


def test_solve_walk_split_and_send_to_board(visit):
    page = visit(f"solve?board={TURN}&{NARROW}")
    solution = polarize.solve(TURN, *NARROW_RANGES)
    expect(page.locator(".estimate")).to_contain_text(f"{solution.summary['decisions']} decisions")
    solve(page)
    shows_node(page, solution)
    page.click(".actions >> text=check")
    shows_node(page, node := solution.at("x"))
    page.click(".explorer [name=AKs]")
    row = node.strategy.query("hand == 'AsKs'")
    figures = [
        t for f, ev in zip(row.frequency, row.ev, strict=True) for t in (f"{f:.0%}", f"{ev:.2f}")
    ]
    assert page.locator(".combos tbody tr").first.inner_text().split("\t")[2:6] == figures
    page.click(".actions >> text=check")
    page.click(".explorer .card-pad [name='2c']")
    page.reload()
    shows_node(page, river := solution.at("xx", "2c"))

    page.click("text=Split the EV")
    parts = polarize.decompose_ev(
        f"{TURN}2c", after="xx", solution=solution, tree="sound", accuracy=0.005
    ).decomposition
    expect(page.locator("tr:has-text('total EV')")).to_contain_text(f"{parts.total_ev[1]:.2%}")
    page.click("text=Send the ranges to Board")
    expect(page.locator(".equity-bar .seat-0")).to_have_text(
        f"OOP {river.summary['oop_equity']:.1%}"
    )


def test_a_solution_is_saved_and_opened_and_a_bad_one_refused(visit, folder):
    page = visit(f"solve?board={TURN}&{NARROW}&pot=12")
    solve(page)
    saved(page, "Save the solution", "turn.zip")
    other = visit("solve")
    Path("cut.zip").write_bytes(Path("turn.zip").read_bytes()[:999])
    other.set_input_files("[aria-label='Open a solution']", "cut.zip")
    expect(other.locator(".alarm:visible")).to_contain_text('"cut.zip" is cut short')
    other.set_input_files("[aria-label='Open a solution']", "turn.zip")
    shows_node(other, polarize.Solution.load("turn.zip"))
    expect(other.locator("[name=pot]")).to_have_value("12")


def test_a_solve_survives_a_reload_and_keeps_what_it_has_when_stopped(visit):
    page = visit(f"solve?{NARROW}&accuracy=1e-9")
    page.click(".inputs button.main")
    expect(page.locator(".task .graph")).to_contain_text("iterations")
    page.reload()
    expect(page.locator(".task .graph")).to_contain_text("iterations")
    page.click(".inputs button.main")
    expect(page.locator(".alarm:visible")).to_contain_text("Something else is being solved")
    page.click(".task >> text=Stop")
    expect(page.locator("text=stopped early")).to_be_visible()
    expect(page.locator("text=NOT converged")).to_be_visible()


@pytest.mark.filterwarnings("ignore:Only .* of deals")
def test_a_flop_is_solved_fast_first_and_whole_on_request(visit):
    page = visit(f"solve?{NARROW}&tree=quick")
    solve(page)
    expect(page.locator(".fast")).to_contain_text("The flop is solved fast")
    expect(page.locator(".results")).to_contain_text("--fast")
    fast = polarize.solve("9s7s4h", *NARROW_RANGES, tree="quick", fast=True)
    walk(page, "check", "check", "Jd", "check")
    shows_node(page, fast.at("xx-x", "Jd"))
    solve(page, "text=Solve the whole game")
    expect(page.locator(".fast")).to_be_hidden()
    expect(page.locator(".results")).not_to_contain_text("--fast")
    whole = polarize.solve("9s7s4h", *NARROW_RANGES, tree="quick", line="xx-x", cards="Jd")
    shows_node(page, whole)


def test_a_homework_is_opened_painted_marked_and_handed_in(visit, folder):
    page = visit("preflop", width=390)
    Path("set.toml").write_text(
        'spot = "sb"\n[villain]\ncall = "77+,AT+"\n[game]\nstack = 9\n'
        'open_to = "allin"\n[answers]\nopen = ""'
    )
    page.set_input_files("[aria-label='Open an exercise']", "set.toml")
    page.get_by_label("Shove as text").fill("22+,Ax")
    expect(page.locator("text=270 combos")).to_be_visible()
    page.click(".canvas[aria-label=Shove] [name=KQs]")
    page.fill("[name=student]", HOSTILE)
    page.click("text=Mark my answer")
    saved(page, "Save the exercise and your answer", "answer.toml")
    Path("plain.txt").write_text("Shove: 22+,Ax,KQs")
    handed_in = polarize.check_homework("answer.toml").students.iloc[0]
    plain = polarize.check_homework("plain.txt", exercise="set.toml").students.iloc[0]
    assert (handed_in.student, handed_in.ev) == (HOSTILE, plain.ev)
    expect(page.locator("text=gives up")).to_contain_text(
        f"gives up {100 * plain.ev_lost:.2f} BB/100"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_villain_is_painted_and_sizes_are_set(visit):
    page = visit("preflop")
    page.get_by_label("Call as text").fill("22")
    page.fill("[name='game fourbet_to']", "5")
    expect(page.locator(".alarm:visible")).to_contain_text("out of order")
    page.fill("[name='game fourbet_to']", "22")
    page.click("text=Show the best play")
    ev = polarize.solve_small_blind(call="22", fourbet_to=22).summary["ev"]
    expect(page.locator("text=Best play wins")).to_contain_text(f"{ev:.3f} bb")


def test_an_exercise_asks_for_the_files_that_it_names(visit, folder):
    page, exercise = visit("preflop"), "data/exercises/modern-small-blind.toml"
    page.set_input_files("[aria-label='Open an exercise']", exercise)
    for file in ("data/realization.csv", "data/villains/modern-big-blind.toml"):
        expect(page.locator(".warning:visible")).to_contain_text(
            f'needs the file "{Path(file).name}"'
        )
        page.set_input_files("[aria-label='Open an exercise']", file)
    expect(page.locator(".warning:visible")).to_have_count(0)
    page.get_by_label("Open as text").fill("22+")
    page.set_input_files("[aria-label='Open an exercise']", file)
    expect(page.locator(".warning:visible")).to_contain_text("nothing has changed")
    expect(page.get_by_label("Open as text")).to_have_value("22+")
    page.click("text=Show the best play")
    ev = polarize.solve_small_blind(exercise).summary["ev"]
    expect(page.locator("text=Best play wins")).to_contain_text(f"{ev:.3f} bb")


def test_filters_stay_in_view_and_are_cleared(visit):
    page = visit("board?villain+flop=set")
    expect(page.locator(".filters")).to_contain_text("BB keeps only flop: set")
    shows_equity_of(page, "9s7s4h", "btn-open", "bb-call | set")
    page.click("text=Copy what is left")
    assert Range.parse(page.evaluate("navigator.clipboard.readText()")).combos == 9
    page.click("text=Clear the filters")
    shows_equity_of(page, "9s7s4h")
