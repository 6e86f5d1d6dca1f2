"""PioSOLVER's tree text: a line `#Key#value` for each setting."""

import re
from typing import Any

from polarize.core.errors import quote
from polarize.core.limits import MAX_RAISES
from polarize.formats.spots.settings import Settings, from_a_solver
from polarize.ranges.document import Document
from polarize.ranges.range import Range
from polarize.ranges.text import weights_of

_VALUES = {"board": "board", "pot": "pot", "effectivestacks": "stack"}
_RANGES = {"range0": "oop", "range1": "ip"}
_RAKE = {"rake.fraction": "rake", "rake.cap": "rake_cap"}
_SIZES = {"betsize": "bet", "raisesize": "raise", "donkbetsize": "donk", "addallin": "allin"}
_SIZE = re.compile(r"[\d.]+[cx%]?|e|a|ai|all-?in")
_STREET_KEY = re.compile(rf"(flop|turn|river)config(ip)?\.({'|'.join(_SIZES)})")


def read(document: Document) -> Settings:
    found = (re.fullmatch(r"\s*#([^#]+)#(.*)", text) for _, text in document.all_lines)
    written = {
        m[1].lower(): (line, m[1], m[2].strip()) for line, m in enumerate(found, start=1) if m
    }
    is_raked = written.get("rake.enabled", (0, "", ""))[2].lower() == "true"
    values: dict[str, Any] = {}
    sizes = {}
    for key, (line, spelled, text) in written.items():
        if text.lower() in ("", "false") or key in ("treebuilding", "type", "rake.enabled"):
            continue
        if key in _VALUES:
            values[_VALUES[key]] = text
        elif key in _RANGES:
            name = f"{document.origin}#{_RANGES[key].upper()}"
            values[_RANGES[key]] = Range(weights_of(document, [(line, text)]), name, "pio-tree")
        elif key == "allinthreshold":
            values["allin_threshold"] = f"{text}%"
        elif key in _RAKE:
            values |= {_RAKE[key]: text} if is_raked else {}
        elif street := _STREET_KEY.fullmatch(key):
            kind = _SIZES[street[3]]
            words = ["allin"] if kind == "allin" else re.findall(r"[^\s,;]+", text.lower())
            sizes[street[1], int(bool(street[2])), kind] = [_size(word) for word in words]
            if odd := [word for word in words if not _SIZE.fullmatch(word)]:
                forms = "a percent, chips (40c), a multiple (2.5x), e or a"
                raise document.error(line, f"The size {quote(odd[0])} is not {forms}.", odd[0])
        else:
            document.warn(line, f"The setting {quote(spelled)} is not followed.")
    return from_a_solver(document, {"allin_threshold": 1} | values, sizes, MAX_RAISES)


def _size(word: str) -> str:
    """A bare number is a percent, c counts chips, and e is geometric."""
    if re.fullmatch(r"[\d.]+c?", word):
        return word.replace("c", "bb") if word.endswith("c") else f"{word}%"
    return {"a": "allin", "ai": "allin", "e": "geo"}.get(word, word)
