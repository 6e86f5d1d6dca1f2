"""Hand histories, against pokerkit and against hands whose figures are worked out here."""

import io
import json
import random
import re
import warnings
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from played import as_played, at_random, written
from pokerkit import HandHistory

from polarize import InputError, Range, read_hands, solve_small_blind
from polarize.hands.hand import Hand
from polarize.hands.inputs.histories import Upload
from polarize.hands.sites import read_history
from polarize.hands.store.rows import rows_of

STEAL = "Button: raises $2 to $3; Small: folds; Big: folds; Uncalled bet ($2) returned to Button"
TO_THE_FLOP = "Button: raises $2 to $3; Small: folds; Big: calls $2; *** FLOP *** [9s 7s 4h]"
BET_AND_FOLD = f"{TO_THE_FLOP}; Big: checks; Button: bets $4; Big: folds"
GOOD = written(BET_AND_FOLD, "6.50", cards={"Big": "Ah Kd"})
SAMPLE = at_random(random.Random(3), 1)


def read(text, encoding="utf-8", **options):
    return read_hands(Upload("hands.txt", io.BytesIO(text.encode(encoding))), **options)


def test_random_hands_read_as_pokerkit_played_them():
    luck = random.Random(0)
    texts, tables, pots, boards = zip(*(at_random(luck, n) for n in range(100)), strict=True)
    stars = read("\n\n".join(texts))
    phh = read("\n".join(f"[{n}]\n{table}" for n, table in enumerate(tables)))
    for result in (stars, phh):
        assert result.skipped.empty, result.skipped.reason[0]
        assert result.hands.pot.tolist() == pytest.approx([pot / 100 for pot in pots])
        assert result.hands.board.fillna("").tolist() == list(boards)
    assert stars.hands.loc[:, :"line"].equals(phh.hands.loc[:, :"line"])
    assert stars.classes.equals(phh.classes)


def test_pokerkits_own_reading_of_the_text_gives_the_same_hand():
    text = GOOD.replace("*** SUM", "Button collected $6.50 from pot\n*** SUM") + "\n\n\n"
    with warnings.catch_warnings(action="ignore"):
        (theirs,) = HandHistory.from_pokerstars(text)
    columns = ["players", "board", "pot", "position", "cards", "spot", "line"]
    assert read(theirs.dumps()).hands[columns].equals(read(text).hands[columns])


