"""The places before the flop that presets are named by, such as `bb-vs-btn-open`."""

from typing import NamedTuple

from polarize.ranges.presets import PRESETS, RAISES, preset_name

ACTIONS = ("fold", "call", "raise")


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
