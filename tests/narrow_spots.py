"""Read a spot file from its text, and look into its tree."""

from pathlib import Path

from polarize.betting.line import Line
from polarize.spots.arguments import SpotArguments


def spot_of(text, **flags):
    Path("spot").write_text(text)
    return SpotArguments({"spot": "spot", **flags}).spot()


def amounts(tree, line):
    node = tree.find(Line.parse(line))
    node = tree.children(node)[0] if len(node.children) == 1 and line.endswith("-") else node
    return [round(max(child.put_in) - child.earlier, 3) for child in tree.children(node)]
