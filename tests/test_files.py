from pathlib import Path

import pytest

from polarize import InputError, files, toml_files


def test_a_failed_write_changes_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    (tmp_path / "b.csv").mkdir()
    with pytest.raises(InputError, match=r"b\.csv"):
        files.write_files(tmp_path, {"a.csv": b"new", "b.csv": b"new"})
    assert (tmp_path / "a.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.csv"]


def test_a_file_over_the_limit_is_refused(tmp_path):
    (big := tmp_path / "big").write_bytes(b" " * (files.MAX_BYTES + 1))
    with pytest.raises(InputError, match="16 MiB"):
        files.read_text(big)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("format = 2", "Upgrade"),
        ("a = “AA”", "straight quotes"),
        ("a = " + "[" * 40 + "]" * 40, "32 deep"),
    ],
)
def test_toml_errors_say_how_to_mend_them(folder, text, named):
    Path("v.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=named):
        toml_files.read_toml(Path("v.toml"))
