"""The Board screen."""

from fastapi import APIRouter

from polarize.app.answers import Form, answering, command, recipe_of
from polarize.board.calls.board import analyze_board
from polarize.board.view.board import verdict
from polarize.board.view.explorer import NAMES, board_data
from polarize.core import defaults
from polarize.core.board import Board
from polarize.core.cards import STREETS, unblocked
from polarize.core.errors import InputError
from polarize.equity.narrowing import against
from polarize.ranges.filters import Recipe
from polarize.reports.packing import Data
from polarize.strength.kinds import kinds

routes = APIRouter()


class Study(Form):
    """The Board screen's request: two ranges, a board and maybe a next card."""

    board: str
    hero: str
    villain: str
    card: str | None = None
    names: tuple[str, str] = NAMES


@routes.post("/board")
@answering
def board(study: Study) -> Data:
    hero, villain = map(recipe_of, study.names, (study.hero, study.villain))
    cards = Board.parse(study.board)
    found: Data = {"streets": [_by_street(hero, villain, cards), _by_street(villain, hero, cards)]}
    try:
        result = analyze_board(study.board, hero, villain, card=study.card)
    except InputError as error:  # the kinds of hand must stay, so that a click can be taken back
        return found | {"problem": error.reason}
    shown = [] if result.focus.card is None else [result.focus.card]
    flags = study.model_dump(exclude={"board", "names"})
    return found | {
        "explorer": board_data(result, verdict(result), shown, study.names),
        "command": command("board", study.board, **flags),
    }


def _by_street(recipe: Recipe, other: Recipe, board: Board) -> Data:
    """Return the combos of each kind that come to each street, and those that its filter keeps."""
    steps, found = recipe.steps(board, against(other, board)), {}
    lengths = [len(one.seen(board)) for one in recipe.filters]
    for street, length in STREETS.items():
        if 0 < length <= len(board):
            live, seen = unblocked(board[:length]), kinds(board[:length])
            before = steps[sum(n < length for n in lengths)] * live
            after = steps[sum(n <= length for n in lengths)] * live
            rows = [
                {"kind": kind, "name": name, "before": before @ has, "after": after @ has}
                for kind, name, _ in seen.groups()
                if name != "none" and before @ (has := seen.has(name))
            ]
            found[street] = {"before": before.sum(), "after": after.sum(), "kinds": rows}
    return found


def warm_up() -> None:
    """Load the kernels while the browser starts."""
    board(Study(board="9s7s4h", hero=defaults.HERO, villain=defaults.VILLAIN))
