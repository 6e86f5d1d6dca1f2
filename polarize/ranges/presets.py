"""Built-in ranges, the situations that they are named by, and the order behind a top percent."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_COMBOS, CLASS_NAMED, COMBOS

PRESET_LABEL = "model-made approximation for 100 BB six-max"
POSITIONS = ("utg", "hj", "co", "btn", "sb", "bb")
RAISES = ("open", "threebet", "fourbet")
SOLVED_FILE = Path(__file__).with_name("solved_presets.json")  # scripts/make_presets.py writes it

WRITTEN = {
    "utg-open": "55+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+,QJo",
    "hj-open": "33+,A2s+,K6s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KTo+,QTo+",
    "co-open": "22+,A2s+,K3s+,Q6s+,J8s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo",
    "btn-open": "22+,A2s+,K2s+,Q2s+,J4s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o+,K8o+,Q9o+,J9o+,T8o+,98o",
    "sb-open": "22+,A2s+,K2s+,Q2s+,J5s+,T6s+,96s+,85s+,75s+,64s+,54s,A3o+,K8o+,Q9o+,J9o+,T9o,98o",
    "bb-call": (
        "TT-22,AJs-A2s,KJs-K2s,Q2s+,J2s+,T2s+,94s+,84s+,73s+,63s+,52s+,42s+,32s,"
        "AJo-A2o,K6o+,Q8o+,J8o+,T8o+,97o+,87o,76o,65o"
    ),
    "bb-threebet": "JJ+,TT:0.5,AQs+,AJs:0.5,A5s-A4s:0.5,KQs,KJs:0.5,JTs-65s:0.25,AQo+,KQo:0.25",
}
WRITTEN |= {f"{name}-vs-btn": WRITTEN[name] for name in ("bb-call", "bb-threebet")}
PRESETS: dict[str, str] = WRITTEN | json.loads(SOLVED_FILE.read_bytes())

ORDERING = "all-in equity against any two cards"
CLASSES_BY_EQUITY = """
AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o KJo 55
QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44 A4o K6s K8o Q8s
A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s Q5s T8s K4o J7s Q4s Q7o
T9o J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s J4s T6s J3s Q3o 98o 87s T7o J6o
96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o T2s 85s 96o J2o T5o 94s 75s T4o 93s 86o
65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o 75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s
54o 64o 52s 62s 83o 42s 82o 73o 53o 63o 32s 43o 72o 52o 62o 42o 32o
""".split()  # noqa: SIM905
ACTIONS = ("fold", "call", "raise")


def preset_name(seat: str, raiser: str, raises: int, action: str) -> str:
    """Name the range with which a seat calls or raises, after up to three raises."""
    if not raises:
        return f"{seat}-{'open' if action == 'raise' else action}"
    if action == "raise" and raises < len(RAISES):
        return f"{seat}-{RAISES[raises]}-vs-{raiser}"
    return f"{seat}-{action}-vs-{raiser}" + (f"-{RAISES[raises - 1]}" if raises > 1 else "")


def top_share(share: float) -> Floats:
    """Return the best whole classes, cut where their combos are nearest this share of all."""
    classes = [CLASS_COMBOS[CLASS_NAMED[name]] for name in CLASSES_BY_EQUITY]
    counts = np.cumsum([0, *map(len, classes)])
    weights = np.zeros(COMBOS)
    weights[np.concatenate(classes)[: counts[np.abs(counts - share * COMBOS).argmin()]]] = 1
    return weights


class Situation(NamedTuple):
    """A seat that faces some raises, the last from `raiser`."""

    seat: str
    raiser: str = ""
    raises: int = 0

    @classmethod
    def parse(cls, name: str) -> "Situation":
        seat, _, *rest = name.split("-")
        return cls(seat, rest[0], RAISES.index(rest[1]) + 1) if len(rest) == 2 else cls(seat)

    @property
    def name(self) -> str:
        if not self.raises:
            return f"{self.seat}-first-in"
        return f"{self.seat}-vs-{self.raiser}-{RAISES[self.raises - 1]}"

    @property
    def earlier(self) -> "Situation | None":
        """Where this player raised on the way here."""
        if self.raises < 2:
            return None
        return Situation(self.seat, self.raiser if self.raises > 2 else "", self.raises - 2)

    def preset_name(self, action: str) -> str:
        return preset_name(*self, action)

    def preset(self, action: str) -> str | None:
        name = self.preset_name(action) if self.raises <= len(RAISES) else None
        return name if name in PRESETS else None
