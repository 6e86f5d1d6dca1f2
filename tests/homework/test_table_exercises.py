"""Homework at a table."""

from pathlib import Path

import openpyxl
import pytest

from polarize import InputError, Range, check_homework, solve_table
from polarize.homework.calls import answer_key

BUBBLE = "data/exercises/call-on-the-bubble.toml"
STEAL = "data/exercises/steal-from-a-tight-blind.toml"


def filled_in(exercise, answers):
    text = Path(exercise).read_text().partition("\n[answers.")[0]
    for question, rows in answers.groupby("decision", sort=False):
        text += f'\n[answers."{question}"]\n'
        text += "".join(f'"{row.action}" = "{row.range}"\n' for row in rows.itertuples())
    Path("paper.toml").write_text(text)
    return "paper.toml"


@pytest.mark.parametrize("exercise", [BUBBLE, STEAL, "data/exercises/defend-the-big-blind.toml"])
def test_the_key_has_no_mistakes(folder, exercise):
    book = check_homework(filled_in(exercise, answer_key(exercise).answers))
    assert book.students.mistakes.tolist() == [0]


def test_a_loose_call_on_the_bubble_costs_its_prize_equity_in_big_blinds(folder):
    answers = answer_key(BUBBLE).answers
    answers.loc[0, "range"] += ",A2s"
    (mistake,) = check_homework(filled_in(BUBBLE, answers)).mistakes.itertuples()
    node = solve_table(BUBBLE, line="btn allin", seat="bb")
    fold, call = node.strategy.set_index("hand_class").ev["A2s"]
    assert (mistake.hand_class, mistake.best) == ("A2s", "fold")
    assert mistake.ev_lost == pytest.approx((fold - call) / (100 / 52))
    assert "under ICM (44% in chips)" in mistake.why


ROWS = [("BB vs BTN shove", "TT+,AK"), ("Big blind against the small blind: call", "22+,A2+")]


def a_sheet(name):
    book = openpyxl.Workbook()
    for row in [("Name", "S"), *ROWS]:
        book.active.append(row)
    book.save(name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.txt", "Name: S\nBB vs BTN shove: TT+, AK\nbb after sb allin, call: 22+, A2+\n"),
        ("s.md", "**BB vs BTN**\n- Call: TT+, AK\n\n**BB vs SB**\n- Call: 22+, A2+\n"),
        ("s.csv", 'Name,BB vs BTN shove,BB vs SB shove\nS,"TT+,AK","22+,A2+"\n'),
        ("s.xlsx", None),
    ],
)
def test_a_paper_in_any_form_is_marked_alike(folder, name, content):
    Path(name).write_text(content) if content else a_sheet(name)
    answers = answer_key(BUBBLE).answers.assign(range=[text for _, text in ROWS])
    expected = check_homework(filled_in(BUBBLE, answers)).students.ev_lost.tolist()
    assert check_homework(name, exercise=BUBBLE).students.ev_lost.tolist() == expected


def test_actions_may_stand_under_their_question_or_beside_it(folder):
    Path("a.txt").write_text("Button: 40%\nBTN vs BB 3-bet\nCall: JJ-99\nShove: QQ+")
    Path("b.txt").write_text("BTN vs BB 3bet, jam: QQ+\nBTN vs BB 3bet, call: JJ-99\nBTN open: 40%")
    for paper in check_homework(["a.txt", "b.txt"], exercise=STEAL).papers:
        combos = [[weights.sum() for weights in own.values()] for own in paper.answers.values()]
        assert sorted(map(sorted, combos)) == [[18, 18], [Range.parse("40%").combos]]


DEFEND = """spot = "table"
game = { players = 3, stack = 100 }
[answers."bb after btn raise"]
[answers."btn after btn raise, bb raise"]
"""


