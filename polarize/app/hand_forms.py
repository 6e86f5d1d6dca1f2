"""What the Hands screen's requests share: which hands count, and how they are marked."""

from pathlib import Path
from typing import Any

from pydantic import Field

from polarize.app.answers import Form, command
from polarize.app.state import State
from polarize.core.errors import InputError
from polarize.files import paths
from polarize.hands.inputs.histories import Upload
from polarize.hands.inputs.importing import selected
from polarize.hands.inputs.marking import read_marking
from polarize.hands.marks.losses import Losses
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.store.selection import Filters, Selection

EXAMPLE = "example"  # a batch that is always there
KEPT = "kept"  # and one that stands for the store
STORE_FILE = "hands.duckdb"


def store_file() -> Path:
    return paths.data_folder() / STORE_FILE


class Batch(Form):
    """Names the hand histories that were dropped in together, or else the store, and the player."""

    batch: str
    player: list[str] = Field(default_factory=list)

    def files(self, state: State) -> list[Upload]:
        if self.batch == EXAMPLE:
            example = paths.examples_folder() / "hands" / "session.txt"
            return [Upload("data/hands/session.txt", example)]
        if self.batch not in state.histories:
            raise InputError("The app no longer holds those files. Drop them in again.")
        return state.histories[self.batch]

    def source(self, state: State) -> dict[str, Any]:
        """Hands that are not kept are read just once too, into a store of their own."""
        whose = {"player": self.player or None}
        if self.batch == KEPT:
            return {"db": store_file(), **whose}
        with state.reading:
            if (key := (self.batch, *self.player)) not in state.stores:
                selected(self.files(state), {"db": (file := state.new_file()), **whose})
                state.stores[key] = file
        return {"db": state.stores[key], **whose}

    def command(self, name: str, state: State, **flags: Any) -> str:
        flags = {"player": self.player, **flags}
        if self.batch == KEPT:
            return command(name, db=str(store_file()), **flags)
        names = [file.name for file in self.files(state)]
        return command(name, *names if len(names) <= 5 else ["FOLDER"], **flags)


class Options(Form):
    """Boxes that each stand for an option of a command, unless they are empty."""

    def given(self) -> dict[str, Any]:
        return {key: text for key, text in self if text}


class HandFilters(Options):
    """The filters of `polarize hands`."""

    since: str = ""
    until: str = ""
    site: str = ""
    stakes: str = ""
    players: str = ""
    game: str = ""
    seat: str = ""
    pot_type: str = ""
    flop_players: str = ""
    texture: str = ""
    holding: str = ""
    result: str = ""

    def given(self) -> dict[str, Any]:
        found = super().given()
        for key in ("players", "flop_players"):
            if found.get(key, "").isdecimal() and len(found[key]) < 5:
                found[key] = int(found[key])
        return found


class MarkSettings(Options):
    """The options of `polarize review` that say how hands are marked."""

    tree: str = ""
    rake: str = ""
    rake_cap: str = ""
    payouts: str = ""
    against: str = ""


class MarkedBatch(Batch):
    """Some hands, and how they are marked."""

    marking: MarkSettings = Field(default_factory=MarkSettings)

    def losses(self, selection: Selection, state: State) -> Losses:
        """They are of the whole store, so that they outlast a change of the filters."""

        def make() -> Losses:
            marker_for, payoffs = read_marking(self.marking.given())
            whole = Selection(selection.store, Filters(), selection.names)
            return Losses(whole, lambda game: marker_for(whole, game), HandPayoffs(whole, payoffs))

        method, hands = (selection.store.file, self.marking), (selection.stored, selection.names)
        return state.marking.losses(method, hands, make)
