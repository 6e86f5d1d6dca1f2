"""Three players and prizes, as a user meets them: from a table, through files, to the lessons."""

import json
import shlex
from pathlib import Path

import numpy as np
import oracle
import pytest
from dense_three import icm
from pytest import approx

import polarize
from polarize.core.cards import COMBO_NAMES

TURN, RIVER = "Kh9h5c4d", "Kh9h5c4d2s"
RANGES = {"oop": "QQ+,AK,AQs,A5s", "mid": "JJ+,AK,KQs,AQs", "ip": "TT+,AK,AJs-AQs,KQs,QJs"}
GAME = {**RANGES, "pot": 12, "stacks": "30,9,20", "tree": "pot"}
FLAGS = " ".join(f"--{key} {value}" for key, value in GAME.items())
BUBBLE = {"payouts": "50,30,20", "others": "6", "bounties": "9,20,5,5"}
LINE = "btn raise, sb call, bb call"

pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals", "ignore:A lock fixes")


def evs(solution):
    return [solution.summary[f"{seat}_ev"] for seat in solution.seats]


@pytest.fixture(scope="module")
def flop():
    return polarize.solve(
        "Kh9h5h", **GAME, only={"mid any bet": "top-pair+"}, lock={"xbc": "AK,KQs"}
    )


@pytest.mark.parametrize("prizes", [{}, BUBBLE])
def test_a_saved_turn_shows_the_same_nodes(folder, prizes):
    solved = polarize.solve(TURN, **GAME, **prizes, lock={"xxx-xb": "top-pair+"}, save="turn.zip")
    opened = polarize.Solution.load("turn.zip")
    for place in (("",), ("xx",), ("xxx-xb", "2s")):
        assert opened.at(*place).strategy.equals(solved.at(*place).strategy)
    assert sum(evs(opened)) == approx(12 if not prizes else sum(evs(solved)), abs=1e-3)
    assert opened.summary["unit"] == ("prize" if prizes else "bb")


def test_a_fast_flop_is_saved_and_its_turns_are_whole(flop, folder):
    flop.save("flop.zip")
    opened = polarize.Solution.load("flop.zip")
    assert opened.summary == flop.summary
    assert opened.at("xxx").cards.equals(flop.at("xxx").cards)
    turn = opened.at("xxx-x", "2s")
    assert (turn.summary["to_act"], sum(evs(turn))) == ("mid", approx(12, abs=1e-3))


def test_a_folded_hand_wins_nothing_and_still_blocks():
    ranges = {"AsKs": 1, "QsQh": 1}, {"AsAh": 1, "KdQd": 1, "JsJh": 0.5}, {"AhKd": 1, "TsTh": 1}
    game = dict(zip(RANGES, map(oracle.as_text, ranges), strict=True))
    node = polarize.solve(TURN, **game, tree="pot", lock={"b": "random", "bc": "none"}, line="bf")
    won = dealt = 0.0
    for weight, (first, _, last), runout, _ in oracle.deals(ranges, TURN):
        values = [oracle.value([*oracle.split(hand + TURN), *runout]) for hand in (first, last)]
        won, dealt = won + weight * (1 + np.sign(values[0] - values[1])) / 2, dealt + weight
    assert (node.summary["mid_equity"], node.summary["mid_ev"]) == (0, 0)
    assert node.summary["oop_equity"] == approx(won / dealt)


def test_after_a_fold_the_later_game_keeps_its_seats(flop):
    line, node = "bfc", flop.at("bfc", "2s")
    later = polarize.solve("Kh9h5h2s", after=line, solution=flop, tree="pot")
    assert (later.live_seats, later.summary["mid_ev"]) == (["oop", "ip"], 0)
    assert later.summary["pot"] == node.summary["pot"]
    board = polarize.analyze_board("Kh9h5h2s", after=line, solution=flop)
    assert board.players == ("hero", "villain")
    with pytest.raises(polarize.InputError, match="has folded"):
        polarize.analyze_board("Kh9h5h2s", after=line, solution=flop, hero_seat="mid")


@pytest.mark.parametrize(
    ("hero_seat", "seats"), [("ip", "ip oop mid"), ("oop", "oop ip mid"), ("mid", "mid oop ip")]
)
def test_a_board_after_a_line_has_the_three_that_arrive(flop, hero_seat, seats):
    board = polarize.analyze_board("Kh9h5h2s", after="xxx", solution=flop, hero_seat=hero_seat)
    node = flop.at("xxx", "2s").summary
    found = [board.summary[f"{player}_equity"] for player in board.players]
    assert found == approx([node[f"{seat}_equity"] for seat in seats.split()])


def test_a_turn_after_a_line_is_the_one_that_the_solution_shows(flop):
    later = polarize.solve("Kh9h5h2s", after="xxx", solution=flop, tree="pot", accuracy=0.002)
    assert evs(later) == approx(evs(flop.at("xxx", "2s")), abs=0.02 * 12)
    assert later.here.whole.spot.tree.betting.stacks == (30, 9, 20)


