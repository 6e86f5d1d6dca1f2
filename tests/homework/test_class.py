"""A class's papers, as a coach would collect them."""

import zipfile
from email.message import EmailMessage
from pathlib import Path

import openpyxl
import pytest
from range_samples import grid

from polarize import InputWarning, Range, check_homework, range_equity, solve_small_blind
from polarize.homework.calls import answer_key, write_exercise
from polarize.homework.inputs.exercises import read_exercise

EXERCISE = "data/exercises/article-example.toml"
BEST = "Open: random\n4bet: KK+\nCall shove: KK+\n"
# Each is the article's own answer, which has three mistakes.
PAPERS = [
    "Hi,\n1. Open - any two.\n2. 4-bet: QQ+ and AK\n3. Call a shove: QQ or better & AK\nThanks",
    "name = Ann\n[answers]\nopen = “ATC”\nfourbet = QQ+, AK\ncall_shove = ‘QQ+, AK’",
    "Opening range\n100%\n\n4bet range:\nQQ+,\nAKs, AKo\n\nCall vs all-in:\n{QQ+, AK}\n> Open: 22+",
    "Open,any two\n4-bet,QQ+,AK\nCall shove,QQ+,AK",
    'Zeit;Name;Which hands open?;Which 4-bet?;Which call a shove?\n1;Ann;all;"QQ+,\nAK";QQ+, AK',
    "> Open:\nany two\n4bet value: QQ to AA\n4bet bluff: AK\nCall shove: QQ+\nplus AK\n"
    "-----Original Message-----\nOpen: 22+",
    'Open = "random"\n4-bet = "QQ+,AK"\ncall-shove = "QQ+,AK"',
]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def mark(*paths):
    return check_homework(paths, exercise=EXERCISE)


@pytest.mark.parametrize("text", PAPERS)
def test_answers_as_students_send_them(folder, text):
    assert sorted(mark(write("paper", text)).mistakes.hand_class) == ["AKo", "AKs", "QQ"]


def test_every_file_is_marked_or_named(cli):
    write("class/a.txt", BEST)
    write("class/late/deeper/b.toml", PAPERS[1])
    write("class/form.csv", "Name,Open,4-bet,Call a shove\nBo,ATC,KK+,KK+\nCy,AZ,KK+,QX9")
    write("class/essay.txt", "I did not finish.")
    write("class/.DS_Store", "litter")
    mail = EmailMessage()
    mail["From"] = "Di"
    mail.set_content(BEST)
    book = openpyxl.Workbook()
    book.active.title = "Open"
    for row in grid(lambda _: 1, zero=1):
        book.active.append(row)
    for title in ("4-bet", "Call shove"):
        book.create_sheet(title).append(["KK+"])
    book.save("class/e.xlsx")
    with zipfile.ZipFile("class/more.zip", "w") as archive:
        archive.writestr("mail/d.eml", mail.as_bytes())
        archive.writestr("scan.png", b"\x89PNG\0\0\0")
    marks = mark("class")
    assert marks.students.passed.tolist() == [True, True, True, False, True]
    assert marks.students.student.dropna().tolist() == ["Bo", "Ann", "Di"]
    assert [Path(file).name for file in marks.unreadable.file] == [
        "essay.txt",
        "form.csv",
        "scan.png",
    ]
    assert all(word in marks.unreadable.reason[1] for word in ("row 3", '"AZ"', '"QX9"'))
    for _ in range(2):
        done = cli("homework", "check", "class", "--exercise", EXERCISE, "--out", "class")
        assert (done.exit_code, "4 of 5 passed. 3 more" in done.stdout) == (2, True)
    assert "scan.png" in Path("class/report.html").read_text("utf-8")
    assert "QQ has 40%" in Path("class/students/004-ann.html").read_text("utf-8")


def test_a_dash_is_no_hands(folder):
    marks = mark(write("a.toml", '[answers]\nopen = "random"\nfourbet = "KK+"\ncall_shove = "-"'))
    assert marks.mistakes[["hand_class", "chosen"]].to_numpy().tolist() == [
        ["AA", "fold"],
        ["KK", "fold"],
    ]


def test_a_skipped_question_fails_a_paper_with_no_mistake(folder):
    row = mark(write("a.txt", "Open: random\n4bet: KK+")).students.iloc[0]
    assert (row.mistakes, row.unanswered, row.passed) == (0, 1, False)


