"""Tables, trees of names, grids and workbooks, as players keep them."""

import io
import json
import re
import warnings
import zipfile

import openpyxl
import pytest
from openpyxl.styles import PatternFill
from range_samples import LAYOUTS, NODE, TEXT, cell_name, grid, joined

from polarize import InputError, InputWarning, Range
from polarize.board.calls.ranges import convert_range, list_ranges


def ranges_in(file):
    return {name: Range.load(file, name) for name in list_ranges(str(file)).ranges.name}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout(tmp_path, layout, encoding):
    text, expected = LAYOUTS[layout]
    (file := tmp_path / "r").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(read as percents|not multiplied)")
        assert ranges_in(file) == {name: Range.parse(hands) for name, hands in expected.items()}


def test_a_named_item_still_goes_by_its_number():
    assert Range.parse(LAYOUTS["named items"][0], name="1/value") == Range.parse("KK")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("hand,x,y\nAA,10,1\nAA,20,1", '"hand", "x", "y"'),
        ("QQ+, AKs (50%)", "not the size"),
        (json.dumps(NODE), "2 ranges"),
        ("a: &x [AA]\nb:\n  c: *x", "alias"),
        ("AA, ..., 22", "not a hand"),
        ("AhKh-AsTs", "not a hand"),
    ],
)
def test_what_is_unclear_is_refused(text, named):
    with pytest.raises(InputError, match=named):
        Range.parse(text)


def test_figures_that_are_not_used_get_a_word():
    with pytest.warns(InputWarning, match=r"EV \(bb\)"):
        assert Range.parse("Hand,Weight,EV (bb)\nAA,1,12\nKK,0.5,8") == Range.parse("AA,KK:0.5")


@pytest.mark.parametrize(
    "text", ["good = AA\nbad = KK,QZ", "good\n" + joined(grid()) + "bad\n" + joined(grid()[:-1])]
)
def test_one_bad_range_does_not_hide_the_rest(tmp_path, text):
    (file := tmp_path / "r").write_text(text)
    with pytest.warns(InputWarning, match='"bad" is left out'):
        assert list(ranges_in(file)) == ["good"]


def test_pio_text_says_when_it_has_single_combos():
    assert convert_range("AKs", "pio", None).text == "AKs"
    with pytest.warns(InputWarning, match="TexasSolver"):
        convert_range("AKs", "pio", "As7d2c")


@pytest.fixture
def book(tmp_path):
    def save(rows, change=lambda sheet: None, xml=lambda text: text):
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        change(workbook.active)
        workbook.save(plain := io.BytesIO())
        with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "r.xlsx", "w") as target:
            for name in source.namelist():
                target.writestr(name, xml(source.read(name).decode()))
        return tmp_path / "r.xlsx"

    return save


def test_merged_cells_hold_for_all_that_they_cover(book):
    def merge(sheet):
        for area in ("A1:C1", "A3:A5", "C3:C4"):
            sheet.merge_cells(area)
        sheet["Z90000"].number_format = "0%"
        sheet.parent.create_sheet("Log")["T99000"] = "far away"

    rows = [
        ["My opens"],
        ["seat", "hand", "weight"],
        ["BTN", "AA", 0.5],
        [None, "KK"],
        [None, "QQ", 1],
    ]
    assert ranges_in(book(rows, merge)) == {"BTN": Range.parse("KK+:0.5,QQ")}


def test_each_fill_is_a_range_but_for_the_plain_shading(book):
    def paint(sheet):
        for row in sheet["A1:M13"]:
            for cell in row:
                shade = {"": "CCCCFF", "s": "FFFFCC", "o": "FFDDDD"}[cell.value[2:]]
                colour = {"AA": "FF0000", "AKs": "FF0000", "KQo": "00AA00"}.get(cell.value, shade)
                cell.fill = PatternFill("solid", fgColor=colour)
        sheet["P1"].fill, sheet["Q1"] = PatternFill("solid", fgColor="FF0000"), "Raise"

    file = book([[cell_name(r, c) for c in range(13)] for r in range(13)], paint)
    assert ranges_in(file) == {"Raise": Range.parse("AA,AKs"), "green 00AA00": Range.parse("KQo")}


def test_formulas_count_by_their_stored_results(book):
    rows = grid(float, zero=0)
    rows[1][2] = "=Z1"

    def storing(kind, value):
        return lambda text: re.sub(
            r"><f>Z1</f><v ?(/>|></v>)", f"{kind}><f>Z1</f><v>{value}</v>", text
        )

    assert Range.load(book(rows, xml=storing("", 0.5))) == Range.parse(f"{TEXT},AKs:0.5")
    assert Range.load(book(rows, xml=storing(' t="str"', ""))) == Range.parse(TEXT)
    with pytest.raises(InputError, match="never calculated"):
        Range.load(book(rows, xml=storing("", 0)))
