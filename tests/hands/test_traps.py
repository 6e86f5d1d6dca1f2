"""What each site writes in its own way. Every case is the one hand of sites/, with a change."""

import io
import itertools
import json
import random
from decimal import Decimal
from pathlib import Path

import pytest
from played import written

from polarize import InputWarning, read_hands
from polarize.hands.inputs.histories import Upload

SITES = Path(__file__).with_name("sites")
USUAL = {"sb": -0.5, "bb": 14, "btn": -15}


def read(*texts, **options):
    data = (text.encode() if isinstance(text, str) else text for text in texts)
    return read_hands([Upload(f"{n}", io.BytesIO(one)) for n, one in enumerate(data)], **options)


def changed(site, *changes):
    text = (SITES / site).read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def nets(result):
    assert result.skipped.reason.tolist() == []
    return dict(zip(result.results.seat, result.results.net_bb, strict=True))


def stars(after_the_turn):
    return changed("stars.txt", "*** SUMMARY", f"{after_the_turn}\n*** SUMMARY")


@pytest.mark.parametrize(
    ("text", "differs"),
    [
        (stars("Hero: Pays Cashout Risk ($2)\nHero: Pays Cashout Risk ($3)"), {"bb": 9}),
        (stars("Hero: pay premium of all-in insurance ($4)"), {"bb": 10}),
        (stars("Button: get main compensation of all-in insurance ($6)"), {"btn": -9}),
        (changed("stars.txt", "Small:", "Seat 1:", ": Small", ": Seat 1"), {}),
        (changed("stars.txt", "Hold'em No Limit", "NLH No Limit", "#71", "#ring_71"), {}),
        (
            changed(
                "stars.txt", "PokerStars", "CoinPoker", "Hold'em No Limit", "NLH", ") - ", ") "
            ).replace("Button: bets", "Button: ALLIN"),
            {},
        ),
        (
            changed("winamax.txt", "*** ANTE", "Escape to Pot: total 5€\n*** ANTE", "39€", "44€"),
            {"bb": 19},
        ),
        (changed("ignition.txt", "Calls $8", "Call(timeout) $8"), {}),
        (changed("ignition.txt", "Bets $4", "Bets chip info(timeout) $4"), {}),
        (changed("ignition.txt", "Raises $12", "All-in(raise-timeout) $12"), {}),
        (changed("ignition.txt", ": Small Blind $", ": Ante/Small Blind $"), {}),
        (
            changed("open.ohh", '"win_amount": 29', '"win_amount": 29, "bonus_amount": 3'),
            {"bb": 17},
        ),
        (changed("open.ohh", '"big_blind_amount": 1,', ""), {}),
        (
            changed("open.ohh", "30.5", "32.5", ": 29}", ": 31}").replace(
                '"actions": [', '"actions": [{"action": "Add to Pot", "amount": 2},', 1
            ),
            {"bb": 16},
        ),
        (
            changed(
                "pokernow.csv",
                "order\n",
                'order\n"""Hero @ b"" collected 2 from the 7-2 bounty",2026-03-04T15:17,121\n'
                '"""Small @ a"" paid 2 for the 7-2 bounty to ""Hero @ b""",2026-03-04T15:17,120\n',
            ),
            {"sb": -2.5, "bb": 16},
        ),
        (
            changed(
                "pokernow.csv",
                '"""Button @ c"" folds"',
                '"""Button @ z"" folds",2026-03-04T15:16,115\n'
                '"The player ""Button @ z"" changed the ID from c to z because of a login."',
            ),
            {},
        ),
        (
            changed(
                "pokernow.csv",
                '"""Hero @ b"" posts',
                '"""Small @ a"" posts a missed big blind of 1",2026-03-04T15:16,104\n'
                '"""Hero @ b"" posts',
                "collected 29",
                "collected 29.5",
            ),
            {"sb": -1, "bb": 14.5},
        ),
    ],
    ids=lambda value: "" if isinstance(value, str) else str(value),
)
def test_each_result_is_what_the_player_really_won(text, differs):
    assert nets(read(text)) == pytest.approx(USUAL | differs)


def test_partypoker_of_2020_tells_the_winner_only_in_its_summary():
    text = changed(
        "party.txt",
        *(
            "$100 USD NL Texas Hold'em - Wednesday, March 04,",
            "0.50/1 Texas Holdem Game Table (NL) - Wed Mar 04",
        ),
        *("raises [$3 USD]", "raises 3 to 3", "raises [$12 USD]", "raises 12 to 12"),
        *(" [$", " (", " USD]", ")"),
        *(
            "Hero wins $39 USD",
            "** Summary **\nHero balance $114, bet $25, collected $39, net +$14",
        ),
    )
    result = read(text + "Button balance $65, lost $15[ Qc, Qd ] [ a pair ]\n", player="Button")
    assert nets(result) == USUAL
    assert (result.hands.cards[0], result.hands.time[0]) == ("QdQc", "2026-03-04 15:16:17")


