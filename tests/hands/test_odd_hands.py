"""Copies of a hand, odd blinds, and the ways in which sites write an ordinary hand."""

import io
import json
import re
from pathlib import Path

import pytest
from played import as_played, written

from polarize import read_hands
from polarize.hands.inputs.histories import Histories, Upload

STEAL = "Button: raises $2 to $3; Small: folds; Big: folds"
TO_THE_FLOP = "Button: raises $2 to $3; Small: folds; Big: calls $2; *** FLOP *** [9s 7s 4h]"
GOOD = written(
    f"{TO_THE_FLOP}; Big: checks; Button: bets $4; Big: folds", "6.50", cards={"Big": "Ah Kd"}
)
FOUR = ("Small", "Big", "New", "Button")


def uploads(*texts):
    data = (text.encode() if isinstance(text, str) else text for text in texts)
    return [Upload(f"{n}.txt", io.BytesIO(one)) for n, one in enumerate(data)]


def read(*texts, **options):
    return read_hands(uploads(*texts), **options)


def phh(actions, stacks="[200, 200, 200]", blinds="[1, 2, 0]", more=""):
    table = f"variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = {blinds}\n"
    return f"{table}starting_stacks = {stacks}\nactions = {actions.split('; ')}\n{more}\n"


@pytest.mark.parametrize("number", ["", "hand = 7"])
def test_hands_that_differ_only_in_their_cards_are_distinct(number):
    texts = [phh(f"d dh p3 {cards}; p3 f; p1 f", more=number) for cards in ("7c2d", "8c2d", "2d7c")]
    summary = read(*texts).summary
    assert (summary["hands"], summary["repeats"]) == (2, 1)


def test_a_number_that_comes_again_with_other_players_or_stacks_is_another_hand():
    hand = written(STEAL, "2.50")
    assert (
        read(hand, hand.replace("Big", "Other"), hand.replace("$100", "$90")).summary["hands"] == 3
    )


@pytest.mark.parametrize("order", [1, -1])
def test_the_copy_that_knows_most_cards_is_kept(order):
    copies = [written(STEAL, "2.50"), written(STEAL, "2.50", cards={"Button": "As Kd"})]
    result = read(*copies[::order], copies[0])
    assert (result.hands.cards.tolist(), result.summary["repeats"]) == (["AsKd"], 2)
    assert result.classes["count"].sum() == result.choices["count"].sum() == 1


def test_a_better_copy_is_kept_from_a_pipe_too(cli):
    both = written(STEAL, "2.50") + written(STEAL, "2.50", cards={"Button": "As Kd"})
    assert [
        row["cards"] for row in json.loads(cli("hands", "-", "--json", stdin=both).stdout)["hands"]
    ] == ["AsKd"]


def test_a_player_who_folded_has_no_spot():
    assert [read(GOOD, player=name).to_dict()["hands"][0]["spot"] for name in ("Small", "Big")] == [
        None,
        "btn-vs-bb",
    ]


RUN_OUT = "*** FLOP *** [9s 7s 4h]; *** TURN *** [9s 7s 4h] [2c]; *** RIVER *** [9s 7s 4h 2c] [2d]"
BLINDS = "Small: posts small blind $0.50\nBig: posts big blind $1"


@pytest.mark.parametrize(
    ("posts", "stacks", "play", "pot", "seats"),
    [
        (
            "Big: posts the ante $0.10 and is all-in; Small: posts small blind $0.50",
            (9, 0.1, 9, 9),
            f"New: folds; Button: raises $2 to $3; Small: folds; {RUN_OUT}",
            1.1,
            "sb bb co btn",
        ),
        (
            "Small: posts the ante $0.10 and is all-in; Big: posts big blind $1",
            (0.1, 9, 9, 9),
            f"New: folds; Button: folds; {RUN_OUT}",
            0.1,
            "sb bb co btn",
        ),
        (
            "Small: posts small blind $0.50; Big: posts big blind $0.30 and is all-in",
            (9, 0.3, 9, 9),
            f"New: folds; Button: folds; {RUN_OUT}",
            0.6,
            "sb bb co btn",
        ),
        (
            "Small: posts small blind $1; Big: posts big blind $1; New: posts big blind $1",
            (9,) * 4,
            "New: checks; Button: raises $2 to $3; Small: folds; Big: folds; New: folds",
            4,
            "sb bb co btn",
        ),
        (
            "Small: posts big blind $1; Big: posts big blind $1",
            (9,) * 4,
            "Big: checks; New: folds; Button: raises $2 to $3; Small: folds; Big: folds",
            3,
            "bb hj co btn",
        ),
        (
            "Small: posts big blind $0.40 and is all-in; Big: posts big blind $1",
            (0.4, 9, 9, 9),
            f"Big: checks; New: folds; Button: folds; {RUN_OUT}",
            0.8,
            "bb hj co btn",
        ),
    ],
)
def test_seats_go_by_who_posted_which_blind(posts, stacks, play, pot, seats):
    text = written(play, pot, stacks, FOUR).replace(BLINDS, posts.replace("; ", "\n"))
    (hand,) = Histories(uploads(text))
    assert hand.positions == tuple(seats.split())


