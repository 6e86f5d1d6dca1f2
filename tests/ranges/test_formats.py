"""One range in every format, and as people really save each."""

import io
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest
from range_samples import FILES, TEXT, by_combo, cell_name, grid, joined

from polarize import InputError, InputWarning, Range
from polarize.board.calls.ranges import list_ranges
from polarize.spots.ranges import as_range

SAVED = {
    "clean": lambda text: text.encode(),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without bom": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
    "lower case, blank lines": lambda text: ("\n" + text.lower().replace("\n", "\n\n")).encode(),
    "comment": lambda text: f"# exported today\n{text}".encode(),
    "title": lambda text: f"My ranges for Tuesday\n{text}".encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", FILES)
def test_every_format_however_it_is_saved(tmp_path, kind, saved):
    text, name = FILES[kind]
    (file := tmp_path / "range.dat").write_bytes(SAVED[saved](text))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*taken as a title")
        assert Range.load(file, name).weights.tolist() == [w for _, w in by_combo()]


def test_percents_without_a_sign_are_announced():
    with pytest.warns(InputWarning, match="percents"):
        assert Range.parse(joined(grid(lambda w: 100 * w))) == Range.parse(TEXT)


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on my game"])
    for title, rows in (
        ("BTN", grid(float, zero=None)),
        ("BB", grid(lambda w: "R" if w == 1 else "c", zero=None)),
    ):
        sheet = book.create_sheet(title)
        for row in [[], *rows]:
            sheet.append([None, *row])
    book.save(file := tmp_path / "ranges.xlsx")
    assert Range.load(file, "btn") == Range.parse(TEXT)
    assert Range.load(file, "bb/c") == Range.parse("QQ,AJs,KTo")
    book["BTN"]["C3"] = "=1/2"
    book.save(file)
    with pytest.raises(InputError, match="=1/2"):
        Range.load(file, "btn")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (joined(grid()[:-1]), "13 x 13.*12 rows"),
        (joined(row[:-1] for row in grid(headers=False)), "13 x 13.*12 columns"),
        (joined([*grid(headers=False), ["0"] * 13]), "14 rows"),
        (joined(grid()).replace("0.25", "O.25"), 'line 2: "O.25" for AJs'),
        (joined(grid()).replace("0.25", "250"), "250"),
        (joined([cell_name(r, c) for c in range(13)] for r in range(13)), "colours"),
        (joined(grid()[:1] + grid()[:0:-1]), "the row for A"),
        (joined(grid(zero="")).replace("0.5", "0,5"), "14 cells"),
        (joined([*grid(), ["BTN"], *grid(headers=False)]), "one more grid"),
        ("hand,weight\npocket aces,1\nKK,1", "pocket aces"),
        ("hand,weight\nAA,1\nKK,#N/A", "#N/A"),
        ("hand,weight\nTotal,22", 'line 2: "Total,22"'),
        ('{"AA": {"raise": 1}, "KK": {"raise": "O.5"}}', "O.5"),
        ('[{"hand": "AA", "weight": 1}, {"hand": "KK", "weight": "O.5"}]', "O.5"),
        ("hand,weight\nAA,1\nKK,0,5", "line 3"),
        ("hand,weight\nAA,1\nKZ,1", 'line 3: "KZ"'),
        ('{\n"AA": 1,\n"KK": 1,\n"AZs": 1}', 'line 4: "AZs"'),
        ('{"AA": 1, "KK": NaN}', "NaN"),
        ('{"a": "22+,AZs", "b": "AA"}', "2 ranges"),
        ('{"AA": 1,', "JSON breaks"),
        ('{"a":' * 40 + '"AA"' + "}" * 40, "32 deep"),
        (" ".join(["0"] * 1325), "1,325"),
        ("AA\n1.0;5\nKK", "cut short"),
        ("1\n\x14\n2", "export|Export"),
        ("BTN:\n22+\nCO:\n55+", '"BTN", "CO"'),
    ],
)
def test_a_damaged_file_is_never_misread(tmp_path, text, named):
    (file := tmp_path / "r.txt").write_text(text)
    with pytest.raises(InputError, match=f"r.txt.*({named})"):
        Range.load(file)


def test_names(folder):
    Path("lib.ini").write_text("[10 BB]\nCO = AA\nSB = KK\n[11 BB]\nCO = QQ\n")
    assert list_ranges("lib.ini").ranges.name.tolist() == ["10 BB/CO", "10 BB/SB", "11 BB/CO"]
    assert as_range("lib.ini#sb") == Range.parse("KK")
    for source, named in [
        ("lib.ini#co", "ends 2 names"),
        ("lib.ini#11 BB/C0", 'mean "11 BB/CO"'),
        ("lib.inj#sb", 'no file "lib.inj". Did you mean "lib.ini"'),
        ("data", "folder"),
    ]:
        with pytest.raises(InputError, match=named):
            as_range(source)


def test_a_file_named_like_a_hand_is_not_read_silently(folder):
    Path("AA").write_text("KK")
    with pytest.warns(InputWarning, match=r"\./AA"):
        assert as_range("AA") == Range.parse("AA")
    assert as_range("./AA") == Range.parse("KK")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("AA,KK,AKs; QQ,JJ,AQs", "may part two ranges"),
        ("AA KK;QQ JJ;", "may part two ranges"),
        ("AA:0.5,KK;QQ", "may part two ranges"),
        ("AA\nKK,75\nQQ,55\nJJ,33", '"AA" does not have 2 cells'),
        ("AA\nKK\nQQ;55\nJJ;33", '"AA" does not have 2 cells'),
        ("AA,100\nKK\nQQ,55", '"KK" does not have 2 cells'),
        ("AA,99\nKK\nQQ,55\nJJ,33", '"KK" does not have 2 cells'),
    ],
)
def test_what_could_be_read_two_ways_is_refused(tmp_path, text, named):
    (file := tmp_path / "range.csv").write_text(text)
    with pytest.raises(InputError, match=named):
        Range.load(file)


def test_a_workbook_may_store_a_pair_as_a_decimal_number(tmp_path):
    book = openpyxl.Workbook()
    for row in (["hand", "weight"], [99, 0.5], ["AA", 1]):
        book.active.append(row)
    book.save(whole := io.BytesIO())
    with zipfile.ZipFile(whole) as old, zipfile.ZipFile(file := tmp_path / "a.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v>99</v>", b"<v>99.0</v>"))
    assert Range.load(file) == Range.parse("AA,99:0.5")


@pytest.mark.parametrize(
    "text",
    [
        "AA,KK,AKs\n;\nQQ,JJ,AQs",
        "AA,KK,AKs;\nQQ,JJ,AQs;",
        "AA,KK,AKs\n\n; QQ,JJ,AQs",
        "22+,A2s+,KTs+\n55+,A9s+,KQs",
        "77+ ATs+ KQs\n\n22+ A2s+ K9s+ QJs",
    ],
)
def test_two_ranges_in_a_file_never_merge(tmp_path, text):
    (file := tmp_path / "two.txt").write_text(text)
    with pytest.raises(InputError, match="two ranges"):
        Range.load(file)


@pytest.mark.parametrize("text", ["AA,KK,\n\nQQ,JJ", "AA;KK;\nQQ;JJ;", "JJ+\nAA,KK"])
def test_one_range_may_run_over_lines(tmp_path, text):
    (file := tmp_path / "one.txt").write_text(text)
    assert Range.load(file) == Range.parse("JJ+")