@pytest.mark.filterwarnings("ignore:.*The solution has no range", "ignore:Beside this raise")
def test_a_tables_line_brings_its_ranges_stacks_and_prizes(folder):
    table = {"stacks": "25,18,30", "payouts": "50,30,20", "others": "9", "accuracy": 0.01}
    polarize.solve_table(**table, save="t.zip")
    solved = polarize.solve(RIVER, spot=f"t.zip#{LINE}", tree="pot")
    betting = solved.here.whole.spot.tree.betting
    assert [stack + betting.pot / 3 for stack in betting.stacks] == approx([18, 30, 25])
    assert betting.prizes.tournament == ((50, 30, 20), (9,))
    heads_up = polarize.solve(RIVER, spot="t.zip#btn raise, bb call", tree="pot")
    assert heads_up.here.whole.spot.tree.betting.prizes.tournament.others == (17.5, 9)
    chips = polarize.solve(RIVER, spot="t.zip#btn raise, bb call", tree="pot", payouts="none")
    assert (heads_up.summary["unit"], chips.summary["unit"]) == ("prize", "bb")


def test_a_spot_file_holds_three_players_and_prizes(folder):
    keys = "\n".join(f"{key} = {json.dumps(value)}" for key, value in (GAME | BUBBLE).items())
    Path("spot.toml").write_text(f"format = 2\n{keys}\n[river.mid]\nbet = []")
    solved = polarize.solve(RIVER, spot="spot.toml", line="x")
    assert (solved.summary["unit"], [*solved.actions.action]) == ("prize", ["check"])


def test_a_bets_reasons_count_both_rivals():
    locks = {"b": "random", "bc": "AK", "bfc": "QQ+", "bcc": "KK"}
    node = polarize.solve(RIVER, **GAME | {"stacks": None}, lock=locks, hand="AsAh")
    deals = [
        (weight, mid, ip, shares)
        for weight, (_, mid, ip), _, shares in oracle.deals(
            [{"AsAh": 1}, *(dict.fromkeys(hands_of(RANGES[seat]), 1) for seat in ("mid", "ip"))],
            RIVER,
        )
    ]
    folding = [
        w for w, mid, ip, _ in deals if mid not in hands_of("AK") and ip not in hands_of("QQ+")
    ]
    assert node.reasons.folds[1] == approx(sum(folding) / len(deals))
    assert node.reasons.equity_on[0] == approx(np.mean([shares[0] for *_, shares in deals]))


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (
            {"mid": "KK,AA", "stacks": "40,0,40", "line": "b"},
            "0% equity in the main pot and 70% in",
        ),
        ({"mid": "KQs", "ip": "AA,TT", "line": "b"}, "with a player still to act"),
    ],
)
def test_a_calls_reason_names_a_side_pot_or_a_player_behind(game, said):
    usual = {
        "oop": "55,QJs,76s",
        "ip": "KQs,KJs",
        "pot": 12,
        "tree": "pot",
        "lock": {"b": "random"},
    }
    assert said in polarize.solve(RIVER, **usual | game, hand="KsQs").summary["why"]


def test_a_player_who_is_all_in_is_not_one_who_might_fold():
    game = {"oop": "55,A5s", "mid": "QTs", "ip": "TT,88", "stacks": "40,0,40", "tree": "pot"}
    node = polarize.solve(RIVER, **game, lock={"bc": "TT"}, hand="As5s")
    assert node.reasons.folds[1] == approx(6 / (6 + 3))  # a ten of the three tens is MID's


def test_after_a_fold_a_bet_is_cut_to_what_the_other_can_match():
    game = {**GAME, "stacks": "40,15,25", "turn_bet": "33%", "raises": 1, "allin_raise": True}
    node = polarize.solve(TURN, **game, lock={"xbfc": "random"}, start="xbfc:2s")
    assert node.actions.amount.max() == approx(15 - 3.96)


@pytest.mark.filterwarnings("ignore:Beside this raise")
def test_prizes_on_a_cash_tables_flop_count_those_who_folded(folder):
    polarize.solve_table(players=3, stack=30, save="t.zip")
    solved = polarize.solve(RIVER, spot="t.zip#btn raise, bb call", payouts="65,35", tree="pot")
    assert solved.here.whole.spot.tree.betting.prizes.tournament.others == (29.5,)


def hands_of(text):
    return [*COMBO_NAMES[polarize.Range.parse(text).weights > 0]]


