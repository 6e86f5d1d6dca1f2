"""One range, written in every layout, each with the name that picks it."""

import json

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
