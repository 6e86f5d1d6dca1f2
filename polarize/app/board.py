"""The Board screen."""

from fastapi import APIRouter

from polarize.app.answers import Form, answering, command, failure, recipe_of
from polarize.board.calls.board import analyze_board
from polarize.board.view.board import verdict
from polarize.board.view.explorer import NAMES, board_data
from polarize.core import defaults
from polarize.core.board import Board
from polarize.core.cards import STREETS, unblocked
from polarize.core.errors import InputError
from polarize.equity.narrowing import against
from polarize.ranges.filters import Recipe
from polarize.ranges.terms import Equities
from polarize.reports.packing import Data
from polarize.strength.kinds import kinds

routes = APIRouter()


class Study(Form):
    """The Board screen's request: two or three ranges, a board and maybe a next card."""

    board: str
    hero: str
    villain: str
    third: str = ""
    card: str | None = None
    hero_seat: str = ""
    pot: str = ""
    stack: str = ""
    names: tuple[str, ...] = NAMES


@routes.post("/board")
@answering
def board(study: Study) -> Data:
    texts, names = (
        [study.hero, study.villain, *filter(None, [study.third])],
        (*study.names, *NAMES[len(study.names) :]),
    )
    hero, villain, *third = recipes = [*map(recipe_of, names, texts)]
    cards = Board.parse(study.board)
    others = [None] * 3 if third else [against(villain, cards), against(hero, cards)]
    found: Data = {
        "streets": [_by_street(*own, cards) for own in zip(recipes, others, strict=True)]
    }
    flags = study.model_dump(exclude={"board", "names"})
    seating = {key: flags[key] for key in ("hero_seat", "pot", "stack") if flags[key]}
    try:
        result = analyze_board(
            study.board, hero, villain, third=next(iter(third), None), card=study.card, **seating
        )
    except InputError as error:  # the kinds of hand must stay, so that a click can be taken back
        return found | {"problem": failure(error)["error"]}
    shown = [] if result.focus.card is None else [result.focus.card]
    return found | {
        "explorer": board_data(result, verdict(result), shown, names),
        "command": command("board", study.board, **flags),
    }


def _by_street(recipe: Recipe, equities: Equities | None, board: Board) -> Data:
    """Return the combos of each kind that come to each street, and those that its filter keeps."""
    steps, found = recipe.steps(board, equities), {}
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
