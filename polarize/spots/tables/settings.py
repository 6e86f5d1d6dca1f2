"""A table's game as the keys of a table file, which an exercise's [game] has too."""

from typing import Any

from polarize.core.cards import CLASS_OF
from polarize.ranges.range import Range
from polarize.table.lines import address_of, node_at
from polarize.table.nodes import next_nodes
from polarize.table.rules import TableRules
from polarize.table.saved import rules_record
from polarize.table.solved import TableGame


def settings_of(rules: TableRules) -> dict[str, Any]:
    """Return the stacks, and whatever else is not as by default."""
    usual = rules_record(TableRules(rules.stacks, limps=not rules.rake.share))
    record, stacks = rules_record(rules), list(map(float, rules.stacks))
    alike = {"players": len(stacks), "stack": stacks[0]}
    settings = {key: value for key, value in record.items() if value != usual[key]}
    settings.pop("bb_ante_first", None)  # which only a saved table can have
    sizes = {key: value for key, value in settings.pop("sizes", {}).items() if value}
    return (alike if len(set(stacks)) == 1 else {"stacks": stacks}) | settings | sizes


def lock_texts(game: TableGame) -> dict[str, str]:
    """Return each locked action's range, by its line."""
    texts = {}
    for line, frequencies in game.locks.items():
        options = next_nodes(node_at(game.rules, line), game.rules)
        for after, frequency in zip(options[1:], frequencies[1:], strict=True):
            texts[address_of(after.line)] = str(Range(frequency.round(6)[CLASS_OF]))
    return texts
