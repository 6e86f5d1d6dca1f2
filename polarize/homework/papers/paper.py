"""One student's paper, before its ranges are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from polarize.core.errors import InputError, quote, unknown
from polarize.files import toml
from polarize.homework.exercises import LATER_SPOTS, QUESTIONS, TABLE
from polarize.homework.papers.words import (
    Question,
    as_range_text,
    is_asking_at_a_table,
    question_of,
)

SETTINGS = ("spot", "villain", "sb", "bb", "game")
_THE_REST = re.compile(
    r"(?i)\W*((the |all )*(rest|others?|remaining)( hands)?|(every|any)thing else)\W*"
)


@dataclass
class Paper:
    """What one student wrote: a name, answers, and maybe the exercise itself."""

    student: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # the exercise that it sets itself
    answers: dict[Question, Any] = field(default_factory=dict)  # a blank one is asked for
    row: int | None = None  # in a form's sheet
    remarks: list[str] = field(default_factory=list)  # on what was not read
    fault: str = ""  # why it cannot be marked, which must not stop the rest of a form

    @property
    def is_at_a_table(self) -> bool:
        return str(self.settings.get("spot")).strip().lower() == TABLE

    def add(self, question: Question, answer: object, in_parts: bool = False) -> None:
        if question[1] in ("fold", "check") and _THE_REST.fullmatch(str(answer)):
            return
        before = self.answers.get(question, "")
        answer = as_range_text(answer) if isinstance(answer, str) else answer
        if in_parts and before != "" and answer != "":
            before, answer = "", f"{before}, {answer}"
        if before != "" and answer not in ("", before):
            both = f"{quote(before)} and {quote(answer)}"
            twice = f"{quote(question[0])} is answered twice: {both}. Keep one."
            self.fault = f"{self.fault} {twice}".lstrip()
        self.answers[question] = before if answer == "" else answer


def paper_of_table(table: Mapping[str, Any]) -> Paper:
    loose = {
        key: value for key, value in table.items() if question_of(key) and isinstance(value, str)
    }
    rest = {"student" if k.lower() == "name" else k: v for k, v in table.items() if k not in loose}
    settings = toml.known_keys(rest, ("student", *SETTINGS, "answers"), "a homework file")
    paper = Paper(str(settings.pop("student", "")).strip() or None, settings)
    written = settings.pop("answers", {})
    if not isinstance(written, Mapping):
        raise InputError(f"[answers] must be a table of keys, not {quote(written)}.")
    for key, answer in [*loose.items(), *written.items()]:
        if (spot := key.lower().replace("_", "-")) in LATER_SPOTS and isinstance(answer, Mapping):
            for action, text in toml.known_keys(
                answer, ("call", "raise"), f"[answers.{spot}]"
            ).items():
                paper.add((spot, action), text)
        elif isinstance(answer, Mapping) and (paper.is_at_a_table or is_asking_at_a_table()):
            for action, text in (answer or {"": ""}).items():
                paper.add((key, action), text)
        elif paper.is_at_a_table and not is_asking_at_a_table():
            paper.add((key, ""), answer)
        elif question := question_of(key):
            paper.add(question, answer)
        else:
            raise unknown(key, "a key of [answers]", QUESTIONS["sb"] | QUESTIONS["btn"])
    return paper
