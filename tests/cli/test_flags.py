"""Every flag of every command changes the answer, or else is refused."""

import json
import shlex
from pathlib import Path

import pytest
import typer
from played import written

from polarize.cli import app

RANGES = "--oop AQs,99,JTs --ip KK,T8s,AJs"
PLAYERS = "--hero KK,T8s,AJs --villain AQs,99,JTs"
TURN = f"Qs9s4h2d {RANGES} --pot 10 --stack 40"
HANDS = "--oop AQs --ip 88,AKo --accuracy 0.05"
SHORT_HAND = (
    "Button: raises $1 to $2; Small: folds; Big: calls $1; *** FLOP *** [Qs 8s 4s]; Big: checks; "
    "Button: checks; *** TURN *** [2c]; Big: checks; Button: bets $2; Big: folds"
)
# A flag that shows in no figure of a command's first form is tried on the next, after the bar.
COMMANDS = {
    "board": f"Qs9s4h2d {PLAYERS} | Qs9s4h2d",
    "atlas": f"{PLAYERS} --boards turn.txt | --boards turn.txt",
    "equity": "AA,87s KK,T9s --samples 500",
    "ev": f"{TURN} --tree sound --accuracy 0.01",
    "exploit": f"Qs9s4h2d2c {PLAYERS} --calls 99 --pot 10 --stack 8 --bet allin",
    "solve": TURN,
    "node": "turn.zip --line xx-x --cards 2c",
    "simplify": f"Qs9s4h2d2c {RANGES} --pot 10 --stack 40",
    "counter": f"{TURN} --lean 'oop river fold +1'",
    "hands": "data/hands",
    "review": f"deep.txt {HANDS} --bet 50% --raises 1 --allin-raise --no-donk",
    "leaks": f"short.txt {HANDS}",
    "range show": "AA,98s",
    "range convert": "AA,98s --to pio",
    "preflop table": "--players 3 --stack 60",
    "preflop sb": "",
    "preflop btn": "--sb nit.toml --bb cold.toml",
    "preflop equation": "--c .3 --r .04 --s .03 --e .42 --b .03 --f .03 --v .5",
    "homework new": "new.toml",
    "homework key": "data/exercises/article-example.toml",
    "homework check": "data/homework/article-answer.toml",
    "toy akq": "",
    "toy akqj": "",
    "toy zero-one": "--bins 6",
    "toy custom": "data/games/polar-against-condensed.toml",
    "toy beta": "--bins 6",
    "toy cards": "--calls 5 --pot 1.1",
    "toy limit": "--pot 1",
}
WITHOUT_A_GAME = {"app", "cache", "examples", "range list"}
# What is shown or where it goes, and so tested with the output. A cluster gives the same answer.
OF_THE_OUTPUT = {"--json", "--out", "--open", "--save", "--full", "--choice", "--scheduler"}
OF_THE_OUTPUT |= {"board --card", "board --hand", "preflop table --hand", "hands --profile"}
OF_THE_OUTPUT |= {"hands --db", "review --db", "leaks --db", "ev --hand", "ev --line"}
# On a turn or a river, fast is whole. Their flops are tried with the fast solve.
OF_THE_OUTPUT |= {"solve --fast", "simplify --fast", "counter --fast"}
OF_THE_OUTPUT |= {"preflop table --memory"}  # of which a cached table takes none
VALUES = """
--hero AA; --villain 66; --bins 3; --dead Kc; --engine eval8; --after xx; --solution turn.zip
--hero-seat oop; --bet 20%; --spot co-vs-bb-3bet; --pot 7; --stack 21; --tree pot; --accuracy 0.0001
--flop-bet 120%; --turn-bet 20%; --river-bet 20%; --raise 2x; --raises 0; --no-allin-raise; --donk
--allin-threshold 0.15; --rake 9%; --rake-cap 0.1; --lock xb=none; --only xb=none
--always xb=random; --fast
--memory 0.000001; --iterations 3; --device gpu:none-such; --boards data/boards/textures.txt
--flops all; --solve; --simplify; --board As7d2c; --exact; --samples 70; --seed 5; --oop 55,AKs
--ip 77,AKs; --line x; --card 8h; --cards 3d; --hand AhQh; --calls AQs; --calls-top 10%; --start x
--player oop; --rules 0; --lean 'oop turn fold -5'; --profile pool.toml; --since 2099-01-01
--until 2000-01-01; --site party; --stakes 7; --players 2; --game tournament; --hand-id 1002
--payouts 65,35; --minutes 0; --against KK; --to stove; --stacks 9,8,7; --each-ante 0.2; --bb-ante 1
--others 30; --push-fold; --no-limps; --no-cold-calls; --most-players 2; --open-to 2.2
--sb-open-to 4; --isolate-to 5; --threebet-to 13; --bb-threebet-to 12; --oop-threebet-to 12
--fourbet-times 2; --allin; --seat sb; --call 22+; --threebet JJ+,AK; --shove AA; --fourbet-to 31
--ante 1; --realization 0.8; --sb homework; --bb example; --squeeze-to 17; --cold-fourbet-to 44
--fourbet-bb-to 33; --c .2; --r .05; --s .02; --e .5; --b .04; --f .02; --v .4; --table t.toml
--ask sb; --model classic; --tolerance 9; --exercise data/exercises/modern-small-blind.toml
--pot-type limped; --flop-players 5; --texture trips; --holding 32o; --result won; --forget 1
--mid 55; --third 55; --bounties 5,5; --bounty-paid 1
--nuts 0.3; --street half; --a 0.4; --deck 20
"""
OWN_VALUES = {
    "preflop table": """--lock 'btn raise=AA'; --line 'btn raise'; --straddle 2; --open-limps
        --lean 'btn raise 70%'; --profile limpers.toml""",
    "preflop sb": "--villain homework",
    "preflop btn": "--villain nit.toml; --sb cold.toml; --bb nit.toml; --stack 90",
    "homework new": "--spot btn; --villain homework",
    "toy cards": "--calls 3",
    "toy limit": "--calls 0.3",
    "atlas": "--stack 9",
    "exploit": "--pot 12; --stack 9",
    "simplify": "--line xb",
    "node": "--hand AsJs",
    "review": "--allin-threshold 0.01; --accuracy 0.01; --no-fast; --against pool",
    "leaks": "--seed -1",
}


