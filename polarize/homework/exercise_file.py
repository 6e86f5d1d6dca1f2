"""Write an exercise as TOML, blank for a class or with one student's answers."""

from collections.abc import Collection, Iterator, Mapping

import tomli_w

from polarize.core import defaults
from polarize.files import toml
from polarize.homework.exercises import LATER_SPOTS, Exercise, TableExercise
from polarize.homework.papers.words import Question
from polarize.preflop.rules import SOLVED
from polarize.preflop.villains import EQUILIBRIUM
from polarize.ranges.text import number_of
from polarize.table.saved import lock_texts
from polarize.table.words import game_settings

_OPENING = {
    "btn": "It folds to you on the button. Which hands open, and how do they meet a raise?",
    None: "It folds to you in the small blind. Which hands open, 4-bet, and call a shove?",
    "fourbet_to": "It folds to you in the small blind. Which hands open, and which 4-bet all-in?",
    "threebet_to": "It folds to you in the small blind. Which hands open, and which call a shove?",
    "open_to": "It folds to you in the small blind. Which hands go all-in?",
}


_REALIZATIONS = {SOLVED: "  # by solved flops", 1: "  # nobody bets after the flop"}
_MEANINGS = {("fourbet", "call"): "  # the hands that call the all-in 3-bet"}


def homework_text(
    exercise: Exercise,
    *,
    student: str = "",
    answers: Mapping[Question, str] | None = None,
    presets: Mapping[str, str] | None = None,
    drawn: Collection[str] = (),
) -> str:
    """Return an exercise as TOML.

    A question with no answer is left blank. `presets` has the seats that go by a preset's name, and
    `drawn` those that were made at random.
    """
    spot, _, rules = exercise
    realization = rules.realization.name
    factor = number_of(realization)
    lines = [
        f"# {_OPENING['btn' if spot == 'btn' else rules.all_in]}",
        "# Fill in [answers], then run: polarize homework check FILE",
        _entry("format", toml.FORMAT_VERSION),
        _entry("student", student),
        _entry("spot", spot),
        "",
        *_villain_lines(exercise, presets or {}, drawn),
        "[game]  # in big blinds",
        *(_entry(key, figure) for key, figure in rules.figures.items()),
        _entry("realization", realization if factor is None else factor)
        + _REALIZATIONS.get(factor or realization, ""),
        "",
        '[answers]  # ranges such as "22+,ATs+,A5s:0.5", "random" or "none"',
        *_answer_lines(exercise, answers or {}),
    ]
    return "\n".join(lines) + "\n"


def table_homework_text(
    exercise: TableExercise,
    *,
    student: str = "",
    answers: Mapping[Question, str] | None = None,
    profile: str = "",
) -> str:
    """Return the same for a table. `profile` is the name of its pool's file, if it has one."""
    game, locks = game_settings(exercise.solved.game), lock_texts(exercise.solved.game)
    game |= {"profile": profile} if profile else {}
    lines = [
        "# For each question, give the hands that take each action. The rest fold or check.",
        "# Fill in the [answers], then run: polarize homework check FILE",
        _entry("format", toml.FORMAT_VERSION),
        _entry("student", student),
        _entry("spot", exercise.spot),
        "",
        "[game]  # in big blinds",
        *(_entry(key, value) for key, value in game.items()),
    ]
    if locks:
        lines += ["", "[game.lock]", *(_entry(line, text) for line, text in locks.items())]
    lines += ["", '# Write ranges such as "22+,ATs+,A5s:0.5", "random" or "none".']
    for name, actions in exercise.questions.items():
        own = {action: (answers or {}).get((name, action), "") for action in actions}
        lines += [tomli_w.dumps({"answers": {name: own}})]
    return "\n".join(lines)


def _villain_lines(
    exercise: Exercise, presets: Mapping[str, str], drawn: Collection[str]
) -> list[str]:
    named, tables = [], []  # in TOML, a plain key cannot follow a table
    for seat, villain in zip(defaults.VILLAINS[exercise.spot], exercise.villains, strict=True):
        ranges = [_entry(action, str(held)) for action, held in villain.ranges.items()]
        if preset := EQUILIBRIUM if villain.is_equilibrium else presets.get(seat):
            named += [_entry(seat, preset), *(f"# {line}" for line in ranges), ""]
        else:
            origin = "made at random" if seat in drawn else villain.name
            tables += [f"[{seat}]  # {origin}", *ranges, ""]
    return named + tables


def _answer_lines(exercise: Exercise, answers: Mapping[Question, str]) -> Iterator[str]:
    for name, (action, *_) in exercise.questions.items():
        if name not in LATER_SPOTS:
            yield _entry(name, answers.get((name, action), "")) + _MEANINGS.get((name, action), "")
    if exercise.spot != "btn":
        return
    yield from ("", "# Each later spot is optional. Take off its # signs to have it marked.")
    for name, actions in LATER_SPOTS.items():
        lines = [f"[answers.{name}]", *(_entry(a, answers.get((name, a), "")) for a in actions)]
        is_answered = any((name, action) in answers for action in actions)
        yield ""
        yield from lines if is_answered else (f"# {line}" for line in lines)


def _entry(key: str, value: str | float | list[float] | list[str]) -> str:
    if isinstance(value, list) and key != "lean":  # which tomli_w would spread over many lines
        return f"{key} = [{', '.join(f'{one:.12g}' for one in value)}]"
    if isinstance(value, float) and value == int(value):
        value = int(value)
    return tomli_w.dumps({key: value}).rstrip()
