"""Whose paper is whose, which files an answer may name, and where the exercise is found."""

import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from polarize import InputWarning, check_homework

EXERCISE = "data/exercises/article-example.toml"
BEST, SHORT = "Open: random\n4-bet: KK+\nCall a shove: KK+\n", "Open: random\n4-bet: KK+\n"
COLUMNS = [
    ["Name", "Student A", "Student B"],
    ["Open", "random", "22+"],
    ["4-bet", "KK+", "AA"],
    ["Call a shove", "KK+", "AA"],
]


def passed(*paths, exercise=EXERCISE):
    book = check_homework(paths, exercise=exercise)
    return dict(
        zip(book.students.student, book.students.passed, strict=True)
    ), book.unreadable.reason.tolist()


def zipped(files):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return "class.zip"


@pytest.mark.parametrize(
    "text",
    [
        f"Name: Student A\n{BEST}\nName: Student B\n{SHORT}",
        f"{BEST}Name: Student A\n\n{SHORT}Name: Student B\n",
        f"From: Student A\n{BEST}{'=' * 20}\nFrom: Student B\n{SHORT}",
        f"Name: Student A\n{BEST}{'_' * 20}\nName: Student B\n{SHORT}",
        f"First name: Student\nLast name: A\n{BEST}First name: Student\nLast name: B\n{SHORT}",
        "\n".join(map(",".join, COLUMNS)),
        "\n".join(map(";".join, COLUMNS)).removeprefix("Name"),
        "Tuesday's class\n" + "\n".join(map("\t".join, COLUMNS)).replace("Name", "Question"),
    ],
)
def test_each_student_of_a_file_has_a_paper(folder, text):
    Path("all.txt").write_text(text)
    assert passed("all.txt") == ({"Student A": True, "Student B": False}, [])


def test_a_workbook_with_a_column_for_each_student(folder):
    book = openpyxl.Workbook()
    for row in COLUMNS:
        book.active.append([None, *row])
    book.save("all.xlsx")
    assert passed("all.xlsx") == ({"Student A": True, "Student B": False}, [])


@pytest.mark.parametrize(
    "text",
    [
        f"Student A\n{BEST}\nStudent B\n{SHORT}",
        "Student A\nOpen: random\n4-bet: KK+\nStudent B\nCall a shove: KK+",
        "Name: Student A\nOpen: random\n4-bet: KK+\nCall a shove: KK+\n4-bet: AA",
        "Name,Open,Name,Open\nStudent A,random,Student B,random",
    ],
)
def test_students_who_cannot_be_told_apart_are_not_marked_as_one(folder, text):
    Path("all.txt").write_text(text)
    Path("other.txt").write_text(f"Name: Student C\n{BEST}")
    students, (reason,) = passed("all.txt", "other.txt")
    assert (students, "several students" in reason) == ({"Student C": True}, True)


@pytest.mark.parametrize(
    "text", ["Name: Student A\nFrom: Tuesday\n{}", "From: Tuesday\n{}Name: Student A"]
)
def test_from_is_a_name_only_where_there_is_no_other(folder, text):
    Path("a.txt").write_text(text.format(BEST))
    assert passed("a.txt") == ({"Student A": True}, [])


@pytest.mark.parametrize(
    "name", ["../key.txt", "{here}/key.txt", "link.txt", "..\\key.txt", "../key.txt#x"]
)
def test_an_answer_cannot_name_a_file_that_was_not_sent_with_it(folder, name):
    Path("key.txt").write_text("KK+")
    Path("class/own").mkdir(parents=True)
    Path("class/link.txt").symlink_to(folder / "key.txt")
    Path("class/own/mine.txt").write_text("KK+")
    for student, source in (("A", "own/mine.txt"), ("B", name.format(here=folder))):
        answers = f"open = 'random'\nfourbet = '{source}'\ncall_shove = 'KK+'"
        Path(f"class/{student}.toml").write_text(f"student = '{student}'\n[answers]\n{answers}")
    students, (reason,) = passed("class/A.toml", "class/B.toml")
    assert (students, "not sent with it" in reason) == ({"A": True}, True)


def test_a_paper_in_a_zip_names_the_files_beside_it_there(folder):
    Path("mine.txt").write_text("KK+")
    paper = BEST.replace("4-bet: KK+", "4-bet: mine.txt")
    files = {
        "a/paper.txt": f"Name: A\n{paper}",
        "a/mine.txt": "KK+",
        "b/paper.txt": f"Name: B\n{paper}",
    }
    students, (reason,) = passed(zipped(files))
    assert (students, "not sent with it" in reason) == ({"A": True}, True)


def test_the_exercise_is_found_in_the_classs_folder_or_zip(folder):
    files = {
        "a.txt": f"Name: A\n{BEST}",
        "late/b.txt": f"Name: B\n{SHORT}",
        "exercise.toml": Path(EXERCISE).read_text(),
    }
    shutil.unpack_archive(zipped(files), "class")
    for path in ("class", "class.zip"):
        assert passed(path, exercise=None) == ({"A": True, "B": False}, [])


def test_each_group_may_have_an_exercise_but_the_outermost_counts(folder):
    for group, exercise in (
        ("monday", EXERCISE),
        ("friday", "data/exercises/article-homework.toml"),
    ):
        Path("class", group).mkdir(parents=True)
        shutil.copy(exercise, f"class/{group}/exercise.toml")
        Path("class", group, "paper.txt").write_text(f"Name: {group}\n{BEST}")
    assert passed("class", exercise=None) == ({"monday": True, "friday": False}, [])
    shutil.copy(EXERCISE, "class/exercise.toml")
    assert passed("class", exercise=None)[0] == {"monday": True, "friday": True}


def test_a_bare_name_among_one_students_answers_is_pointed_out(folder):
    Path("a.txt").write_text(f"Name: Student A\n{SHORT}Student B\nCall a shove: KK+")
    with pytest.warns(InputWarning, match='"Student B" stands between two answers'):
        passed("a.txt")


def test_a_students_filled_copy_is_a_paper_and_not_the_exercise(folder):
    Path("class").mkdir()
    shutil.copy("data/homework/exact-answer.toml", "class/exercise.toml")
    assert check_homework("class").students.passed.tolist() == [True]
