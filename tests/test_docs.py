"""Every command and snippet in the docs runs, and prints what the page shows."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest

import polarize

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "reports" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOLVES = re.compile("^(ev|solve|node|simplify|counter|review|leaks|preflop table) |--after")
NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:\.\d+)?(?![A-Za-z\d])")


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.stem
    )


def is_near(shown, printed):
    """A solve stops at an accuracy, so its figures may differ a little between processors."""
    same_words = NUMBER.sub("#", shown).split() == NUMBER.sub("#", printed).split()
    pairs = zip(NUMBER.findall(shown), NUMBER.findall(printed), strict=False)
    return same_words and all(
        int(a.replace(".", "")) == pytest.approx(int(b.replace(".", "")), abs=2, rel=0.04)
        for a, b in pairs
    )


@pages_with("console")
def test_commands(page, cli):
    for command, shown in re.findall(
        r"^\$ polarize (.*)\n([^$]*)", "".join(blocks(page, "console")), re.M
    ):
        done = cli(*shlex.split(command))
        assert done.exit_code == command.startswith("homework check"), done.stderr
        printed = done.stdout.splitlines()
        for line in set(shown.splitlines()) - {"", "..."}:
            solved = SOLVES.search(command) and any(is_near(line, found) for found in printed)
            assert line in printed or solved, done.stdout
        assert "convert" in command or max(map(len, printed)) <= 80, done.stdout


@pages_with("pycon")
def test_snippets(page, folder):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


# For the key that marks each kind of file: how to read it, and what it is known to give.
FILES = {
    "answers": (lambda file: polarize.check_homework(file).students.mistakes[0], 0),
    "call": (lambda file: polarize.solve_small_blind(file).villain["threebet"].sum(), 24 + 32 + 2),
    "locks": (lambda file: polarize.solve(spot=file).at("x").actions.frequency[1], 1),
    "stacks": (lambda file: polarize.solve_table(file).seats.ev.sum(), 100),
    "leans": (
        lambda file: polarize.counter("Kd8c5h2s2d", profile=file).leans.lean[0],
        "oop river bet +10",
    ),
    "order": (lambda file: polarize.toy.custom(file).decomposition.total_ev[1], 7 / 8),
}


@pages_with("toml")
def test_files(page, folder):
    for text in blocks(page, "toml"):
        Path("file.toml").write_text(text)
        ((read, known),) = (FILES[key] for key in FILES if key in tomllib.loads(text))
        assert read("file.toml") == pytest.approx(known)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_library_page_names_everything_public():
    text = (ROOT / "docs" / "library.md").read_text("utf-8")
    for module in (polarize, polarize.toy, polarize.plots):
        assert [
            name for name in module.__all__ if name not in text or not getattr(module, name)
        ] == []
