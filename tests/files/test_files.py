import pytest

from polarize import InputError
from polarize.core.limits import MAX_BYTES
from polarize.files import paths, toml
from polarize.files.decoding import decode
from polarize.files.document import Document
from polarize.files.writing import write_files


def test_a_failed_write_changes_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    (tmp_path / "b.csv").mkdir()
    with pytest.raises(InputError, match=r"b\.csv"):
        write_files(tmp_path, {"a.csv": b"new", "b.csv": b"new"})
    assert (tmp_path / "a.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.csv"]


def test_a_file_over_the_limit_is_refused(tmp_path):
    (big := tmp_path / "big").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="16 MiB"):
        paths.read(big)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("format = 2", "Upgrade"),
        ("a = “AA”", "straight quotes"),
        ('call = "C:\\Users\\me\\calls.txt"', "backslashes"),
        ('call = "ranges\\btn.txt"', "backslashes"),
        ("a" + ".a" * 20_000 + " = 1", "32 deep"),
        ("a = " + "[" * 40 + "]" * 40, "32 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_toml_errors_say_how_to_mend_them(text, named):
    with pytest.raises(InputError, match=named):
        toml.read_toml(Document(text, "v.toml"))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_text_is_decoded_however_it_was_saved(encoding):
    assert decode("Café – “AA”\r\n".encode(encoding), "a").text == "Café – “AA”\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_followed(encoding):
    assert decode("\ufeffCafé".encode(encoding), "a").text == "Café"