def test_a_dot_may_part_thousands():
    thousands = {"0.50": "500", "1": "1.000", "100": "100.000", "80": "80.000"}
    text = changed("888.txt")
    for amount in ("0.50", "100", "80", "29", "12", "10", "1", "2", "3", "4", "8"):
        text = text.replace(f"${amount}", f"{thousands.get(amount, f'{amount}.000')} €")
    result = read(text)
    assert (nets(result), result.hands.big_blind[0]) == (USUAL, 1000)


@pytest.mark.parametrize("small", [1000, 1500, 2025, 20_000])
def test_large_blinds_are_no_date(small):
    text = written("Button: folds; Small: folds", 2 * small, [99 * small] * 3)
    text = text.replace("($0.50/$1.00 USD)", f"- Level X ({small}/{2 * small})")
    result = read(text.replace("$0.50", str(small)).replace("blind $1", f"blind {2 * small}"))
    assert nets(result) == {"sb": -0.5, "bb": 0.5, "btn": 0}
    assert result.hands.time[0] == "2026-01-01 01:00:00"


def test_every_exact_all_in_is_one():
    luck, hands, cent = random.Random(0), [], Decimal("0.01")
    for number in range(300):
        blind, ante = (luck.choice(cents) * cent for cents in ((2, 6, 10, 30, 70), (0, 1, 3, 7)))
        rest = luck.randrange(1, 900) * cent
        is_a_blind = number % 2  # or else the all-in is a call on the flop
        stack = ante + (blind if is_a_blind else 3 * blind + rest)
        play = f"Button: raises 1 to {3 * blind}; Small: folds; "
        flop = "*** FLOP *** [9s 7s 4h]; "
        bet = f"Big: calls {2 * blind}; {flop}Big: checks; Button: bets {rest}; Big: calls {rest}; "
        play += f"{flop if is_a_blind else bet}*** TURN *** [2d]; *** RIVER *** [3c]"
        pot = 2 * stack + ante + blind / 2
        text = written(f"{play}; Big collected {pot} from pot", pot, (50, stack, 50), number=number)
        antes = "".join(f"{name}: posts the ante {ante}\n" for name in ("Small", "Big", "Button"))
        text = text.replace("$0.50/$1.00", f"${blind / 2}/${blind}").replace(
            "d $0.50", f"d {blind / 2}"
        )
        hands.append(text.replace("blind $1\n", f"blind {blind}\n{antes}"))
    result = read("".join(hands))
    assert (result.summary["hands"], result.skipped.reason.tolist()) == (300, [])


def test_a_cap_that_is_called_ends_the_betting():
    text = changed("acr.txt", "Hero raises $12.00 to $12.00", "Hero caps $12.00")
    betting = "Hero bets $10.00\nButton folds\nUncalled bet ($10.00) returned to Hero"
    assert nets(read(text.replace(betting, "*** RIVER *** [9s 7s 4h Jd] [2c]"))) == USUAL


@pytest.mark.parametrize(
    "posts", ["Button posts dead $1.50", "Button posts dead $0.50\nButton posts $1.00"]
)
def test_a_dead_post_is_live_up_to_the_big_blind(posts):
    text = changed(
        "acr.txt",
        "*** HOLE",
        f"{posts}\n*** HOLE",
        "raises $3.00",
        "raises $2.00",
        "$29.00",
        "$29.50",
    )
    assert nets(read(text)) == USUAL | {"bb": 14.5, "btn": -15.5}


@pytest.mark.parametrize(
    ("posts", "stack", "won"),
    [("Ante chip 10\nBig Blind : All-in 30", 40, 50), ("All-in 6", 6, 12)],
)
def test_an_all_in_before_the_deal_is_the_blind_or_ante_that_is_owed(posts, stack, won):
    lines = [
        "Bovada Hand #5: HOLDEM Tournament #9 TBL#2, No Limit- Level 3 (50/100) - 2026-03-04",
        *("Seat 1: Dealer [ME] (900 in chips)", "Seat 2: Small Blind (900 in chips)"),
        f"Seat 3: Big Blind ({stack} in chips)",
        *("Dealer [ME] : Ante chip 10", "Small Blind : Ante chip 10"),
        *("Small Blind : Small blind 50", f"Big Blind : {posts}", "*** HOLE CARDS ***"),
        *("Dealer [ME] : Folds", "*** FLOP *** [9s 7s 4h]", "*** TURN *** [2d]"),
        *("*** RIVER *** [3c]", f"Big Blind : Hand Result {stack + won}"),
        *(["Small Blind : Hand Result 8"] if stack < 10 else []),
        "*** SUMMARY ***",
    ]
    result = read("\n".join(lines))
    assert (nets(result)["bb"], result.hands.game[0]) == (pytest.approx(won / 100), "tournament")


