"""The list of hands, its imports and its replays, in a real browser."""

import re

import pytest
from played import written
from playwright.sync_api import expect
from screens import HOSTILE, alarm, dropped

import polarize

THREEBET = "B: raises $2 to $3; S: raises $4 to $7; X: folds; B: calls $4"
FLOP = "*** FLOP *** [Ks 7s 2h]"
TO_THE_RIVER = f"{FLOP}; *** TURN *** [Ks 7s 2h] [9d]; *** RIVER *** [Ks 7s 2h 9d] [4c]"
SHOWN = "*** SHOW DOWN ***; S: shows [{}]; B: shows [Qs Qd]; {} collected $51 from pot"
PAUSE = """fetch("api/hands/pause", {method: "POST", body: '{"is_paused": true}',
    headers: {"content-type": "application/json"}})"""
# By the hand's number: the play, the pot and the small blind's cards.
PLAYS = {
    1: ("B: folds; S: folds; X collected $1 from pot", 1, "7c 2d"),
    2: (
        "B: raises $24 to $25; S: calls $24.50; X: folds; "
        f"{TO_THE_RIVER}; {SHOWN.format('Kh Kd', 'S')}",
        51,
        "Kh Kd",
    ),
    3: (
        f"{THREEBET}; {FLOP}; S: checks; B: bets $5; S: folds; B collected $15 from pot",
        15,
        "Ah Kd",
    ),
    4: (
        f"{THREEBET}; {FLOP}; S: bets $18; B: calls $18; "
        f"{TO_THE_RIVER.removeprefix(f'{FLOP}; ')}; {SHOWN.format('As Js', 'B')}",
        51,
        "As Js",
    ),
}


def hand(number, name="S"):
    play, pot, cards = PLAYS[number]
    text = written(play, pot, (25,) * 3, ("S", "X", "B"), number, {"S": cards})
    return re.sub(r"\bS\b", name, text).replace("2026/01/01", f"2026/01/0{number}")


def lists(page, *numbers):
    expect(page.locator(".hand-list td:last-child")).to_have_text([*map(str, numbers)])


@pytest.fixture
def page(visit, folder):
    return visit("hands?tree=quick")


def test_every_hand_is_listed_found_filtered_sorted_and_marked(page):
    dropped(page, "".join(map(hand, PLAYS)))
    lists(page, 4, 3, 2, 1)
    expect(page.locator(".marking")).to_contain_text("4 of 4 marked")
    lost = polarize.review_hands("hands.txt", tree="quick").hands.set_index("hand_id").ev_lost
    rows = page.locator(".hand-list tbody tr")
    expect(rows.nth(1).locator("td")).to_have_text(
        [
            *("Replay A♥K♦", "K♠7♠2♥", "-7.0", f"{lost['3']:.2f}"),
            *(re.compile("flop: should (call|raise).*, not fold"), "SB", "15.0"),
            *("2026-01-03 01:00", "PokerStars", "3"),
        ]
    )
    for text, found in {"KK": [2], "AJs+, 72o": [4, 1], "9d Ks 7s": [4, 2], "3": [3]}.items():
        page.fill("[name=find]", text)
        lists(page, *found)
    page.fill("[name=find]", "")
    page.click("th >> text=Result")
    lists(page, 2, 1, 3, 4)
    page.click("th >> text=Lost")
    expect(rows.first).to_contain_text("not fold")
    page.select_option("[name=pot_type]", "3bet")
    lists(page, 3, 4)
    page.select_option("[name=seat]", "btn")
    expect(alarm(page)).to_contain_text("No hand passes the filters")
    expect(page.locator(".hand-list")).to_be_hidden()


def test_marking_keeps_to_the_filters_takes_the_largest_pot_first_and_waits(page, monkeypatch):
    from polarize.hands.marks.losses import Losses

    rounds, whole = [], Losses._round
    monkeypatch.setattr(Losses, "_round", lambda own, keys: rounds.append(keys) or whole(own, keys))
    page.goto(f"{page.url}&pot_type=3bet")
    dropped(page, "".join(map(hand, PLAYS)))
    expect(page.locator(".marking")).to_contain_text("2 of 2 marked")
    assert rounds == [[4], [3]]
    expect(page.locator(".command pre:visible")).to_contain_text("--pot-type 3bet")

    page.evaluate(PAUSE)
    page.click("text=Clear the filters")
    expect(page.locator(".marking")).to_contain_text("2 of 4 marked. Paused.")
    page.click("text=Go on marking")
    expect(page.locator(".marking")).to_contain_text("4 of 4 marked")


