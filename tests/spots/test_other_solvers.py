"""PioSOLVER's and TexasSolver's files, by each tool's own meaning."""

from pathlib import Path

import pytest
from narrow_spots import amounts, spot_of

from polarize import InputError, InputWarning, Range

PIO = """#TreeBuilding#V2
#Range0#AA,KK:0.5
#Range1#QQ,AKs
#Board#Td 8c 3s 2h
#Pot#60
#EffectiveStacks#970
#AllinThreshold#50
#MergeSimilarBets#True
#TurnConfig.BetSize#33 75
#TurnConfig.RaiseSize#3x
#TurnConfigIP.BetSize#100c
#TurnConfigIP.AddAllin#True
#RiverConfig.BetSize#50
#RiverConfig.DonkBetSize#20
#Rake.Enabled#True
#Rake.Fraction#0.05
#Rake.Cap#30
"""


TEXAS = """set_pot 60
set_effective_stack 970
set_board Td,8c,3s,2h
set_range_oop AA,KK:0.5
set_range_ip QQ,AKs
set_bet_sizes oop,turn,bet,33,75
set_bet_sizes oop,turn,raise,3x
set_bet_sizes ip,turn,bet,166.6666666
set_bet_sizes ip,turn,allin
set_bet_sizes oop,river,bet,50
set_bet_sizes oop,river,donk,20
set_allin_threshold 0.5
build_tree
set_use_isomorphism 1
"""


@pytest.mark.filterwarnings("ignore:.*(cannot be raised|differently)")
@pytest.mark.parametrize(
    ("text", "unfollowed"), [(PIO, "MergeSimilarBets"), (TEXAS, "isomorphism")]
)
def test_another_solvers_spot(folder, text, unfollowed):
    with pytest.warns(InputWarning, match=unfollowed):
        spot = spot_of(text)
    assert (str(spot.board), spot.ranges[0], spot.tree.betting.pot) == (
        "Td8c3s2h",
        Range.parse("AA,KK:0.5"),
        60,
    )
    assert spot.tree.betting.rake == ((0.05, 30) if text is PIO else (0, None))
    found = [amounts(spot.tree, line) for line in ("", "x", "b33", "xx-", "xx-x")]
    facing_a_bet = [19.8, 19.8] if text is PIO else [19.8, 19.8, 970]  # IP has no raise size
    assert found == [[0, 19.8, 45], [0, 100, 970], facing_a_bet, [0, 30], [0]]
    bet = "xb100bb" if text is PIO else "xb166.667"
    assert [amounts(spot.tree, bet), amounts(spot.tree, f"{bet}c-")] == [[100, 100, 300], [0, 52]]


PIO_START = (
    "#Type#NoLimit\n#Range0#AA\n#Range1#QQ\n#Board#Kd 8c 5h 2s\n#Pot#100\n#EffectiveStacks#1300\n"
)
TEXAS_START = (
    "set_pot 100\nset_effective_stack 1300\nset_board Kd,8c,5h,2s\n"
    "set_range_oop AA\nset_range_ip QQ\n"
)


def spot_with(lines):
    start = PIO_START if lines.startswith("#") else TEXAS_START
    return spot_of(start + lines.replace(" | ", "\n").replace("set ", "set_bet_sizes "))


BET, ADD = "#TurnConfig.BetSize#50", "#TurnConfig.AddAllin#"
LIMIT = "#AddAllinOnlyIfLessThanThisTimesThePot#"
RAISES = "set oop,turn,bet,50 | set ip,turn,raise,50 | set oop,turn,raise,50"