def test_a_hands_row():
    assert read(GOOD).to_dict()["hands"] == [
        {
            **{"hand_id": "1", "file": "hands.txt", "players": 3, "board": "9s7s4h", "pot": 6.5},
            **{"position": "bb", "cards": "AhKd", "spot": "btn-vs-bb", "line": "xbf"},
            **{"site": "PokerStars", "time": "2026-01-01 01:00:00", "game": "cash"},
            **{"big_blind": 1, "currency": "USD", "table_size": 9, "rake_bb": 0},
        }
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", " \r\n"),
        lambda text: text.replace("$", "€"),
        lambda text: text.replace("Big", "a: folds [x] (1)"),
        lambda text: text.replace("Big", "<b>José</b>"),
        lambda text: text.replace("Hand #", "Zoom Hand #"),
        lambda text: text.replace("PokerStars", "Poker").replace(":  Hold", ": Hold"),
        lambda text: text.replace("Big: checks", 'Small said, "Big: bets $9"\nBig: checks'),
        lambda text: text.replace("Big: checks", 'X said, "PokerStars Hand #2: hi"\nBig: checks'),
        lambda text: text.replace(
            "Big: checks", 'X said, "*** SUMMARY *** Total pot 9"\nBig: checks'
        ),
        lambda text: text.replace("Big: checks", "New joins the table at seat #5\nBig: checks"),
        lambda text: f"Transcript of your last hand\n*********** # 1 **************\n{text}",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_reads_the_same_however_it_is_written(change, encoding):
    assert as_played(read(change(GOOD), encoding)) == as_played(read(GOOD))


def test_a_player_who_sits_out_has_no_position():
    away = GOOD.replace("Small: posts", "Seat 7: Away ($9 in chips) is sitting out\nSmall: posts")
    assert read(away).to_dict() == read(GOOD).to_dict()


@pytest.mark.parametrize(
    ("post", "play", "pot"),
    [
        (
            "New: posts small & big blinds $1.50",
            "New: checks; Button: raises $2 to $3; New: folds",
            4,
        ),
        ("New: posts small blind $0.50", "New: folds; Button: raises $2 to $3", 3),
        ("New: posts straddle $2", "Button: raises $4 to $6; New: folds", 5.5),
        ("New: straddle $2", "Button: raises $4 to $6; New: folds", 5.5),
    ],
)
def test_dead_blinds_and_straddles(post, play, pot):
    names = ("Small", "Big", "New", "Button")
    text = written(f"{play}; Small: folds; Big: folds", pot, [100] * 4, names)
    result = read(text.replace("*** HOLE", f"{post}\n*** HOLE"), player="Button")
    assert result.hands[["pot", "position"]].to_numpy().tolist() == [[pot, "btn"]]


def test_positions_count_back_from_the_button():
    names = list("ABCDEFGH")
    folds = "; ".join(f"{name}: folds" for name in [*names[2:], "A"])
    text = written(folds, 1, [100] * 8, names)
    found = [read(text, player=name).hands.position[0] for name in names]
    assert found == ["sb", "bb", "utg", "utg", "utg", "hj", "co", "btn"]
    no_small = text.replace("A: posts small blind $0.50\nB:", "A:").replace("A: folds", "B: folds")
    assert read(no_small.replace("pot $1", "pot $0"), player="A").hands.position[0] == "bb"


def test_heads_up_the_button_is_the_small_blind_and_acts_last():
    play = "B: raises $2 to $3; A: calls $2; *** FLOP *** [9s 7s 4h]; A: bets $2; B: folds"
    row = read(written(play, 6, names=("A", "B")), player="B").hands.iloc[0]
    assert (row.position, row.spot, row.line) == ("sb", "sb-vs-bb", "bf")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("pot $6.50", "pot $7", "add up to 6.5, but its total pot is 7"),
        ("Big: checks\n", "", '"Button" acts out of turn on the flop'),
        ("Big: folds\n", "", '"Big" has an action missing on the flop'),
        ("calls $2", "calls $1", "does not match"),
        ("bets $4", "bets $400", "more than the stack"),
        ("bets $4", "bets $4,5", '"$4,5" is not an amount'),
        ("Ah Kd", "9s Kd", "9s is dealt twice"),
        ("Ah Kd", "Ah Kd 2c 3c", "4 cards"),
        ("Hold'em No Limit", "Hold'em Limit", "not no-limit"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "not no-limit"),
        ("Small: posts", "Seat 7: Silent ($9 in chips)\nSmall: posts", "never acts"),
        ("*** SUMMARY ***\nTotal pot $6.50 | Rake $0", "", "cut short"),
        ("PokerStars Hand", "Stars", "first line is missing"),
    ],
)
def test_a_bad_hand_is_listed_and_the_rest_are_read(old, new, reason):
    first, last = (GOOD.replace("#1:", f"#{n}:") for n in (7, 8))
    result = read(first + GOOD.replace(old, new) + last)
    assert result.hands.hand_id.tolist() == ["7", "8"]
    (found,) = result.skipped.reason
    assert reason in found


