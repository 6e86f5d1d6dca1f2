import pickle
from pathlib import Path

import pytest

from polarize import InputError, Range, check_homework, solve_small_blind


@pytest.mark.parametrize(
    ("text", "line", "token"),
    [
        ("AA,\nKK,AKs:50", 2, "AKs:50"),
        ('{\n"AA": 1,\n"AZs": 1}', 3, "AZs"),
        ('{"a":\n"AA,KK,Q7z"}', 2, "Q7z"),
        ("hand,weight\nAA,1\nKK,lots", 3, "lots"),
    ],
)
def test_an_error_knows_its_place_even_through_another_file(folder, text, line, token):
    Path("r.txt").write_text(text)
    Path("v.toml").write_text('call = "r.txt"\nthreebet = ""\nshove = ""')
    for read in (lambda: Range.load("r.txt"), lambda: solve_small_blind("v.toml")):
        with pytest.raises(InputError) as caught:
            read()
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.file, error.line, error.token) == ("r.txt", line, token)
        assert f"r.txt, line {line}: " in str(error)


def test_an_error_in_a_value_is_in_the_file_that_holds_it(folder):
    Path("a.toml").write_text('spot = "sb"\nvillain = "example"\n[answers]\nopen = "AZ"')
    with pytest.raises(InputError) as caught:
        check_homework("a.toml")
    assert (caught.value.file, caught.value.token) == ("a.toml", "AZ")
    assert str(caught.value).count("a.toml") == 1
