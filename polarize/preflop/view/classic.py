"""The preflop article's method, step by step, and `polarize preflop equation`."""

import numpy as np

from polarize.core.arrays import Ints
from polarize.preflop.classic import Classic, Equations, Formulas
from polarize.preflop.decisions import best_line
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.view.facts import assumption
from polarize.ranges.shortest import hands_named
from polarize.ranges.view import range_text
from polarize.reports.blocks import Block, Facts, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.words import amount, figure, percent


@view.register
def report(result: Equations) -> Report:
    formulas, summary = result.formulas, result.summary
    shares = {"c": formulas.c, "r": formulas.r, "s": formulas.s, **result.hero}
    sizes = ", ".join(f"{key} {size:g}" for key, size in formulas.sizes.items())
    rows = [
        [label, figure(summary[f"{name}_printed"]), figure(summary[f"{name}_corrected"])]
        for name, label in (("eq1", "Eq 1, opening"), ("eq2", "Eq 2, 4-bet and call, over folding"))
    ]
    blocks: list[Block] = [
        Facts([("Shares", ", ".join(f"{k} {v:g}" for k, v in shares.items())), ("Sizes", sizes)]),
        Table(["EV in bb", "as printed", "corrected"], rows),
        Text(f"Eq 3: {_bluff(formulas)}"),
        Text(
            "As printed, Eq 1 weights its branches by shares that are not their probabilities, and "
            f"Eq 2 charges an all-in {formulas.all_in_cost(True):g} where it costs "
            f"{formulas.all_in_cost(False):g}."
        ),
        assumption(),
    ]
    return Report("The preflop article's equations", blocks)


def worked_solution(result: SmallBlindSolution, classic: Classic) -> Facts:
    formulas, ranges = (
        classic.formulas,
        {name: result.ranges[f"classic_{name}"] for name in result.tree},
    )
    counts = ", ".join(
        f"{letter} = {amount(result.villain[action].sum())}/1326 = {getattr(formulas, letter):.3f}"
        for letter, action in zip("crs", ("call", "threebet", "shove"), strict=True)
    )
    hero = {
        "e": classic.equity(ranges["open"].weights, "call"),
        "b": ranges["fourbet"].share,
        "f": ranges["call_shove"].share,
        "v": classic.equity(ranges["call_shove"].weights, "shove"),
    }
    known = ", ".join(f"{letter} = {share:.3f}" for letter, share in hero.items())
    total = (
        f"With {known}, Eq 1 gives "
        f"{figure(formulas.eq1(**hero, printed=True))} bb, or "
        f"{figure(formulas.eq1(**hero, printed=False))} once corrected."
    )
    return Facts(
        [
            ("1 Count", f"The villain calls, 3-bets and shoves: {counts}."),
            ("2 All-in", f"{_all_in(formulas)} Call a shove: {range_text(ranges['call_shove'])}."),
            ("3 Bluff", f"Eq 3: {_bluff(formulas)} 4-bet: {range_text(ranges['fourbet'])}."),
            ("4 Open", f"{_opening(formulas)} Open: {range_text(ranges['open'])}."),
            ("5 Total", total),
        ]
    )


def why_they_differ(result: SmallBlindSolution, classic: Classic) -> str:
    def lines(printed: bool | None) -> Ints:
        tree = result.tree if printed is None else classic.tree(printed)
        return np.sum([best_line(tree, name, tree[name].boldest) >= 0.5 for name in tree], axis=0)

    exact, formulas, rules = lines(None), classic.formulas, result.rules
    differ = exact != lines(printed=True)
    if not differ.any():
        return "The classic method gives the same ranges as the exact one here."
    by_the_slip = differ & (exact == lines(printed=False))
    ignored = ["card removal"]
    if rules.ante:
        ignored.append("the ante")
    if rules.rake.share:
        ignored.append("rake")
    if rules.realization.name != "1":
        ignored.append("realization")
    causes = [
        (
            by_the_slip,
            f"the printed Eq 2 charges an all-in {formulas.all_in_cost(True):g} where it costs "
            f"{formulas.all_in_cost(False):g}",
        ),
        (differ & ~by_the_slip, f"the classic method ignores {' and '.join(ignored)}"),
    ]
    reasons = [f"on {hands_named(hands)} because {why}" for hands, why in causes if hands.any()]
    return f"The two differ {', and '.join(reasons)}."


def _all_in(formulas: Formulas) -> str:
    if not formulas.s:
        return "The villain never shoves."
    folds, pot = formulas.fold_share, 2 * formulas.sizes["stack"]
    needed = -formulas.eq2(0, printed=True) / ((1 - folds) * pot)
    cost = formulas.all_in_cost(printed=True)
    sign = "-" if cost >= 0 else "+"
    price = (cost - formulas.risk) / pot
    return (
        f"Eq 2: {formulas.pot:g} x {folds:.3f} + {1 - folds:.3f} x ({pot:g}v {sign} {abs(cost):g}) "
        f"is above 0 {_above('v', needed)}. Once shoved on, a call beats a fold "
        f"{_above('v', price)}."
    )


def _bluff(formulas: Formulas) -> str:
    if not formulas.r:
        return "the villain never 3-bets, so there is nothing to 4-bet."
    pays = formulas.fold_share > formulas.fold_share_needed
    return (
        f"the villain folds (r - s)/r = {percent(formulas.fold_share)} and a bluff needs "
        f"{formulas.risk:g}/{formulas.risk + formulas.pot:g} = "
        f"{percent(formulas.fold_share_needed)}, so bluffs {'pay' if pays else 'lose'}."
    )


def _opening(formulas: Formulas) -> str:
    c, r, opened = formulas.c, formulas.r, formulas.sizes["open_to"]
    base, slope = formulas.open_and_fold(0), 2 * opened * c
    rules = (
        f"1.5 x {1 - c - r:z.3f} + {c:.3f} x ({2 * opened:g}e - {opened - 0.5:g}) - "
        f"{opened - 0.5:g} x {r:.3f}"
    )
    verdict = f" is above 0 {_above('e', -base / slope)}" if slope else ""
    return f"Open and fold to a 3-bet: {rules} = {figure(base)} + {slope:.3f}e{verdict}."


def _above(letter: str, threshold: float) -> str:
    if 0 <= threshold < 1:
        return f"for {letter} > {threshold:.3f}"
    return f"for {'any' if threshold < 0 else 'no'} {letter}"