def phh(ending, more="", holes=("????", "5h4h", "AdKc")):
    dealt = [f"d dh p{n} {cards}" for n, cards in enumerate(holes, 1)]
    streets = [
        step for cards in ("As8d7c", "2s", "6d") for step in (f"d db {cards}", "p2 cc", "p3 cc")
    ]
    actions = [*dealt, "p3 cbr 10", "p1 f", "p2 cc", *streets, *ending]
    rules = "antes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nstarting_stacks = [99, 99, 99]"
    return f"variant = 'NT'\n{rules}\nactions = {json.dumps(actions)}\n{more}\n"


@pytest.mark.parametrize(
    ("text", "big_blind_wins"),
    [
        (phh(["p2 sm 5h4h", "p3 sm AdKc"]), 5.5),
        (phh(["p2 sm -", "p3 sm -"], "winnings = [0, 20, 0]"), 5),
        (phh(["p3 sm AdKc", "p2 sm"]), -5),
        (phh(["p3 sm AdKc", "p2 sm"], holes=("????", "????", "AdKc")), -5),
    ],
)
def test_phh_winnings_are_after_rake_and_a_muck_gives_up_the_pot(text, big_blind_wins):
    assert nets(read(text))["bb"] == big_blind_wins


@pytest.mark.parametrize(("trimming", "won"), [("", 8), ("ante_trimming_status = true", 2)])
def test_phh_says_how_much_of_the_antes_a_short_player_wins(trimming, won):
    text = phh(["p2 sm -", "p3 sm -"], trimming, ("????", "QhJh", "AdKc"))
    text = text.replace("[0, 0, 0]", "[4, 4, 4]").replace("99]", "1]").replace('"p3 cbr 10", ', "")
    text = text.replace('"p2 cc", ', "").replace('"p3 cc", ', "")
    assert nets(read(text))["btn"] == won / 2


def test_phh_keeps_the_names_that_it_has():
    result = read(phh([], "players = ['', 'Ann', '']"))
    assert result.results.player.tolist() == ["p1", "Ann", "p3"]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (phh([], "event = 'Friday'\ncurrency = 'USD'"), "cash"),
        (phh([], "event = 'Main Event'\ncurrency = 'USD'\nlevel = 3"), "tournament"),
        (changed("open.ohh", '"USD"', '"XPM"'), "play"),
        (changed("open.ohh", '"USD"', '"USD", "tournament_info": {"name": "x"}'), "tournament"),
        (changed("party.txt", "Real Money", "Play Money"), "play"),
    ],
)
def test_the_kind_of_game(text, game):
    assert read(text).hands.game.tolist() == [game]


def test_a_cash_out_of_one_pot_leaves_the_other_won():
    side = (
        '{"amount": 10, "player_wins": [{"player_id": 1, "win_amount": 10, "cashout_amount": 7}]}'
    )
    text = changed("open.ohh", "30.5", "20.5", ": 29}]}", f": 19}}]}}, {side}")
    assert nets(read(text))["bb"] == 11


@pytest.mark.parametrize(("action", "hands"), [("Buys Insurance", 0), ("Added Chips", 1)])
def test_an_unknown_action_that_moves_chips_is_listed(action, hands):
    odd = f'"actions": [{{"player_id": 1, "action": "{action}", "amount": 2}},'
    summary = read(changed("open.ohh").replace('"actions": [', odd, 1)).summary
    assert (summary["hands"], summary["skipped"]) == (hands, 1 - hands)


def test_a_hand_with_no_date_is_not_dropped_without_a_word():
    dated = changed("ipoker.xml", "15:16:17", "15:16")
    with pytest.warns(InputWarning, match="no date: 1 here"):
        assert read(dated, phh([]), since="2026-03-04").hands.site.tolist() == ["iPoker"]


