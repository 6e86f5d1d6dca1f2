"""Several sizes against known calls, worked by hand."""

import re

import pytest
from pytest import approx

from polarize import InputError, InputWarning, exploit_river

SPOT = {"board": "Kd8c5h2s2d", "hero": "AsAh,4s4h", "villain": "QQ,JJ,TT", "pot": 10}


@pytest.mark.parametrize("who", [{"calls": ["QQ", "QQ-TT"]}, {"calls_top": [1 / 3, "100%"]}])
def test_each_size_has_its_own_calls_in_the_order_given(who):
    result = exploit_river(**SPOT, stack=15, bet=["allin", "60%"], **who)
    hands = result.hands.set_index("hand")
    # Aces win 6 from all, or 15 from a third. A bluff needs folds, and only the all-in gets them.
    assert hands.loc["AsAh", ["size", "ev_bet"]].tolist() == approx([0.6, 16])
    assert hands.loc["4s4h", ["size", "ev_bet"]].tolist() == approx([1.5, 10 * 2 / 3 - 5])
    assert (result.summary["bet"], result.summary["call_share"]) == approx((15, 1 / 3))


def test_one_range_for_several_sizes_gets_a_warning():
    with pytest.warns(InputWarning, match="every size with the same hands"):
        assert exploit_river(**SPOT, bet=[0.5, 2], calls="QQ").hands["size"].tolist() == [2, 0.5]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"bet": "allin", "calls": "QQ"}, "needs the `stack`"),
        ({"bet": [1, 2, 3], "calls": ["QQ", "JJ"]}, "given 2 times"),
        ({"bet": [2, "allin"], "stack": 15, "calls": ["QQ", "JJ"]}, "Two sizes come to 15"),
    ],
)
def test_bad_input(options, named):
    with pytest.raises(InputError, match=named):
        exploit_river(**SPOT, **options)


def test_the_report_says_which_hands_take_which_size(cli):
    spot = "Kd8c5h2s2d --hero AA,44 --villain QQ-TT --pot 10 --stack 15"
    said = cli(*f"exploit {spot} --bet allin --bet 60% --calls QQ --calls random".split()).stdout
    assert re.findall(r"(\w+ \d+ bb) +(AA|44)", said) == [
        ("Value 6 bb", "AA"),
        ("Bluff 15 bb", "44"),
    ]