def test_two_names_are_one_player_and_an_import_is_undone(page):
    dropped(page, "AA,KK")
    expect(alarm(page)).to_contain_text("hands.txt: It is no hand history")
    dropped(page, hand(1, HOSTILE) + hand(2, "Me, too"))
    expect(page.locator(".views")).to_contain_text("2 players are pooled")
    for name, numbers in ((HOSTILE, [1]), ("Me, too", [2, 1])):
        page.fill("[name=player]", name)
        page.keyboard.press("Enter")
        lists(page, *numbers)
    page.click(".views >> text=Results")
    expect(page.locator(".results")).to_contain_text("The player won 25.5 bb in 2 hands")

    page.click(".views >> text=Every hand")
    expect(page.locator(".marking")).to_contain_text("2 of 2 marked")
    page.evaluate(PAUSE)
    dropped(page, hand(3, HOSTILE) + hand(2, "Me, too"))
    lists(page, 3, 2, 1)
    expect(page.locator(".marking")).to_contain_text("2 of 3 marked")
    page.click("button:text-is('Undo')")
    lists(page, 2, 1)
    page.click("text=1 import so far")
    page.click("text=Undo…")
    page.click("text=Yes, remove 2 hands")
    expect(page.locator("text=Drop in your hand histories")).to_be_visible()


def test_warnings_and_skipped_hands_leave_the_list_in_view(page):
    cut = [hand(3).replace("#3", f"#{n}").replace("S: folds", "") for n in range(10, 40)]
    warned = {"warnings": [f"Warning {n}. {'Many words. ' * 20}" for n in range(10)]}
    page.route("**/api/hands/list*", lambda r: r.fulfill(json=r.fetch().json() | warned))
    dropped(page, "".join([hand(1), *cut]))
    expect(page.locator("text=Read 1 hand, and skipped 30.")).to_be_in_viewport()
    expect(page.locator("text=9 more warnings")).to_be_visible()
    expect(page.locator(".hand-list tbody tr")).to_be_in_viewport()
    page.unroute_all(behavior="wait")


def test_a_hand_is_replayed_from_the_first_post_to_the_showdown(visit, folder):
    page = visit("hands?tree=quick", width=390, color_scheme="dark")
    dropped(page, hand(4))
    page.click(".hand-list tbody tr")
    said, rival = page.locator(".replay-said"), page.locator(".felt [data-seat=BTN]")
    expect(said).to_have_text("SB posts 0.5")
    expect(page.locator(".felt")).to_be_in_viewport()
    scenes = (
        *("BB posts 1", "BTN raises to 3", "SB raises to 7", "BB folds", "BTN calls 4"),
        *("Flop: K♠7♠2♥", "SB bets 18, all-in", "BTN calls 18, all-in", "Turn: 9♦", "River: 4♣"),
    )
    pots = (1.5, 4.5, 11, 11, 15, 15, 33, 51, 51, 51)
    for scene, pot in zip(scenes, pots, strict=True):
        page.keyboard.press("ArrowRight")
        expect(said).to_have_text(scene)
        expect(page.locator(".pot")).to_have_text(f"Pot {pot} bb")
        assert rival.locator(".back").count() == (0 if scene in scenes[-2:] else 2)
    page.get_by_label("Step on").click()
    expect(said).to_have_text(
        "SB loses with ace high; BTN wins 51 with a pocket pair under the top card"
    )
    expect(rival).to_contain_text("Q♠Q♦BTN51")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_each_mark_is_in_its_place_and_opens_in_table_or_solve(page):
    dropped(page, hand(3))
    page.click(".hand-list >> text=Replay")
    review = polarize.review_hands("hands.txt", tree="quick")
    mark, fold = page.locator(".replay-mark"), review.decisions.iloc[-1]
    page.click(".replay-story button.mistake:has-text('SB folds')")
    page.reload()
    expect(mark).to_contain_text(f"A mistake: it loses {fold.ev_lost:.2f} bb")
    expect(mark).to_contain_text(fold.why)
    assert fold.why.lower().startswith(fold.best)

    page.click("text=Open in Solve")
    expect(page.locator(".origin")).to_contain_text("the flop of hand 3")
    expect(page.locator(".line-so-far [aria-current]")).to_contain_text("BTN bet")
    expect(page.locator(".why")).to_contain_text(f"{fold.ev_lost:.2f}")
    expect(page.locator(".why [aria-pressed=true]")).to_have_text("A♥K♦")
    page.go_back()
    page.click(".replay-story >> text=SB raises")
    expect(mark).to_contain_text(review.preflop.why[0])
    page.click("text=Open in Table")
    expect(page.locator(".explorer h2").first).to_contain_text("SB, after BTN")
    expect(page.locator(".explorer .combos h4")).to_have_text("AKo")
    expect(page.locator("[name='game stack']")).to_have_value("25")