@pytest.mark.filterwarnings("ignore:.*(no sizes for|cannot be raised)")
@pytest.mark.parametrize(
    ("lines", "line", "expected"),
    [
        (f"{ADD}True", "", [0]),
        (f"{BET} | {ADD}1", "", [0, 50, 1300]),
        (f"{BET} | {ADD}no", "", [0, 50]),
        (f"{BET} | {ADD}True | {LIMIT}1200", "", [0, 50]),
        (f"{BET} | {ADD}True | {LIMIT}1400", "", [0, 50, 1300]),
        (
            f"{BET} | #TurnConfigIP.RaiseSize#3x | #TurnConfigIP.AddAllin#True | {LIMIT}700",
            "b",
            [0, 50, 150, 1300],
        ),
        (f"{BET} | #TurnConfigIP.RaiseSize#4x | #TurnConfig.RaiseSize#3x", "br", [200, 200, 500]),
        (
            f"{BET} | #TurnConfigIP.RaiseSize#3x | #TurnConfig.RaiseSize#3x | "
            "#TurnConfigIP.Dont3bet#True",
            "brr",
            [350, 350],
        ),
        ("#TurnConfig.BetSize#3e, 1e", "", [0, 100, 1300]),
        ("#TurnConfig.BetSize#600c | #TurnConfigIP.RaiseSize#1e", "b", [600, 600, 1300]),
        ("#TurnConfig.BetSize#25%;50 % | 75", "", [0, 25, 50, 75]),
        (f"{BET} | {BET} | #AllinThreshold#3%", "", [0, 1300]),
        ("set oop,turn,bet,33 75", "", [0, 33, 75]),
        ("set oop;turn;bet;33;75", "", [0, 33, 75]),
        ("set oop,turn,bet,620,630 | set_allin_threshold 0.5", "", [0, 620, 1300]),
        ("set ip,turn,bet,50 | set oop,river,allin", "xbc-", [0, 1250]),
        (f"{RAISES} | set_raise_limit 2", "br", [150, 150]),
        (f"{RAISES} | set_raise_limit 3", "br", [150, 150, 350]),
    ],
)
def test_the_amounts_at_a_node(folder, lines, line, expected):
    assert amounts(spot_with(lines).tree, line)[1:] == expected[1:]


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("#Pot#60", 'line 7: "Pot" is "60" here, and "100" on line 5'),
        (f"{BET} | {ADD}maybe", "neither True nor False"),
        ("#ICM.Enabled#True", "only for chips"),
        ("#AllinThreshold#0.67", "where Pio has a percent"),
        ("#TurnConfig.BetSize#37,5", "decimal comma"),
        ("#TurnConfig.BetSize#3e200%", '"3e200%" is not'),
        ("set ip,turn,raise,2,5x", '"2,5x" may have a decimal comma'),
        ("set oop,turn,bet,50 | set oop,turn,bet,75", "Keep one"),
        ("set oop,turn,bet,half", '"half" is not a percent'),
        ("set_raise_limit 0", "set_raise_limit"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(folder, lines, named):
    with pytest.raises(InputError, match=named):
        spot_with(lines)


def test_a_limit_game_is_refused(folder):
    with pytest.raises(InputError, match='"Limit", and polarize solves only no-limit'):
        spot_of(PIO_START.replace("NoLimit", "Limit"))


@pytest.mark.filterwarnings("ignore:.*(no sizes for|cannot be raised)")
def test_a_multiple_in_a_texassolver_file_gets_a_warning(folder):
    with pytest.warns(InputWarning, match='read "2.5x" differently'):
        assert (
            amounts(spot_with("set oop,turn,bet,50 | set ip,turn,raise,2.5x").tree, "b")[-1] == 125
        )


@pytest.mark.filterwarnings("ignore:.*no sizes for")
@pytest.mark.parametrize("start", [PIO_START, TEXAS_START])
def test_a_wrapped_range_keeps_all_its_lines(folder, start):
    spot = spot_of(start.replace("AA", "AA,KK:0.5,\n  44,33\n\n,AKs"))
    assert spot.ranges[0] == Range.load("spot", "OOP") == Range.parse("AA,KK:0.5,44,33,AKs")
    Path("cut").write_text(start.replace("AA", "AA:0.3\n33,KK"))
    with pytest.raises(InputError, match="inside a weight"):
        Range.load("cut", "OOP")
