"""What every route does around its one library call."""

import json
import re
import shlex
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Annotated, Any, ParamSpec
from weakref import WeakSet

from fastapi import Depends, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict

from polarize.core.errors import InputError, Problem, located
from polarize.core.job import Cancelled, Job
from polarize.preflop.view.facts import in_words
from polarize.ranges.filters import Recipe
from polarize.reports.packing import Data
from polarize.spots.ranges import typed_recipe

Given = ParamSpec("Given")

_BARE = re.compile(r"[\w./+][\w./+-]*%?|--[a-z-]+", re.ASCII)  # to PowerShell, a comma makes a list
_LABELS = {"allin_raise": "All-in over the last raise", "hero_seat": "You are"}  # on the forms
FAILURES = (InputError, MemoryError, OSError)
_under_way = WeakSet[threading.Event]()  # the cancel flag of each request


class Form(BaseModel):
    """Figures stay text, for the library to read and to quote."""

    model_config = ConfigDict(extra="forbid")


class AsciiResponse(JSONResponse):
    """JSON in escapes, since text that quotes a request may hold half a surrogate pair."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


async def _content(request: Request) -> bytes:
    return await request.body()


Content = Annotated[bytes, Depends(_content)]


def answering(route: Callable[Given, Data]) -> Callable[Given, Any]:
    """Run a route in a job of its own, and send its warnings along, or else its error."""

    @wraps(route)
    def answer(*arguments: Given.args, **named: Given.kwargs) -> JSONResponse:
        warnings: list[str] = []
        _under_way.add((job := job_for(warnings)).cancelled)
        try:
            with job.running():
                found = route(*arguments, **named)
        except Cancelled:
            return AsciiResponse({"error": "polarize was stopped."}, 503)
        except FAILURES as error:
            return AsciiResponse(failure(error), 400 if isinstance(error, InputError) else 500)
        return AsciiResponse({**found, "warnings": list(dict.fromkeys(warnings))[:10]})

    return answer


def stop_the_requests() -> None:
    """One that solves would otherwise keep the program from ending."""
    for cancelled in [*_under_way]:
        cancelled.set()


def job_for(warnings: list[str]) -> Job:
    return Job(on_warning=lambda warning: warnings.append(_worded(warning)), uploads={})


def failure(error: BaseException) -> Data:
    if isinstance(error, MemoryError):
        return {"error": "The machine ran out of memory. Close other programs, or ask for less."}
    return {"error": _worded(error), "token": getattr(error, "token", None)}


def _worded(problem: BaseException) -> str:
    if isinstance(problem, Problem):
        said = problem.worded(lambda name: f"“{_LABELS.get(name, name.replace('_', ' ').strip())}”")
        return re.sub('"(call_shove|fourbet|threebet)"', lambda key: f"“{in_words(key[1])}”", said)
    return str(problem)


def recipe_of(whose: str, text: str) -> Recipe:
    """Unlike a RANGE on the command line, this is never a file's name."""
    with located(whose):
        return typed_recipe(text)


def command(*words: str, **flags: Any) -> str:
    """Write the command that gives the same result. An empty flag is left out."""
    return " ".join(map(_quoted, ["polarize", *words, *_flags(flags)]))


def _quoted(word: str) -> str:
    """Double quotes mean the same to a POSIX shell, cmd and PowerShell, but for a few signs."""
    if "\n" in word:
        word = " ".join(word.split())
    if _BARE.fullmatch(word):
        return word
    if not re.search(r'["$`!\\]', word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    # Only PowerShell gives $ and ` a meaning, and only it takes single quotes.
    if re.search("[$`]", word):
        return "'{}'".format(word.replace("'", "''"))
    return '"{}"'.format(word.replace('"', '""'))


def _flags(flags: Mapping[str, Any]) -> Iterator[str]:
    for name, given in flags.items():
        flag = name.rstrip("_").replace("_", "-")
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, bool):
                yield f"--{flag}" if value else f"--no-{flag}"
            elif value:
                yield from (f"--{flag}", str(value))