def test_a_call_on_the_bubble_needs_more_than_the_pot_odds():
    game = {"oop": "KK+,AK,QJs", "ip": "JJ+,AK", "pot": 10, "stacks": "30,10", "tree": "pot"}
    whys = [
        polarize.solve(RIVER, **game, **more, lock={"b": "random"}, line="b", hand="QsQd").summary[
            "why"
        ]
        for more in ({}, {"payouts": "65,35", "others": "2"})
    ]
    folding, winning = (
        icm(np.array([50 - own, own, 2]), [30, 10, 2], [65, 35])[1] for own in (10, 30)
    )
    assert "33%" in whys[0]
    assert f"{folding / winning:.0%}" in whys[1]


@pytest.mark.parametrize("prizes", [{}, BUBBLE])
def test_a_counter_freezes_both_rivals(prizes):
    """A solve with the two villains locked finds the same best response."""
    game = {**GAME, **prizes, "stacks": "30,30,30", "accuracy": 0.0005}
    locks = {"b": "KK+", "xb": "AK:0.5", "xxbc": "KK+", "xxbfc": "AA", "xxbcc": "KK", "xbcc": "AK"}
    locks |= {"xbfc": "AK", "bc": "AK"}
    counter = polarize.counter(RIVER, **game, lock=locks).summary
    assert counter["ev"] == approx(
        polarize.solve(RIVER, **game, lock=locks).summary["ip_ev"], abs=0.02
    )
    assert counter["gain"] > 0


def test_a_counter_on_a_fast_flop_keeps_to_the_flop():
    game = {**GAME, "stacks": "20,20,20", "hero_seat": "mid"}
    counter = polarize.counter("Kh9h5h", **game, lean=["oop flop fold +8", "ip flop fold +8"])
    assert counter.summary["gain"] > 0
    assert not counter.changes.line.str.contains("-").any()
    with pytest.raises(polarize.InputError, match="only the flop"):
        polarize.counter("Kh9h5h", **game, lean="oop turn fold +8")


@pytest.mark.parametrize("prizes", [{}, BUBBLE])
def test_a_simpler_play_costs_what_its_flags_give(cli, prizes):
    more = [word for key, value in prizes.items() for word in (f"--{key}", value)]
    spot = [RIVER, *FLAGS.split(), *more, "--json"]
    found = json.loads(cli("simplify", *spot, "--player", "oop", "--rules", "1").stdout)
    for option in found["options"]:
        again = cli("solve", *spot, "--accuracy", "0.002", *shlex.split(option["flags"]))
        assert json.loads(again.stdout)["summary"]["oop_ev"] == approx(option["ev"], abs=0.1)


@pytest.mark.parametrize(
    "words", ["--line xxb --hand AsKs", "--line xxx", "--line xxbf --hand KsKd"]
)
def test_a_report_fits_80_columns(cli, words):
    prizes = [word for key, value in BUBBLE.items() for word in (f"--{key}", value)]
    done = cli("solve", TURN, *FLAGS.split(), *prizes, *words.split())
    assert "two opponents who both" in " ".join(done.stdout.split())
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("solve Kh9h5c --oop AA --mid AA --ip AA", "no possible deal"),
        ("board Kh9h5c --hero AA --villain AA --third AA", "no possible deal"),
        ("solve Kh9h5c --mid AA --mid KK", "three players are the most"),
        ("solve Kh9h5c --stacks 9,8,7", "--mid"),
        ("solve Kh9h5c --mid QQ --stacks 9,8", "3 players"),
        ("solve Kh9h5c --mid QQ --stacks 9,8,7,6", "the most"),
        ("solve Kh9h5c --mid QQ --stacks 9,0,0", "nobody can bet"),
        ("solve Kh9h5c --stack 9 --stacks 9,8", "Keep one"),
        ("solve Kh9h5c --mid random --no-fast --memory 2", "--fast"),
        ("solve Kh9h5c4d --mid QQ --device gpu", "two players"),
        ("solve Kh9h5c4d --mid QQ --line xx-x", '"xxx"'),
        ("solve Kh9h5c --only 'mid flop bet=AA'", "no mid"),
        ("solve Kh9h5c --bounties 5,5", "--payouts"),
        ("solve Kh9h5c --payouts 65,35 --bounties 5", "2 players"),
        ("solve Kh9h5c --payouts 65,35 --bounty-paid 1", "--bounties"),
        ("solve Kh9h5c --payouts 50,50", "the same"),
        ("solve Kh9h5c --payouts 65,35 --rake 5%", "no --rake"),
        ("ev Kh9h5c --spot three.toml", "two players"),
        ("atlas --spot three.toml", "two players"),
        ("review data/hands --spot three.toml", "two players"),
        ("exploit Kh9h5c4d2s --spot three.toml --pot 9 --bet 1 --calls AA", "two players"),
    ],
)
def test_what_cannot_be_solved_is_refused(cli, words, said):
    Path("three.toml").write_text('format = 2\nmid = "QQ"')
    done = cli(*shlex.split(words))
    assert (done.exit_code, said in done.stderr) == (2, True), done.stderr