def test_a_paper_sent_twice_is_pointed_out(folder):
    names = [
        write(f"{n}.txt", text)
        for n, text in enumerate(
            [BEST, BEST, f"Name: Al\n{BEST}", f"Name: AL\n{PAPERS[0]}", f"Name: Bo\n{BEST}"]
        )
    ]
    with pytest.warns(InputWarning, match="Both are marked"):
        assert mark(*names).students.repeats.fillna("").tolist() == ["", "0.txt", "", "2.txt", ""]


def test_the_class_table_and_a_paper_agree_on_the_worst_mistake(cli):
    # Folding AA to a shove loses most when it happens, but never opening AKo costs more.
    text = "Open: 22+, A2s+, AQo-A2o, Kx-\n4bet: KK+\nCall shove: KK"
    long = "A very long name that only differs in the {} part of it all"
    names = [write(f"{n}.txt", f"Name: {long.format(n)}\n{text}") for n in ("first", "second")]
    mistakes = mark(names[0]).mistakes.set_index("hand_class")
    worst = mistakes.cost.idxmax()
    assert worst != mistakes.ev_lost.idxmax()
    table, own = (
        cli("homework", "check", *some, "--exercise", EXERCISE).stdout
        for some in (names, names[:1])
    )
    assert f": {worst} should" in table
    assert own.split("BB/100  why\n")[1].split()[1] == worst
    assert all(long.format(n) in table for n in ("first", "second"))


def test_a_mistake_says_what_equity_the_hand_has_and_needs(folder):
    why = (
        mark(write("a.txt", "Open: ATC\n4bet: KK+, 55, QQ\nCall shove: KK+, QQ"))
        .mistakes.set_index(["decision", "hand_class"])
        .why
    )
    fives = range_equity(["55", "QQ+,AK"]).players.equity[0]
    # The villain folds 22 of 56 combos, for 13 bb. Else 97 bb go into a pot of 200.
    assert (
        why["fourbet", "55"]
        == f"55 has {fives:.0%} against the shove and needs {(97 - 13 * 22 / 34) / 200:.0%}"
    )
    assert why["call_shove", "55"].startswith(f"55 has {fives:.0%} and needs 3")  # 65 of 200
    assert why["fourbet", "QQ"].endswith("the article's method would raise too")


@pytest.mark.parametrize("name", ["modern-small-blind", "article-homework"])
def test_the_key_passes_and_an_exercise_serves_as_a_villain(folder, name):
    file = f"data/exercises/{name}.toml"
    key = answer_key(file)
    text = "\n".join(f"{row.decision}: {row.range}" for row in key.answers.itertuples())
    marks = check_homework(write("a.txt", text), exercise=file, tolerance=0)
    assert marks.summary["passed"]
    assert solve_small_blind(file).summary["ev"] == pytest.approx(marks.students.ev[0])
    assert solve_small_blind(file, fourbet_to=30).rules.sizes["fourbet_to"] == 30


def test_a_new_exercise_holds_the_villain_that_it_was_given(folder):
    write_exercise("new.toml", "sb", None, "data/villains/modern-big-blind.toml")
    (villain,) = read_exercise("new.toml")[0].villains
    assert villain.ranges["shove"] == Range.parse("JJ+,AK,AQs,A5s:0.5")


def test_exercises_that_differ_in_a_size_do_not_share_a_hash(folder):
    files = (write(f"{n}.toml", f'villain = "example"\n[game]\nstack = {n}') for n in range(50, 60))
    assert len({hash(read_exercise(file)[0]) for file in files}) == 10


@pytest.mark.parametrize("label", ["Hands I don't open", "I would never call a shove with", "Call"])
def test_a_doubtful_label_is_never_taken_for_a_question(folder, label):
    marks = mark(write("a.txt", f"Name: Al\n{label}: AQ, K2+\n4bet: KK+"), write("b.txt", BEST))
    assert (marks.unreadable.student[0], label in marks.unreadable.reason[0]) == ("Al", True)


def test_a_word_file_is_read_as_it_looks_and_an_attachment_keeps_its_sender(folder):
    struck = "<w:r><w:rPr><w:strike/></w:rPr><w:t>, AQ</w:t></w:r>"
    text = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r>{struck}</w:p>" for line in BEST.splitlines())
    with zipfile.ZipFile("a.docx", "w") as archive:
        archive.writestr("word/document.xml", text)
    mail = EmailMessage()
    mail["From"] = "Di"
    mail.set_content("See attached.")
    mail.add_attachment(Path("a.docx").read_bytes(), "application", "zip", filename="a.docx")
    Path("a.eml").write_bytes(mail.as_bytes())
    assert mark("a.eml").students[["student", "passed"]].to_numpy().tolist() == [["Di", True]]
