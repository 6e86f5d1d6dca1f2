"""25 flops, each with the number of the 22,100 that it stands for.

scripts/make_flop_set.py chose them.
"""

FLOP_SET = {
    "AsAh9s": 312,
    "AsAh9d": 256,
    "AsKs6h": 1104,
    "AsQhTd": 840,
    "AsJh4d": 624,
    "As7h3d": 636,
    "As6h4s": 1140,
    "KsKh6d": 420,
    "Ks6s3h": 1524,
    "Ks4s4h": 384,
    "QsTh9h": 552,
    "QsTh3h": 1056,
    "Qs9s4s": 1068,
    "Qs9h7s": 1224,
    "Qs6h3d": 1584,
    "JsJh6s": 672,
    "Js8h3d": 1416,
    "Ts9s7h": 720,
    "Ts9h7d": 760,
    "9s9h6d": 524,
    "9s7h2d": 960,
    "9s5h4s": 2484,
    "7s4s4h": 648,
    "6s4h4d": 544,
    "6s4h3s": 648,
}