@pytest.mark.parametrize(
    ("title", "question"),
    [
        ("BB vs BTN, raise", ("bb after btn raise", "raise")),
        ("BB vs BTN raise", ("bb after btn raise", "raise")),
        ("BB vs BTN 3-bet", ("bb after btn raise", "raise")),
        ("BB vs BTN open, 3bet", ("bb after btn raise", "raise")),
        ("BB vs BTN raise - call", ("bb after btn raise", "call")),
        ("BB vs BTN\n3-bet", ("bb after btn raise", "raise")),
        ("BB vs BTN\nRaise", ("bb after btn raise", "raise")),
        ("BTN vs BB 3-bet, 4-bet", ("btn after btn raise, bb raise", "raise")),
        ("BTN vs BB 4-bet", ("btn after btn raise, bb raise", "raise")),
        ("BTN vs BB 3-bet call", ("btn after btn raise, bb raise", "call")),
        ("BTN vs BB 3-bet", None),
        ("BB vs BTN, 4-bet", None),
        ("BB vs BTN open", None),
        ("bb after btn raise", None),
    ],
)
def test_whose_raise_a_title_means(folder, title, question):
    Path("e.toml").write_text(DEFEND)
    Path("a.txt").write_text(f"{title}: QQ+,AK")
    if question is None:
        with pytest.raises(InputError, match="is no question"):
            check_homework("a.txt", exercise="e.toml")
        return
    (paper,) = check_homework("a.txt", exercise="e.toml").papers
    assert [(name, *own) for name, own in paper.answers.items()] == [question]


def test_a_paper_as_students_write_it(folder):
    Path("e.toml").write_text(DEFEND)
    lines = ["BB vs BTN, call: 22-88", "3-bet: 99+", "Fold: everything else"]
    Path("a.txt").write_text("\n".join([*lines, "BTN vs BB, call: 77"]))
    (paper,) = check_homework("a.txt", exercise="e.toml").papers
    combos = [
        {action: held.sum() for action, held in own.items()} for own in paper.answers.values()
    ]
    assert combos == [{"call": 42, "raise": 36}, {"call": 6}]
    assert paper.unanswered == []
    assert "has no raise" in paper.remarks[-1]
    Path("a.txt").write_text("\n".join(["BB vs CO, call: 22-88", *lines]))
    with pytest.raises(InputError, match=r"Line 1.*is no question"):
        check_homework("a.txt", exercise="e.toml")


def test_one_run_tells_of_all_a_papers_errors(folder):
    Path("e.toml").write_text(DEFEND)
    lines = ["BB vs BTN, call: 99-22,KQz,QJy", "BB vs BTN, raise: TT+,A1s", "UTG: AK,AQ"]
    lines += ["BTN vs BB, call: JJ,QQ", "BTN vs BB, 4-bet: QQ+", "LJ: AK,AQ"]
    Path("a.txt").write_text("\n".join(lines))
    with pytest.raises(InputError, match=r"UTG.*LJ.*KQz.*QJy.*A1s.*overlap in QQ"):
        check_homework("a.txt", exercise="e.toml")


def test_a_new_exercise_asks_what_it_is_told_to(cli):
    Path("t.toml").write_text("stacks = [9, 6, 12]\npush_fold = true")
    cli("homework", "new", "e.toml", "--spot", "table", "--table", "t.toml", "--ask", "sb")
    assert answer_key("e.toml").answers[["decision", "action"]].values.tolist() == [["sb", "allin"]]


def test_answers_that_overlap_are_refused(folder):
    answers = answer_key(STEAL).answers.assign(range="QQ+")
    with pytest.raises(InputError, match=r"overlap in QQ\+"):
        check_homework(filled_in(STEAL, answers))


def test_a_loss_within_the_error_of_the_flops_worth_is_no_mistake(folder):
    question = "bb after btn raise 3"
    Path("e.toml").write_text(f'spot = "table"\n[game]\nplayers = 3\n\n[answers."{question}"]\n')
    answers = answer_key("e.toml").answers
    answers.loc[answers.action == "call", "range"] = "none"
    book = check_homework(filled_in("e.toml", answers))
    rows = solve_table(players=3, line="btn raise 3", seat="bb").strategy.set_index("hand_class")
    best = rows.sort_values("ev").groupby("hand_class").last().query("action == 'call'")
    gain, wrong = best.ev + 1, set(book.mistakes.hand_class)
    close = set(gain.index[(gain > 0.03) & (gain < best.ev_error)])
    assert close and not close & wrong
    assert wrong >= set(gain.index[(gain > 2 * best.ev_error) & (best.frequency > 0.99)]) != set()
    assert best.ev_error.between(0.005 * 6.5, 0.03 * 6.5).all()


def test_a_new_exercise_keeps_its_tables_leans(cli):
    Path("game.toml").write_text('players = 2\nstack = 10\npush_fold = true\nlean = "sb allin 10%"')
    cli(
        "homework",
        "new",
        "new.toml",
        "--spot",
        "table",
        "--table",
        "game.toml",
        "--ask",
        "bb after sb allin",
    )
    assert solve_table("new.toml").seats.equals(solve_table("game.toml").seats)