def values_in(text):
    flags = [shlex.split(one) for one in text.replace("\n", ";").split(";") if one.strip()]
    return {words[0].replace("--no-", "--"): words for words in flags}


def flags_by_command(command=None, path=()):
    command = command or typer.main.get_command(app)
    if not hasattr(command, "commands"):
        options = (one.opts[0] for one in command.params if one.opts[0].startswith("--"))
        return {" ".join(path): [*options]}
    found = (flags_by_command(one, (*path, name)) for name, one in command.commands.items())
    return {name: flags for some in found for name, flags in some.items()}


FLAGS = flags_by_command()


def test_no_command_is_left_out():
    assert FLAGS.keys() == COMMANDS.keys() | WITHOUT_A_GAME


@pytest.mark.parametrize("name", COMMANDS)
def test_each_flag_changes_the_answer_or_is_refused(cli, name):
    Path("pool.toml").write_text('leans = ["oop turn fold -5"]')
    Path("limpers.toml").write_text('[preflop]\n"btn, first in" = { fold = 50, call = 40 }')
    Path("turn.txt").write_text("Qs9s4h2d")
    Path("cold.toml").write_text(
        'call = "TT-22"\nthreebet = "JJ+"\nshove = "KK+"\ncold_fourbet = "JJ+"'
    )
    Path("nit.toml").write_text('call = "JJ"\nthreebet = "QQ+"\nshove = "AA"')
    for file, stack in (("short.txt", 20), ("deep.txt", 100)):
        Path(file).write_text(written(SHORT_HAND, 4.5, [stack] * 3, cards={"Big": "Ah Qh"}))
    cli("solve", *shlex.split(TURN), "--save", "turn.zip")

    def answer(form, *more):
        Path("new.toml").unlink(missing_ok=True)
        done = cli(*name.split(), *shlex.split(form), *more, "--json")
        new = Path("new.toml").read_text() if Path("new.toml").exists() else None
        return None if done.exit_code == 2 else (json.loads(done.stdout), new)

    values = values_in(VALUES) | values_in(OWN_VALUES.get(name, ""))
    idle = [flag for flag in FLAGS[name] if not {flag, f"{name} {flag}"} & OF_THE_OUTPUT]
    if name == "leaks":  # which reviews flops by the very same options, and shows only mistakes
        idle = [flag for flag in idle if flag not in FLAGS["review"]] + ["--rake", "--payouts"]
    for form in COMMANDS[name].split("|"):
        usual = answer(form)
        assert usual is not None
        idle = [flag for flag in idle if answer(form, *values[flag]) == usual]
    assert idle == []