def indented(text, indent):
    return "".join(indent + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: indented(text, " "),
        lambda text: indented(text, "\t"),
        lambda text: indented(text, "> "),
        lambda text: text.replace("$", "Rs. "),
        lambda text: text.replace("$", "R$ "),
        lambda text: re.sub(r"\$([\d.]+)", r"\1 €", text),
        lambda text: text.replace("bets $4", "Bet & Muck $4"),
        lambda text: text + "Seat 3: Button (button) mucked [Qh]\n",
        lambda text: text.replace("Big: folds", "Big: folds\nButton: shows [Qh Xx]"),
        lambda text: text.replace("Big", "José").replace("$", "€").encode("cp1252"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
    ],
)
def test_an_ordinary_hand_is_read_however_a_site_writes_it(change):
    assert as_played(read(change(GOOD))) == as_played(read(GOOD))


def test_a_name_keeps_its_accents_in_windows_1252():
    assert (
        read(GOOD.replace("Big", "José").encode("cp1252"), player="José").hands.position[0] == "bb"
    )


BOARD = "d db Qd7h2s; d db 6c; d db Ad"


@pytest.mark.parametrize(
    ("text", "pot"),
    [
        (
            phh(
                f"p3 cbr 6; p1 f; p2 cbr 60; p3 cc; p2 sm KsKh; p3 sm Js; {BOARD}",
                "[inf, inf, inf]",
            ),
            60.5,
        ),
        (phh(f"p3 cc; p1 f; {BOARD}", "[200, 1.4, 200]"), 1.9),
        (
            GOOD.replace("*** HOLE", "Cash Drop to Pot : total $5\n*** HOLE").replace(
                "$6.50", "$11.50"
            ),
            11.5,
        ),
    ],
)
def test_the_pot(text, pot):
    assert read(text).hands.pot.tolist() == pytest.approx([pot])


def test_a_text_history_may_call_just_what_a_short_big_blind_posted():
    text = written(f"Button: calls $0.70; Small: folds; {RUN_OUT}", 1.9, (9, 0.7, 9))
    assert read(text.replace("big blind $1", "big blind $0.70 and is all-in")).hands.pot[0] == 1.9


def test_a_straddled_hand_has_no_choices_and_no_spot():
    play = "Button: raises $4 to $6; Small: folds; Big: folds; New: folds"
    text = written(play, 5.5, (100,) * 4, FOUR, cards={"Button": "As Kd"})
    assert read(text.replace("*** HOLE", "New: posts straddle $2\n*** HOLE")).choices.empty


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (GOOD.replace("$0.50/$1.00", "$1/$2"), 'big blind of 2, but "Big" posts 1'),
        (GOOD.replace("bets $4", "bets $98"), "more than the stack"),
        (GOOD.replace("Big: folds", "Big: raises $0 to $4"), "raises by nothing"),
        (
            GOOD.replace("Big: folds", "Big: calls $4").replace("$6.50", "$14.50"),
            "cut short on the flop",
        ),
        (phh("p3 f; p1 f", more="finishing_stacks = [199, 204, 200]"), 'do not leave "p2" 204'),
        (phh("p3 f; p1 f", more="finishing_stacks = [199, 201, 197]"), 'do not leave "p3" 197'),
    ],
)
def test_a_hand_that_contradicts_itself_is_skipped(bad, reason):
    (found,) = read(written(STEAL, "2.50", number=5), bad).skipped.reason
    assert reason in found


@pytest.mark.parametrize("encodings", [("utf-8", "utf-16"), ("utf-16", "utf-8")])
def test_half_a_file_in_another_encoding_is_listed(encodings):
    halves = GOOD, written(STEAL, "2.50", number=22) + "\n"
    data = b"".join(text.encode(encoding) for text, encoding in zip(halves, encodings, strict=True))
    result = read(data + b"\n" * (len(data) % 2))
    assert (len(result.hands), ["another encoding" in why for why in result.skipped.reason]) == (
        1,
        [True],
    )


@pytest.mark.parametrize(
    "command", [["hands"], ["review", "--oop", "AK", "--ip", "QQ", "--tree", "pot"]]
)
def test_an_escape_in_a_name_reaches_no_file(cli, command):
    Path("hands.txt").write_text(GOOD.replace("Big", "B\x1b[31m\x9b"))
    done = cli(*command, "hands.txt", "--player", "B\x1b[31m\x9b", "--out", "out")
    texts = [done.stdout, *(file.read_text() for file in Path("out").glob("*.[cjhi]*"))]
    assert done.exit_code == 0
    assert [mark for text in texts for mark in ("\x1b", "\x9b", "\\u001b") if mark in text] == []
