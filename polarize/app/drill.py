"""The Drill screen."""

import math
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from fastapi import APIRouter

from polarize.app.answers import Form, answering, recipe_of
from polarize.app.state import Held, State
from polarize.core import checks, defaults
from polarize.core.arrays import Flags
from polarize.core.cards import cards_text
from polarize.core.errors import InputError, in_file, quote, warn
from polarize.files import paths, writing
from polarize.files.decoding import decode
from polarize.lessons.drill import (
    Choice,
    Dealer,
    Drill,
    Marked,
    Question,
    Score,
    read_score,
    score_text,
)
from polarize.lessons.postflop_drill import PostflopHand
from polarize.lessons.table_drill import TableHand
from polarize.postflop.calls import Solution
from polarize.reports.packing import Data, table_data
from polarize.solver.margins import PART_OF_THE_MIX
from polarize.spots.view import fast_note
from polarize.table.lines import parse_table_line

routes = APIRouter(prefix="/drill")

SCORE_FILE = "drills.toml"
NO_LOSS = 0.005  # big blinds
_lock = threading.Lock()


class Start(Form):
    """A solution or a table that the server holds, and where in it each hand starts."""

    solution: str = ""
    table: str = ""
    line: str = ""
    cards: str = ""
    seat: str = ""  # or any
    seed: str = ""
    skips_plain: bool = True
    focus: str = ""  # the hands to deal more often, as a range


class HeldDrill(Form):
    """A drill that the server holds."""

    drill: str


class Reply(HeldDrill):
    """A choice at the question that follows so many answers."""

    answers: int
    choice: int


@routes.post("/start")
@answering
def start(form: Start, state: Held) -> Data:
    if form.seed and not (form.seed.isascii() and form.seed.isdecimal() and len(form.seed) < 19):
        raise InputError(f"The seed must be a whole number, not {quote(form.seed)}.")
    seed = int(form.seed) if form.seed else secrets.randbelow(10**6)
    with _kept_score() as score:
        drill = Drill(_dealer(form, state), seed, form.skips_plain, score, _focus(form, state))
    if form.solution and (solved := state.solution(form.solution).solved).is_fast:
        drill.caveat = fast_note(solved.exploitability, solved.spot)
    return {"drill": state.keep_drill(drill), "seed": str(seed)}


@routes.get("/score")
@answering
def score_so_far() -> Data:
    with _kept_score() as score:
        return {"score": _by_kind(score)}


@routes.post("/question")
@answering
def question(form: HeldDrill, state: Held) -> Data:
    with _kept_score() as score:
        return _next(state.drill(form.drill), score)


@routes.post("/answer")
@answering
def answer(reply: Reply, state: Held) -> Data:
    """The next question comes with the mark, so that it is there the moment it is wanted."""
    drill = state.drill(reply.drill)
    with _kept_score() as score:
        if reply.answers != drill.tally.answers:
            raise InputError("That question has been answered already. Reload for the next.")
        choice = checks.whole("The choice", reply.choice, 0, len(drill.question.choices) - 1)
        return {"mark": _mark(drill.answer(choice, score)), **_next(drill, score)}


def _focus(form: Start, state: State) -> Flags | None:
    if not form.focus:
        return None
    board = state.solution(form.solution).solved.spot.board if form.solution else ()
    return recipe_of("The focus", form.focus).on(board).weights > 0


def _dealer(form: Start, state: State) -> Dealer:
    if form.table:
        solved = state.table(form.table).solved
        seats, turn = solved.rules.seats, solved.node(solved.path(parse_table_line(form.line)))
        seat = seats.index(checks.choice("a seat here", form.seat, seats)) if form.seat else None
        return partial(TableHand.dealt, turn, seat)
    solution = state.solution(form.solution).solved
    if solution.exploitability > max(solution.accuracy, defaults.ACCURACY):
        raise InputError("That solve is not finished, so it cannot mark a drill. Let it go on.")
    here, seats = Solution(solution.start).at(form.line, form.cards).here, solution.spot.seats
    seat = seats.index(checks.choice("a seat", form.seat, seats)) if form.seat else None
    return partial(PostflopHand.dealt, here, seat)


@contextmanager
def _kept_score() -> Iterator[Score]:
    """A file that cannot be read is left as it is, and the drill goes on without it."""
    file = paths.data_folder() / SCORE_FILE
    with _lock:
        try:
            with in_file(file):
                before = read_score(decode(file.read_bytes(), str(file))) if file.exists() else {}
        except InputError as error:
            warn(f"The score is not being kept. {error} Mend or remove that file.")
            before = None
        yield (score := dict(before or {}))
        if before is not None and score != before:
            writing.write_files(file.parent, {file.name: score_text(score).encode()})


def _by_kind(score: Score) -> Data:
    forms = {"Kind of spot": "text", "Answers": "amount", "Right": "whole"}
    rows = [
        (kind, answers, 1 - mistakes / answers, lost)
        for kind, (answers, mistakes, lost, _) in score.items()
        if answers
    ]
    rows.sort(key=lambda row: (-row[3], -row[1]))
    return table_data({**forms, "Lost, bb": "bb"}, rows)


def _next(drill: Drill, score: Score) -> Data:
    return {
        "question": _asked(drill.question),
        "hands": drill.hands,
        "caveat": drill.caveat,
        "tally": drill.tally._asdict(),
        "score": _by_kind(score),
    }


def _asked(question: Question) -> Data:
    return {
        **{key: getattr(question, key) for key in ("seat", "story", "pot", "to_call", "behind")},
        "hand": cards_text(question.hand),
        "board": cards_text(question.board),
        "choices": [{"name": one.name, "action": one.move} for one in question.choices],
    }


def _mark(marked: Marked) -> Data:
    question, choice, why, ending = marked
    taken = question.choices[choice]
    if is_wrong := question.is_a_mistake(choice):
        verdict = f"A mistake: it loses {taken.loss:.2f} bb."
    elif taken.frequency >= PART_OF_THE_MIX or taken.loss < NO_LOSS:
        verdict = "Right."
    else:
        verdict = f"Not the solution's play, but {taken.loss:.2f} bb is too little to count."
    choices = [_worth(one, question) for one in question.choices]
    return {
        "verdict": verdict,
        "is_wrong": is_wrong,
        "choices": choices,
        "why": why,
        "ending": ending,
    }


def _worth(choice: Choice, question: Question) -> str:
    """An action that the solution takes is shown no loss, as that is only the solve's error."""
    mixed = [one for one in question.choices if one.frequency >= PART_OF_THE_MIX]
    if choice in mixed:
        worth = "in the mix" if len(mixed) > 1 else "best"
    elif choice.loss < NO_LOSS:
        worth = "as good" if mixed else "best"
    else:
        worth = f"loses {choice.loss:.2f}"
    return worth if math.isnan(choice.frequency) else f"{choice.frequency:.0%} · {worth}"
