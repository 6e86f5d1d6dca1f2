"""Range files of every layout. FILES hold one range, and give the name that picks it."""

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


# Layouts from players' own files, each with the ranges that it holds, by name.
BARE = [
    [
        n[:2]
        if (n := cell_name(r, c)) in ("AKs", "AQs", "AJs", "AKo", "KK", "KQs", "QQ", "JJ")
        else ""
        for c in range(13)
    ]
    for r in range(13)
]
NODE = {
    "sequence": [{"type": "R", "amount": 200}],
    "actions": [{"type": "F", "amount": 0}, {"type": "C", "amount": 100}],
    "hands": {
        "TT": {"weight": 0.5, "played": [0.5, 0.5], "evs": [0, 7]},
        "AA": {"weight": 1, "played": [0, 1]},
    },
}


def texas(player, actions, strategy, **children):
    return {
        "player": player,
        "actions": actions,
        "strategy": {"actions": actions, "strategy": strategy},
        "childrens": children,
    }


LAYOUTS = {
    "bare names": (
        joined([["", *RANKS], *([k, *r] for k, r in zip(RANKS, BARE, strict=True))]),
        {"": "AJs+,AKo,KK-JJ,KQs"},
    ),
    "bare names, no headers": (joined(BARE), {"": "AJs+,AKo,KK-JJ,KQs"}),
    "blank labels": (
        "seat,action,hand,weight\nSB,open,AA,1\n,,KK,0.5\n,limp,22,1",
        {"SB/open": "AA,KK:0.5", "SB/limp": "22"},
    ),
    "number labels": (
        "Players,Stack (bb),Hand,Freq\n6,10,AA,1\n6,20,AA,0.5",
        {"6/10": "AA", "6/20": "AA:0.5"},
    ),
    "figures": (
        "Hand,Weight,Raise %,Raise EV,Equity\nAA,1,50,9,85\nKK,0.5,100,4,70",
        {"Weight": "AA,KK:0.5", "Raise %": "AA:0.5,KK"},
    ),
    "rounding": ("hand,weight\nAA,1.0004\nKK,-0.00001\nQQ,0.5", {"": "AA,QQ:0.5"}),
    "named rows": (
        'Name;Range;Notes\n#2 CO;"AA,\nKK";QQ is close\nKO;JJ+;\n22;AKs;x',
        {"#2 CO": "KK+", "KO": "JJ+", "22": "AKs"},
    ),
    "unquoted rows": (
        "spot,range,notes\nBTN,22+,A2s+,loose\nCO,55+,tight",
        {"BTN": "22+,A2s+", "CO": "55+"},
    ),
    "labels after": (
        'Range,Stack,Position\n"AA,KK",10,SB\nQQ,20,SB',
        {"10/SB": "KK+", "20/SB": "QQ"},
    ),
    "markdown": (
        "# Mine\n\n| Seat | Call | 3-bet | Share |\n|:--|--|--|--:|\n"
        "| **BB** | 22-99 | `QQ+, AK` | 6% |",
        {"BB/Call": "22-99", "BB/3-bet": "QQ+,AK"},
    ),
    "yaml": (
        "rfi:\n  CO: 22+, AK\n  BTN:\n    - AA\n    - 55\n  SB:\n    AA: 1\n    KK: 0.5",
        {"rfi/CO": "22+,AK", "rfi/BTN": "AA,55", "rfi/SB": "AA,KK:0.5"},
    ),
    "node": (json.dumps(NODE), {"R 200/F": "TT:0.25", "R 200/C 100": "AA,TT:0.25"}),
    "solved tree": (
        json.dumps(
            texas(
                1,
                ["X", "B"],
                {"AsAh": [0.5, 0.5]},
                X=texas(0, ["B"], {"2s2h": [1]}, B=texas(1, ["C"], {"AsAh": [1]})),
            )
        ),
        {"X": "AsAh:0.5", "B": "AsAh:0.5", "X/B": "2s2h", "X/B/C": "AsAh:0.5"},
    ),
    "action strings": (
        '{"AA": ["Raise: 100%"], "KK": "Raise 25%, Call 75%"}',
        {"Raise": "AA,KK:0.25", "Call": "KK:0.75"},
    ),
    "action objects": (
        '{"AA": {"action": "raise", "frequency": 0.5}, "KK": {"action": "call"}}',
        {"raise": "AA:0.5", "call": "KK"},
    ),
    "nested actions": (
        '{"AA": {"actions": {"raise": 1}, "ev": 9}, "KK": {"actions": {"call": 1}}}',
        {"raise": "AA", "call": "KK"},
    ),
    "own labels": ('{"AA": "4BET", "KK": "3BET_VALUE"}', {"4BET": "AA", "3BET_VALUE": "KK"}),
    "named items": (
        '[{"name": "Early", "range": "AA"}, {"path": ["Late", "BTN"], "value": "KK"}]',
        {"Early": "AA", "Late/BTN": "KK"},
    ),
    "matrix": (json.dumps({"mine": grid(float, headers=False, zero=0)}), {"mine": TEXT}),
    "stray key": ('{"AA": 1, "KK": 0.5, "33o": 0}', {"": "AA,KK:0.5"}),
    "calculator": (
        "Board: Kd8s3c\nHand 0:  61,2%  1,1%  { JJ+, AK }\nBB  38.8%  37.7%  { 7c7d }",
        {"Hand 0": "JJ+,AK", "BB": "7c7d"},
    ),
    "notes": ("- UTG: 77+, AK. \n- KO: JJ+ (24 combos)", {"UTG": "77+,AK", "KO": "JJ+"}),
    "tags": ("[v2] early\nAA\n[v2] late\nKK", {"[v2] early": "AA", "[v2] late": "KK"}),
    "braces": ("{QQ+, AKs} (1.7%)", {"": "QQ+,AKs"}),
    "weights before": ("W0.5: JJ,\nTT, W25%: 99, AA@10", {"": "JJ-TT:0.5,99:0.25,AA:0.1"}),
    "runs": ("AhKh-AhJh, 9s8d-7s6d", {"": "AhKh,AhQh,AhJh,9s8d,8s7d,7s6d"}),
    "number pairs": (
        '{"sizes": [33], "raise": ["AA"], "call": [99, "88"], "limp": 22}',
        {"raise": "AA", "call": "99-88", "limp": "22"},
    ),
    "one scale": (
        '{"raise": {"AA": 100, "KK": 99}, "call": {"KK": 1}}',
        {"raise": "AA,KK:0.99", "call": "KK:0.01"},
    ),
    "mixed list": ('["AA", {"hand": "AKs", "weight": 0.5}]', {"": "AA,AKs:0.5"}),
    "new parent": (
        "Seat,Action,Range\nUTG,Raise,QQ+\n,Call,JJ\nBTN,,22+",
        {"UTG/Raise": "QQ+", "UTG/Call": "JJ", "BTN": "22+"},
    ),
    "two-row header": (
        "Hand,BTN,,CO,\n,Raise,Call,Raise,Call\nAA,1,0,0.5,0.5",
        {"BTN/Raise": "AA", "BTN/Call": "none", "CO/Raise": "AA:0.5", "CO/Call": "AA:0.5"},
    ),
    "two tables": (
        "# Opens\n|Seat|Range|\n|-|-|\n|BTN|22+|\n\n# 3-bets\n|Seat|Range|\n|-|-|\n|BTN|QQ+|",
        {"Opens/BTN": "22+", "3-bets/BTN": "QQ+"},
    ),
    "dashes": ("BTN - 22+, A2s+\nCO - 55 - AA", {"BTN": "22+,A2s+", "CO": "55+"}),
    "upi reply": ("0.5 " * 1326 + "\nEND", {"": "random:0.5"}),
}