def test_choices_stop_when_a_third_player_enters():
    cards = {"Small": "Ah Ad", "Big": "Kh Qh", "Button": "Js Jd"}
    opens = "Button: raises $2 to $3"
    squeeze = f"{opens}; Small: calls $2.50; Big: raises $9 to $12; Button: folds; Small: folds"
    threebet = f"{opens}; Small: raises $7 to $10; Big: folds"
    fourbet = f"{threebet}; Button: raises $12 to $22; Small: folds"
    result = read(written(squeeze, 9, cards=cards) + written(fourbet, 21, number=2, cards=cards))
    made = result.classes.query("count > 0").to_numpy().tolist()
    assert made == [
        ["btn-first-in", "JJ", "raise", 2],
        ["sb-vs-btn-open", "AA", "call", 1],
        ["sb-vs-btn-open", "AA", "raise", 1],
        ["btn-vs-sb-threebet", "JJ", "raise", 1],
        ["sb-vs-btn-fourbet", "AA", "fold", 1],
    ]
    assert result.ranges["sb-vs-btn-fourbet/fold"] == Range.parse("AA")
    assert result.ranges["sb-vs-btn-fourbet/fold-of-all"] == Range.parse("AA:0.5")


def test_cards_that_are_only_shown_make_no_range():
    result = read(GOOD.replace("Big: folds", "Big: folds\nButton: shows [2c 2d]"), player="Button")
    assert (result.hands.cards[0], result.choices["count"].sum(), result.ranges) == ("2d2c", 1, {})


def test_the_ranges_that_are_written_serve_as_a_villain(cli):
    raised = "Button: raises $2 to $3; Small: folds; Big: raises $7 to $10; Button: folds"
    again = written(raised, "6.50", number=2, cards={"Big": "As Kc"})
    Path("hands.txt").write_text(GOOD + again)
    assert cli("hands", "hands.txt", "--out", "mine").exit_code == 0
    spot = "mine/ranges.ini#bb-vs-btn-open"
    mine = solve_small_blind(call=f"{spot}/call", threebet=f"{spot}/raise", shove=f"{spot}/fold")
    assert (
        mine.summary == solve_small_blind(call="AKo:0.5", threebet="AKo:0.5", shove="none").summary
    )


def test_folders_zips_and_pipes_count_a_hand_once(cli):
    Path("all/deep").mkdir(parents=True)
    Path("all/deep/a.txt").write_text(GOOD.rstrip() + written(STEAL, "2.50", number=2))
    Path("all/notes.txt").write_text("Unibet Hand #1")
    with zipfile.ZipFile("all/b.zip", "w") as archive:
        archive.writestr("b.txt", GOOD + written(STEAL, "2.50"))  # one number, and other play
    done = json.loads(
        cli("hands", "all", "-", "--json", stdin=Path("all/b.zip").read_bytes()).stdout
    )
    assert (done["summary"]["hands"], done["summary"]["repeats"]) == (3, 3)
    assert ["Unibet" in row["reason"] for row in done["skipped"]] == [True]


def test_a_file_longer_than_a_chunk():
    text = "".join(GOOD.replace("#1:", f"#{n}:") for n in range(400))
    assert read(text).hands.hand_id.tolist() == list(map(str, range(400)))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("AA,KK", "no hand history"),
        ("", "empty"),
        ("Full Tilt Poker Game #1: x", "Full Tilt"),
        ("PK\x03\x04", "damaged"),
    ],
)
def test_a_file_with_no_hands_is_refused(text, named):
    with pytest.raises(InputError, match=f"hands.txt.*{named}"):
        read(text)


def test_an_unknown_player():
    with pytest.raises(InputError, match='Did you mean "Button"'):
        read(GOOD, player="button")


@settings(max_examples=600)
@given(st.randoms(), st.booleans())
def test_a_mangled_hand_is_read_or_listed(luck, as_phh):
    words = re.split(r"(\W)", SAMPLE[as_phh])
    for _ in range(3):
        words[luck.randrange(len(words))] = luck.choice([*words, "", "0", "9" * 400, "\n", "-1"])
    found = [*read_history(io.BytesIO("".join(words).encode()), "hands.txt")]
    assert {one.file for one in found} <= {"hands.txt"}
    if hands := [one for one in found if isinstance(one, Hand)]:
        assert len(rows_of(enumerate(hands), keeps_all_text=False).hands) == len(hands)