@pytest.mark.parametrize(
    ("flags", "line", "amount"),
    [
        ("--players 2 --stack 60 --open-to 2.2", "", 2.2),
        ("--players 2 --stack 60 --threebet-to 7", "sb raise", 7),
        ("--players 2 --stack 60 --bb-threebet-to 7", "sb raise", 7),
        ("--players 3 --stack 60 --threebet-to 13", "btn raise", 13),
        ("--players 3 --stack 60 --threebet-to 13", "sb raise", 13),
        ("--players 2 --stack 6 --open-to 2.5 --allin-threshold 0.5", "", 2.5),
    ],
)
def test_a_short_table_follows_the_plain_sizes(cli, flags, line, amount):
    actions = json.loads(cli("preflop", "table", *flags.split(), "--line", line, "--json").stdout)
    assert [one["amount"] for one in actions["actions"] if one["action"] == "raise"] == [amount]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("preflop table --players 2 --no-limps --isolate-to 4", "nobody limps"),
        ("preflop table --players 3 --rake 5% --isolate-to 4", "nobody limps"),
        ("preflop table --players 2 --open-to 2 --sb-open-to 3", "beside --sb-open-to"),
        ("preflop table --stack 6 --open-to 2.5", "cannot be 2.5"),
        ("preflop table --stack 20 --threebet-to 8", "--allin-threshold"),
        ("preflop table --open-to 4 --threebet-to 5", "comes to 7"),
        ("preflop table --stack 12 --fourbet-times 2.2", "--fourbet-times"),
        ("preflop table --stack 9 --push-fold --open-to 2", "push or fold"),
        ("preflop table --players 2 --no-cold-calls", "heads-up"),
        ("preflop table --players 3 --most-players 4", "3 seats"),
        ("preflop table data/tables/final-table.toml --players 2", "stacks for 2 players"),
        ("preflop table --stacks '12,5; 20; 8'", "part of a number"),
        ("preflop table --payouts 10,000", "part of a number"),
        ("preflop btn --sb example --bb example --villain homework", "--villain"),
        ("preflop sb --stack 9 --open-to allin --threebet-to 5", "does nothing"),
        ("solve Qs9s4h2d2c --donk", "--donk"),
        ("solve Qs9s4h2d2c --bet 50% --river-bet 75%", "--bet"),
        ("board Qs9s4h2d2c --pot 9", "--pot"),
        ("equity AA KK --exact --seed 3", "--seed"),
    ],
)
def test_a_flag_that_cannot_be_followed_is_refused(cli, words, said):
    done = cli(*shlex.split(words))
    assert (done.exit_code, said in done.stderr) == (2, True)


def test_players_that_agree_with_a_files_stacks_keep_them(cli):
    Path("t.toml").write_text("stacks = [14, 9, 20]\npush_fold = true\nopen_to = 2")
    done = cli("preflop", "table", "t.toml", "--players", "3", "--json")
    assert [seat["stack"] for seat in json.loads(done.stdout)["seats"]] == [14, 9, 20]
    assert "Warning" in done.stderr  # of the file's idle size, which is no reason to refuse it
