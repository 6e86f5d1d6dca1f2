"""What to say about each kind of result. A view is imported only when its result needs it."""

from importlib import import_module

from polarize.reports.blocks import Report
from polarize.result import Result

_VIEWS = {
    "Atlas": "atlas.report",
    "BoardAnalysis": "board.report",
    "ButtonSolution": "button.report",
    "CardGame": "toy_rules.cards",
    "ConvertedRange": "ranges.converted",
    "Decomposition": "ev.report",
    "Equations": "classic.report",
    "Exploit": "exploit.report",
    "LimitGame": "toy_rules.limit",
    "Marks": "homework.marks",
    "NewExercise": "homework.new",
    "RangeEquity": "equity.report",
    "RangeList": "ranges.listed",
    "ShownRange": "ranges.shown",
    "SmallBlindSolution": "small_blind.report",
    "ToyGame": "toy.report",
}


def report_of(result: Result) -> Report:
    module, view = _VIEWS[type(result).__name__].split(".")
    return getattr(import_module(f"{__name__}.{module}"), view)(result)
