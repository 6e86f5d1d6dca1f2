"""One range in every format, and as people really save each."""

import json
import warnings
from pathlib import Path

import openpyxl
import pytest

from polarize import InputError, InputWarning, Range
from polarize.ranges.analysis import list_ranges
from polarize.ranges.argument import as_range

WEIGHTS = {"AA": 1, "QQ": 0.5, "AJs": 0.25, "KTo": 0.75, "32o": 1}
TEXT = "AA,QQ:0.5,AJs:0.25,KTo:0.75,32o"
RANKS = "AKQJT98765432"


def cell_name(row, column):
    if row == column:
        return RANKS[row] * 2
    return RANKS[row] + RANKS[column] + "s" if row < column else RANKS[column] + RANKS[row] + "o"


def grid(write=str, headers=True, zero="0"):
    rows = [
        [write(WEIGHTS[name]) if (name := cell_name(r, c)) in WEIGHTS else zero for c in range(13)]
        for r in range(13)
    ]
    return (
        [["", *RANKS], *([k, *row] for k, row in zip(RANKS, rows, strict=True))]
        if headers
        else rows
    )


def joined(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows) + "\n"


def by_combo():
    names = [rank + suit for rank in RANKS[::-1] for suit in "cdhs"]
    for high, a in enumerate(names):
        for b in names[:high]:
            suffix = "" if a[0] == b[0] else "s" if a[1] == b[1] else "o"
            yield a + b, WEIGHTS.get(a[0] + b[0] + suffix, 0)


def comma(weight):
    return str(weight).replace(".", ",")


FILES = {
    "pio": (TEXT, None),
    "pio by line": ("# mine\n" + TEXT.replace(",", ",  // more\n\n"), None),
    "gtowizard": (",".join(f"{hand}: {w}" for hand, w in by_combo() if w), None),
    "flopzilla": ("[50.0]QQ[/50.0],[25]AJs[/25],[75]KTo[/75],AA,32o", None),
    "eval7": ("AA, 0.5(QQ), 25%(AJs), .75(KTo), 32o", None),
    "upi": (" ".join(str(w) for _, w in by_combo()), None),
    "monker": (
        "".join(
            f"{hand}\n{w:.1f};-420.0\n" if w == 1 else f"{hand}\n{w};3\n"
            for hand, w in WEIGHTS.items()
        ),
        None,
    ),
    "pio-tree": (f"#TreeBuilding#V2\n#Range0#22\n#Range1#{TEXT}\n#Pot#60\n", "ip"),
    "texassolver": (f"set_pot 6\nset_range_ip 22\nset_range_oop {TEXT}\n", "oop"),
    "equilab": (
        "[Userdefined]\nMine\n.Café\n..a {44}\n..BU 5% {AA,32o,50:QQ,25:AJs,75:KTo°1:22}{x}",
        "café/bu 5%",
    ),
    "ini": (f"[strategy]\nname = Push\n[10 BB]\nCO = 22+\nUTG={TEXT}\n", "utg"),
    "json map": (json.dumps({"title": "x", "open": WEIGHTS}), None),
    "json by action": (
        json.dumps({h: {"hand": h, "raise": str(w), "fold": 1 - w} for h, w in WEIGHTS.items()}),
        "raise",
    ),
    "json strings": (
        json.dumps({"charts": [{"size": "33", "vpip": "16%", "range": TEXT}]}),
        "0/range",
    ),
    "json records": (json.dumps([{"hand": h, "weight": w} for h, w in WEIGHTS.items()]), None),
    "grid": (joined(grid()), None),
    "grid bare": (joined(grid(headers=False)), None),
    "grid sparse": (joined(grid(headers=False, zero="")), None),
    "grid european": ("Button\n\n" + joined(grid(comma), ";"), None),
    "grid percent cells": (joined(grid(lambda w: f"{100 * w:g} %"), "\t"), None),
    "grid bare titled": (
        "Button open" + "," * 12 + "\n" + joined(grid(headers=False)) + "," * 12,
        None,
    ),
    "grid stacked": ("CO\n" + joined(grid(lambda w: 1)) + "\nBTN\n" + joined(grid()), "btn"),
    "grid beside": (
        "CO"
        + "," * 15
        + "BTN\n"
        + joined([*a, "", *b] for a, b in zip(grid(lambda w: 1), grid(), strict=True)),
        "btn",
    ),
    "csv": (joined([("Hand", "Weight"), *WEIGHTS.items()]), None),
    "csv bare": (joined(WEIGHTS.items()), None),
    "csv european": (
        "My range\n"
        + joined([("hand", "w"), ("", ""), *((h, comma(w)) for h, w in WEIGHTS.items())], ";"),
        None,
    ),
    "csv actions": (
        joined([("Hand", "Fold", "Raise", "EV"), *((h, 1 - w, w, -3) for h, w in WEIGHTS.items())]),
        "raise",
    ),
    "csv beside": (
        "Hand,UTG,,Hand,BTN\n"
        + joined(("22" * (w == 1), "1" * (w == 1), "", h, w) for h, w in WEIGHTS.items()),
        "btn",
    ),
    "csv labels": (
        "hand,action,frequency\n72o,fold,1\n" + joined((h, "raise", w) for h, w in WEIGHTS.items()),
        "raise",
    ),
    "csv of ranges": (f'Position,Range\nUTG,"77+,AJs+"\nBTN,"{TEXT}"\n', "btn"),
    "csv of columns": ("UTG,BTN\n" + joined(("KK", token) for token in TEXT.split(",")), "btn"),
    "grid of hands": (
        joined(
            grid(zero="")[:1]
            + [
                [
                    k,
                    *(
                        f"{n} {WEIGHTS[n]:.0%}" if (n := cell_name(r, c)) in WEIGHTS else ""
                        for c in range(13)
                    ),
                ]
                for r, k in enumerate(RANKS)
            ]
        ),
        None,
    ),
    "json pairs": (json.dumps(list(WEIGHTS.items())), None),
}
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
