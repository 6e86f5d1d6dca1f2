import pickle

import pytest

from polarize.betting.line import Line
from polarize.betting.rules import TREES, Change, streets_of
from polarize.betting.size import BETS, RAISES, parse_sizes
from polarize.betting.tree import NodeKind, build_tree


def tree_of(name="pot", streets=1, pot=10, stack=100, **options):
    changes = [Change(field, value) for field, value in options.items()]
    sizes = streets_of(TREES[name], streets, changes)
    return build_tree(
        TREES[name].betting(streets)._replace(streets=sizes, pot=pot, stacks=(stack,) * 2)
    )


def test_only_a_raise_that_has_no_other_answer_gains_the_all_in():
    lines = {str(node.line) for node in tree_of("sound", stack=1000, raises=2).streets[0]}
    assert {"brr", "brra", "brrac", "xbrraf"} <= lines
    assert not {"a", "ba", "bra", "brrr"} & lines
    assert tree_of("sound", raises=0).decisions == 4


@pytest.mark.parametrize(
    ("name", "count"),
    [("pot", 52), ("quick", 71), ("standard", 137), ("sound", 164), ("large", 293)],
)
def test_the_named_trees(name, count):
    assert tree_of(name, 3, 5.5, 97.5).decisions == count


def test_raises_are_legal_and_equal_amounts_are_one_action():
    bets, raises = (
        parse_sizes(["50%", "9000%", "allin"], BETS),
        parse_sizes([0.1, "3x", "20bb"], RAISES),
    )
    tree = tree_of(bets=bets, raise_sizes=raises, raises=2)
    put_in = {str(node.line): node.put_in for node in tree.streets[0]}
    assert [put_in[f"b50r{size}"] for size in ("10", "3x", "20bb")] == [(5, 10), (5, 15), (5, 25)]
    assert put_in["b50r20bbr10"] == (45, 25)  # a tenth of the pot is 6, and the last raise was 20
    assert ("a" in put_in, "b9000r10" in put_in) == (False, False)
    assert str(tree.find(Line.parse("a")).line) == "b9000"


def test_geometric_bets_are_one_share_and_end_all_in():
    tree = tree_of(streets=3, stack=130, bets=parse_sizes("geo", BETS))
    bets = [tree.find(Line.parse(line)) for line in ("b", "bc-bgeo", "bc-bc-b")]
    assert [node.share for node in bets] == pytest.approx([1, 1, 1])  # 27 = 1 + 2 × 130 / 10
    assert bets[-1].put_in[0] == 130


@pytest.mark.parametrize("text", ["root", "xb33r3xc-xx-b4bbac", "bgeoc-xa", "b1e-05f"])
def test_a_line_reads_back(text):
    assert str(Line.parse(f" {text.upper()}-")) == text


def three_way(stacks, streets=1, **rules):
    (options, _), *_ = streets_of(TREES["pot"], 1, [Change("raises", 1)])
    betting = TREES["pot"].betting(streets)
    return build_tree(
        betting._replace(streets=((options,) * 3,) * streets, pot=10, stacks=stacks, **rules)
    )


def at(tree, line):
    return tree.find(Line.parse(line, players=3))


def test_three_players_end_a_street_only_when_all_have_answered():
    tree = three_way((500, 500, 500), streets=2)
    kinds = {line: at(tree, line).kind for line in ("xx", "bc", "xxbf", "xxx", "xxbcf", "bff")}
    assert [*kinds.values()] == [*[NodeKind.DECISION] * 3, *[NodeKind.CHANCE] * 2, NodeKind.FOLD]
    assert at(tree, "bcr").put_in == (10, 10, 50)  # a pot raise counts the caller's chips too
    later = at(tree, "bfc-x")
    assert (later.player, str(later.line.finished)) == (2, "bfc")
    assert str(pickle.loads(pickle.dumps(later.line))) == "bfc-x"
    for node in (node for nodes in tree.streets for node in nodes):
        assert str(Line.parse(str(node.line), players=3)) == str(node.line)


def test_a_wager_is_cut_to_what_another_player_can_match():
    tree = three_way((40, 5, 25))
    assert at(tree, "bc").put_in == (10, 5, 0)
    assert at(tree, "bcr").put_in == (10, 5, 25)
    assert at(tree, "xbcr").put_in == (25, 5, 5)
    assert at(tree, "xbfc").put_in == (5, 5, 0)
    assert [pot.amount for pot in at(tree, "bcrc").state.pots] == [25, 40]


def test_nobody_leads_into_the_last_streets_aggressor_without_donk_bets():
    tree = three_way((500, 500, 500), streets=2, donk=False)

    def may_bet(line):
        (first,) = tree.children(at(tree, line))
        (second, *_) = tree.children(first)
        return [node.has_choice for node in (first, second, tree.children(second)[0])]

    assert may_bet("xbcc") == [False, True, True]
    assert may_bet("xxbcc") == [False, False, True]
    assert may_bet("xxx") == may_bet("bcc") == [True, True, True]
