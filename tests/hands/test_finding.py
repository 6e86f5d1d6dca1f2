"""Finding hands: the filters, several names for one player, and an import undone."""

from pathlib import Path

import pytest
from played import written

from polarize import InputError, find_leaks, read_hands, review_hands

pytestmark = pytest.mark.usefixtures("folder")

BETS = "Big: bets $2; Button: folds; Big collected ${} from pot"
HANDS = {
    "limped": written(
        f"Button: calls $1; Small: folds; Big: checks; *** FLOP *** [Ah 7h 2h]; {BETS.format(2.5)}",
        2.5,
        number="1",
        cards={"Big": "Kh Kd"},
    ),
    "raised": written(
        "Button: raises $1 to $2; Small: calls $1.5; Big: calls $1; *** FLOP *** [9c 9d 2h]; "
        f"Small: checks; {BETS.format(6).replace('folds', 'folds; Small: folds')}",
        6,
        number="2",
        cards={"Button": "7c 6c"},
    ),
    "3bet": written(
        "Button: raises $1 to $2; Small: raises $6 to $8; Big: folds; Button: folds; "
        "Small collected $5 from pot",
        5,
        number="3",
        cards={"Small": "As Ks"},
    ),
}


def ids(**filters):
    Path("hands.txt").write_text("".join(HANDS.values()))
    return " ".join(read_hands("hands.txt", **filters).hands.hand_id)


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"seat": "Button"}, "2"),
        ({"pot_type": "limped"}, "1"),
        ({"pot_type": "raised"}, "2"),
        ({"pot_type": "3-bet"}, "3"),
        ({"flop_players": 3}, "2"),
        ({"texture": "monotone"}, "1"),
        ({"texture": "Ace high"}, "1"),
        ({"texture": "paired, rainbow"}, "2"),
        ({"holding": "KK,AKs"}, "1 3"),
        ({"result": "lost"}, "2"),
        ({"result": "won", "seat": "sb"}, "3"),
        ({"player": "Big", "result": "won"}, "1 2"),
    ],
)
def test_a_filter_keeps_just_its_hands(filters, found):
    assert ids(**filters) == found


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ({"texture": "wet"}, '"wet"'),
        ({"seat": "middle"}, '"middle"'),
        ({"holding": "KX9"}, "KX9"),
        ({"pot_type": "4bet"}, "No hand passes"),
        ({"player": ["Big", "Bog"]}, '"Bog"'),
    ],
)
def test_a_bad_filter_is_named(filters, said):
    with pytest.raises(InputError, match=said):
        ids(**filters)


def test_review_and_leaks_take_the_filters():
    ids()
    assert review_hands("hands.txt", pot_type="3bet").hands.hand_id.tolist() == ["3"]
    assert find_leaks("hands.txt", minutes=0, holding="AKs").summary["hands"] == 1


def test_two_names_are_one_player():
    Path("hands.txt").write_text(HANDS["limped"] + HANDS["3bet"])
    found = read_hands("hands.txt", player=["Big", "Big", "Small"], holding="KK+,AK")
    assert dict(found.heroes) == {"Big or Small": 2}
    assert found.winnings.net_bb[0] == pytest.approx(1.5 + 3)


def test_an_import_is_undone_but_for_the_hands_that_another_has():
    for name, kinds in (("a.txt", ["limped", "raised"]), ("b.txt", ["raised", "3bet"])):
        Path(name).write_text("".join(HANDS[kind] for kind in kinds))
        read_hands(name, db="my.duckdb")
    imports = read_hands("b.txt", db="my.duckdb").imports
    assert imports.drop(columns="time").to_numpy().tolist() == [[1, "a.txt", 2], [2, "b.txt", 1]]
    assert read_hands(db="my.duckdb", forget=1).hands.hand_id.tolist() == ["2", "3"]
    with pytest.raises(InputError, match="no import"):
        read_hands(db="my.duckdb", forget=1)
    with pytest.raises(InputError, match="nothing else"):
        read_hands("a.txt", db="my.duckdb", forget=2)
    assert read_hands(db="my.duckdb", forget=2).summary["hands"] == 0


def test_a_name_owns_a_log_that_does_not_say_whose_it_is():
    entries = [
        '-- starting hand #1 (id: a)  (No Limit Texas Hold\'em) (dealer: "Ann @ a") --',
        'Player stacks: #1 "Ann @ a" (100) | #2 "Bo @ b" (100)',
        "Your hand is A♠, K♠",
        '"Ann @ a" posts a small blind of 1',
        '"Bo @ b" posts a big blind of 2',
        '"Ann @ a" folds',
        '"Bo @ b" collected 2 from pot',
        "-- ending hand #1 --",
    ]
    rows = ('"' + entry.replace('"', '""') + '",2024-01-01T00:00:00Z,1' for entry in entries[::-1])
    Path("log.csv").write_text("\n".join(["entry,at,order", *rows]), "utf-8")
    assert read_hands("log.csv").hands.cards.isna().all()
    with pytest.warns(UserWarning, match="does not say whose"):
        assert read_hands("log.csv", player="Ann").hands.cards.tolist() == ["AsKs"]
