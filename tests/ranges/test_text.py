import contextlib
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polarize import InputError, InputWarning, Range
from polarize.core.cards import CLASS_OF

WEIGHTS = st.sampled_from([0, 1, 0.5, 0.22, 3e-8]) | st.floats(0, 1)


@st.composite
def ranges(draw, weights=WEIGHTS, suits=True):
    luck = np.random.default_rng(draw(st.integers(0, 2**32)))
    palette = draw(st.lists(weights, min_size=1, max_size=4))
    combos = luck.choice(palette, 169)[CLASS_OF].astype(float)
    odd = luck.integers(0, 1326, draw(st.integers(0, 30)) if suits else 0)
    combos[odd] = luck.choice(palette, len(odd))
    return Range(combos)


@pytest.mark.parametrize(
    ("text", "combos"),
    {
        "AA": 6, "AKs": 4, "AKo": 12, "AK": 16, "KsAs": 1, "22+": 78, "55-": 24, "A2s+": 48,
        "A2+": 192, "A5s-": 16, "44 - AA": 66, "A5s-A2s": 16, "T9s-54s": 24, "Ax": 192, "Axs": 48,
        "Qx+": 528, "xx": 1326, "none": 0, "55- A2+": 216, "a10S , 10h9h": 5, "AKs : 50%": 2,
        "AA,AA": 6, "AA,22": 12, "AKs:0,5;KK:0,25": 3.5, "[12,5]AKs[/12,5],AA": 6.5,
        "40%(TT+), .5(4s9s) #tag#": 12.5, "5.9%, 22+": 78, "3%": 42, "100%": 1326, "BTN-OPEN": 598,
        "100:QQ+,50:AKs,44": 23,
    }.items(),
)  # fmt: skip
def test_combo_counts(text, combos):
    assert Range.parse(text).combos == pytest.approx(combos)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("AKs:50", "AKs:0.5 or AKs:50%"),
        ("AA,\nKQs:0.460.46", r'line 2: "KQs:0.460.46"'),
        ("QQ+,AZq", '"AZq"'),
        ("AZq\nAA", '"AZq"'),
        ("AK0", 'mean "AKo"'),
        ("btn-opn", 'mean "btn-open"'),
        ("A5s-K2s", "span"),
        ("15%,22+", "15%"),
        ("AKs:0,5", "AKs:0.5"),
        ("AA:nan", "nan"),
        ("AA:-1", "-1"),
        ("[50]AA", "never closed"),
        ("[50]AA[/25]", "does not close"),
        ("", "none"),
        ("AA | air", "needs a board"),
    ],
)
def test_errors_quote_the_text(text, named):
    with pytest.raises(InputError, match=named):
        Range.parse(text)


@pytest.mark.parametrize(
    ("text", "combos", "named"),
    [("TT+,AA:0.5", 27, "last weight"), ("T9s+", 4, "kicker"), ("AKs:0,55", 6, "decimal comma")],
)
def test_doubtful_text_is_read_with_a_warning(text, combos, named):
    with pytest.warns(InputWarning, match=named):
        assert Range.parse(text).combos == combos


@given(ranges(), st.sampled_from(["pio", "gtowizard", "flopzilla", "upi", "json"]))
def test_any_range_survives_writing(held, to):
    assert Range.parse(held.convert(to)) == held
    assert Range.parse(str(held)) == held


@given(ranges(suits=False), ranges(st.sampled_from([0, 1])))
def test_the_narrower_formats_keep_what_they_can_hold(by_class, unweighted):
    assert Range.parse(by_class.convert("grid")) == by_class
    assert Range.parse(unweighted.convert("stove")) == unweighted


@pytest.mark.parametrize(("text", "to"), [("AsKs", "grid"), ("AA:0.5", "stove")])
def test_a_format_refuses_what_it_cannot_hold(text, to):
    with pytest.raises(InputError, match="cannot hold"):
        Range.parse(text).convert(to)


PIECES = [*'AKQ29sxo+-:,;|%#"{}[]()=/.\n\t ', "AA", "22", "0.5", "50", "hand", "[Userdefined]"]
PIECES += [
    "#Range0#",
    "set_range_ip ",
    "flop:",
    "not ",
    "air",
    "A,K,Q,J,T,9,8,7,6,5,4,3,2\n",
    "1," * 13,
]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_a_range_or_an_input_error(text):
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(InputError):
        assert 0 <= Range.parse(text, board="9s7s4h").combos <= 1326


def test_set_operations():
    a, b = Range.parse("AA,KK:0.5"), Range.parse("KK,QQ")
    assert [str(r) for r in (a | b, a & b, b - a, 0.5 * a)] == [
        "QQ+", "KK:0.5", "KK:0.5,QQ", "AA:0.5,KK:0.25",
    ]  # fmt: skip
    with pytest.raises(InputError, match="above 1"):
        a * 2


@pytest.mark.parametrize(
    ("filters", "left"),
    [
        ("top-pair+", "AA,AhJh"),
        ("flop: overpair", "AA"),
        ("not top-pair+:0.75", "AA:0.25,AhJh:0.25,8s6s,KhQh"),
        ("flush-draw:0.5, open-ended", "8s6s"),
        ("flop: not overpair | turn: gutshot", "KhQh"),
    ],
)
def test_filters(filters, left):
    assert Range.parse(f"AA,AhJh,8s6s,KhQh | {filters}", "9s7s4hJd") == Range.parse(left)
