"""`polarize toy cards` and `polarize toy limit`."""

from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.words import figure
from polarize.theory.toy_rules import CardGame, LimitGame
from polarize.theory.view.toy import exact


@view.register
def cards(result: CardGame) -> Report:
    rules = (
        f"Value-bet k <= (1 + n)/2 = {result.summary['value_up_to']:g}. "
        f"Bluff k >= n + 1 + n/P = {result.summary['bluff_from']:.4g}. A tie bets."
    )
    rows = [
        [
            row.card,
            str(row.k),
            figure(row.ev_bet),
            figure(row.ev_check),
            figure(row.min_pot, ".2f"),
            row.action,
        ]
        for row in result.cards.itertuples()
    ]
    table = Table(
        ["card", "k", "EV bet", "EV check", "bluffs from\na pot of", "action"], rows, "<>>>><"
    )
    title = f"{result.deck} cards: bet 1 into P = {result.pot:g}; n = {result.calls} call"
    return Report(title, [Text(rules), table])


@view.register
def limit(result: LimitGame) -> Report:
    said = {key: exact(value) for key, value in result.summary.items() if key != "unit"}
    blocks: list[Block] = [
        Text("The lowest number wins. The villain checks, and the hero may bet 1."),
        Heading("Equilibrium"),
        Facts(
            [
                ("Villain calls", f"[0, {said['call']})"),
                ("Hero bets", f"[0, {said['value']}) for value, ({said['bluff']}, 1] as a bluff"),
                ("Hero's EV", f"{said['ev']}, net of the ante"),
                ("No bluff pays", f"once the villain calls [0, {said['no_bluff_call']}]"),
            ]
        ),
    ]
    if result.calls is not None:
        bluffs = (
            "no bluffs"
            if said["exploit_bluff"] == "1"
            else f"({said['exploit_bluff']}, 1] as a bluff"
        )
        exploit = [
            ("Hero bets", f"[0, {said['exploit_value']}) for value, {bluffs}"),
            ("Best counter", f"the villain calls [0, {said['counter_call']})"),
        ]
        blocks += [Heading(f"Against calls on [0, {exact(result.calls)}]"), Facts(exploit)]
    return Report(f"The [0, 1] limit game with a pot of {result.pot:g}", blocks)