@pytest.mark.parametrize(("stack", "chances"), [(60, 0), (200, 1)])
def test_nobody_has_a_chance_to_raise_an_all_in_that_covers(stack, chances):
    play = "Button: raises $99 to $100; Small: folds; Big: folds"
    stats = read(written(play, 2.5, (stack, stack, 100)), player="Small").stats
    own = stats[stats.who == "player"].set_index("stat").chances
    assert (own.vpip, own.pfr, own.threebet) == (1, chances, chances)


FILES = sorted(SITES.iterdir())


@pytest.mark.parametrize("first", FILES, ids=lambda file: file.name)
def test_a_file_may_go_on_in_any_other_layout(first):
    for second in (*(file.read_text("utf-8") for file in FILES), phh([])):
        second = second.replace("71", "72")
        result = read(f"{first.read_text('utf-8')}\n{second}")
        assert (result.summary["hands"], result.skipped.reason.tolist()) == (2, [])


@pytest.mark.parametrize("first", FILES, ids=lambda file: file.name)
def test_what_follows_and_is_not_read_gets_a_row(first):
    unknown = "Mystery Room, deal 9\nAnn: posts big blind 2\n*** HOLE CARDS ***\nAnn: folds\n"
    for more in (changed("stars.txt").encode("utf-16"), unknown.encode()):
        summary = read(first.read_bytes() + more).summary
        assert summary["hands"] + summary["skipped"] == 2 > summary["hands"]


def test_a_long_file_changes_its_layout_wherever_that_falls():
    many = [
        changed(site).replace("71", f"{n}")
        for site in ("winamax.txt", "acr-2014.txt")
        for n in range(100, 250)
    ]
    assert read("\n".join(many)).summary["hands"] == 300


def log(*hands, after=()):
    """A PokerNow log of two players, from each hand's big blind and any more rows."""
    rows, clock = [], itertools.count()
    for number, (blind, *more) in enumerate(hands, 1):
        posts = [
            f'"A @ a" posts a small blind of {blind / 2:g}',
            f'"B @ b" posts a big blind of {blind}',
        ]
        play = [*posts, '"A @ a" folds', f'"B @ b" collected {blind} from pot']
        if not blind:
            play = ['"A @ a" posts a bet of 30 (bomb pot bet)', '"B @ b" calls 30 (bomb pot bet)']
            play += [
                "Flop:  [9♠, 7♠, 4♥]",
                '"B @ b" bets 9',
                '"A @ a" folds',
                '"B @ b" collected 60 from pot',
            ]
        rows += [f'-- starting hand #{number} (id: x{number}) (dealer: "A @ a") --']
        rows += [*more, 'Player stacks: #1 "A @ a" (500) | #2 "B @ b" (500)', *play]
        rows += [f"-- ending hand #{number} --"]
    quoted = [row.replace('"', '""') for row in (*rows, *after)]
    lines = [f'"{row}",2026-03-04T15:{next(clock):02}:00Z,1\n' for row in quoted]
    return "entry,at,order\n" + "".join(reversed(lines))


def joins(name, stack=500):
    return f'The player "{name.upper()} @ {name}" joined the game with a stack of {stack}.'


def quits(name, stack):
    return f'The player "{name.upper()} @ {name}" quits the game with a stack of {stack}.'


START, WON = (10, joins("a"), joins("b")), (quits("a", 0), quits("b", 1000))


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (log(START, (20,), after=WON), "tournament"),
        (log(START, (20,), (40,)), "tournament"),
        (log(START, (20,)), "cash"),
        (log(START, (10,), after=WON), "cash"),
        (log(START, (20,), after=(quits("a", 400), quits("b", 600))), "cash"),
        (log((10, joins("a"), joins("b", 900)), (20,), (40,)), "cash"),
        (log(START, (20, joins("c")), (40,)), "cash"),
    ],
)
def test_a_sit_and_go_is_told_from_a_cash_game(text, game):
    assert set(read(text).hands.game) == {game}


def test_a_bomb_pot_is_in_the_games_big_blinds_and_is_nobodys_choice(tmp_path):
    result = read(log((10,), (0,)), db=tmp_path / "my.duckdb", player="B")
    assert result.results.net_bb.tolist() == [0.5, -0.5, 3, -3]
    assert result.stats.query("stat == 'vpip'").chances.tolist() == [0, 1]
    (again,) = result.selection.read([2])
    assert again.net == [3, -3]


def test_joined_logs_each_keep_their_owner():
    other = changed(
        "pokernow.csv", "id: 71", "id: 72", '"""Hero @ b"" shows', '"""Small @ a"" shows'
    )
    assert read(changed("pokernow.csv") + other).hands.position.tolist() == ["bb", "sb"]
