import tomllib
from pathlib import Path

import pytest

from polarize import InputError, InputWarning, check_homework, solve_button, solve_small_blind
from polarize.homework.calls import write_exercise

NO_THREE_WAY_POTS = """
spot = "btn"
sb = {call = "", threebet = "TT+,AK", shove = "QQ+"}
bb = {call = "22-99,A2s+", threebet = "JJ+,76s", shove = "KK+", cold_fourbet = "none"}
"""


def paper(name="a.toml", top='villain = "example"', **answers):
    answers = {"open": "random", "fourbet": "KK+", "call_shove": "KK+"} | answers
    lines = "".join(f'{key} = "{text}"\n' for key, text in answers.items())
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"{top}\n[answers]\n{lines}", encoding="utf-8")
    return name


def test_folding_everything_loses_the_whole_ev(folder):
    marks = check_homework(paper(open="none", fourbet="none", call_shove="none"))
    assert marks.students.ev[0] == pytest.approx(0)
    assert marks.mistakes.cost.sum() == pytest.approx(solve_small_blind().summary["ev"])
    assert (len(marks.mistakes), set(marks.mistakes.decision)) == (169, {"open"})


def test_the_ev_of_an_answer_as_written(folder):
    # AA opens half the time and always 4-bets, but folds to the shove. The villain never calls.
    villain = 'villain = {call = "", threebet = "KK,QQ", shove = "KK"}'
    marks = check_homework(paper(top=villain, open="AA:0.5", fourbet="AA:0.5", call_shove="none"))
    by_hand = (1213 * 1.5 + 6 * 10.5 - 6 * 34.5) / 1225
    assert marks.students.ev[0] == pytest.approx(by_hand * 3 / 1326)


@pytest.mark.parametrize("model", ["exact", "classic"])
@pytest.mark.parametrize("seed", range(6))
def test_each_models_own_answer_passes_a_random_exercise(folder, model, seed):
    text = Path(write_exercise("new.toml", "sb", seed, game={"stack": 100}).path).read_text()
    summary, prefix = solve_small_blind("new.toml").summary, "classic_" * (model == "classic")
    for key in ("open", "fourbet", "call_shove"):
        text = text.replace(f'\n{key} = ""', f'\n{key} = "{summary[prefix + key]}"')
    Path("new.toml").write_text(text)
    assert check_homework("new.toml", model=model, tolerance=0).summary["passed"]


def test_a_new_exercise_never_replaces_a_file(folder):
    write_exercise("new.toml", "btn", None)
    with pytest.raises(InputError, match="exists"):
        write_exercise("new.toml", "sb", 1)
    with pytest.raises(InputError, match=r'"open" is blank.*"none"'):
        check_homework("new.toml")


def test_button_spots_are_marked_only_when_answered(folder):
    solution = solve_button(*(tomllib.loads(NO_THREE_WAY_POTS)[seat] for seat in ("sb", "bb")))
    text = f'{NO_THREE_WAY_POTS}[answers]\nopen = "{solution.summary["open"]}"\n'
    Path("b.toml").write_text(text)
    assert check_homework("b.toml").students.ev_lost[0] == pytest.approx(0)
    Path("b.toml").write_text(text + '[answers.sb-threebet]\ncall = "none"\nraise = "none"')
    mistakes = check_homework("b.toml").mistakes.set_index("hand_class")
    aces = solution.decisions.query("spot == 'sb-threebet' and hand == 'AsAh'").ev
    assert set(mistakes.decision) == {"sb-threebet"}
    assert mistakes.ev_lost["AA"] == pytest.approx(aces.max() + 3)


def test_a_class_is_marked_around_an_unreadable_file(folder):
    paper("class/good.txt", 'villain = "v.toml"')
    paper("class/typo.toml", fourbett="AA")
    Path("class/v.toml").write_text('call = "calls.txt"\nthreebet = "AA"\nshove = "AA"')
    Path("class/calls.txt").write_text("22-TT")
    marks = check_homework("class")
    assert [Path(file).name for file in marks.students.file] == ["good.txt"]
    assert 'Did you mean "fourbet"' in marks.unreadable.error[0]
    assert not marks.summary["passed"]


def test_the_teachers_exercise_overrules_the_students(folder):
    soft = paper(top='villain = {call = "", threebet = "", shove = ""}', fourbet="random")
    with pytest.warns(InputWarning, match="never reach"):
        assert check_homework(soft).summary["passed"]
    assert not check_homework(soft, exercise="data/exercises/article-example.toml").summary[
        "passed"
    ]


def test_hands_that_never_get_there_only_warn(folder):
    with pytest.warns(InputWarning, match=r"a\.toml.*QQ, which never reach"):
        assert check_homework(paper(call_shove="QQ+")).summary["passed"]


def test_every_shipped_exercise_reads_up_to_its_blank_answer(folder):
    for slow in ("defend-the-big-blind", "steal-from-a-tight-blind"):  # tests/table marks these
        Path(f"data/exercises/{slow}.toml").unlink()
    errors = check_homework("data/exercises").unreadable.error
    assert errors.str.contains("is blank").tolist() == [True] * 6


def test_the_tolerance_is_the_loss_from_which_a_choice_is_a_mistake(folder):
    paper = "data/homework/article-answer.toml"
    losses = check_homework(paper, tolerance=0).mistakes.set_index("hand_class").ev_lost
    counts = [
        len(check_homework(paper, tolerance=losses["AKo"] * k).mistakes) for k in (0.99, 1.01)
    ]
    assert counts == [(losses >= losses["AKo"]).sum(), (losses > losses["AKo"]).sum()]


def test_after_a_skipped_question_only_the_best_hands_go_on(folder):
    """The best 4-bets are KK+, and all of them call, so calling with just those loses nothing."""
    Path("paper.txt").write_text("Open: random\nCall a shove: KK+")
    (row,) = check_homework(
        "paper.txt", exercise="data/exercises/article-example.toml"
    ).students.itertuples()
    assert (row.unanswered, row.mistakes, row.ev_lost) == (1, 0, pytest.approx(0, abs=1e-9))
