"""The store of hands: nothing is lost or doubled, and a file that is no store is left alone."""

import gzip
import subprocess
import sys
import weakref
from pathlib import Path

import duckdb
import pytest
from played import written

from polarize import InputError, read_hands, review_hands
from polarize.running import importing
from polarize.storage.hand_import import Import

STEAL = "Button: raises $2 to $3; Small: folds; Big: folds"
HERE = Path(__file__).parent

# It stops in the middle of an import, with some batches added, and says so.
HALFWAY = """
import time
from polarize import read_hands
from polarize.running import importing
from polarize.storage.hand_import import Import

def add_and_wait(self, rows, add=Import.add):
    add(self, rows)
    if self.added.hands >= 20:
        print("halfway", flush=True)
        time.sleep(600)

importing.HANDS_A_BATCH, Import.add = 10, add_and_wait
read_hands("many.txt", db="my.duckdb")
"""

pytestmark = pytest.mark.usefixtures("folder")


def file_of(name, numbers, change=lambda text: text, cards=None):
    hands = (written(STEAL, 2.5, number=n, cards=cards or {"Big": "Ah Kd"}) for n in numbers)
    Path(name).write_text(change("".join(hands)))
    return name


def test_adding_is_idempotent_and_keeps_the_copy_that_knows_more():
    read_hands(file_of("a.txt", range(5)), db="my.duckdb")
    fuller = file_of("b.txt", range(3, 8), cards={"Big": "Ah Kd", "Button": "2c 2d"})
    for added in (3, 0):
        summary = read_hands(["a.txt", fuller], db="my.duckdb").summary
        assert (summary["hands"], summary["added"]) == (8, added)
    assert read_hands(db="my.duckdb", player="Button").hands.cards.count() == 5


def test_an_import_lets_go_of_each_batch(monkeypatch):
    batches, held, add = [], [], Import.add

    def watched(self, rows):
        held.append(sum(batch() is not None for batch in batches))
        batches.append(weakref.ref(rows.hands))
        add(self, rows)

    monkeypatch.setattr(importing, "HANDS_A_BATCH", 5)
    monkeypatch.setattr(Import, "add", watched)
    assert read_hands(file_of("a.txt", range(40)), db="a.duckdb").summary["hands"] == 40
    assert len(held) == 8
    assert max(held) <= 1


def test_a_killed_import_loses_and_doubles_nothing_and_a_second_writer_is_told(cli):
    read_hands(file_of("a.txt", range(5)), db="my.duckdb")
    file_of("many.txt", range(50))
    with subprocess.Popen([sys.executable, "-c", HALFWAY], stdout=subprocess.PIPE) as first:
        try:
            assert first.stdout.readline().strip() == b"halfway"
            second = cli("hands", "a.txt", "--db", "my.duckdb")
        finally:
            first.kill()
    assert (second.exit_code, "in use by another program" in second.stderr) == (2, True)
    assert read_hands(db="my.duckdb").summary["hands"] == 5
    result = read_hands("many.txt", db="my.duckdb")
    assert sorted(map(int, result.hands.hand_id)) == [*range(50)]
    assert len(result.results) == 150


@pytest.mark.parametrize(
    ("given", "count"),
    [
        ({"since": "2026-01-02"}, 3),
        ({"until": "2026-01-01"}, 2),
        ({"site": "gg"}, 3),
        ({"stakes": "$0.50/$1", "players": 3}, 5),
    ],
)
def test_filters(given, count):
    later = file_of("b.txt", range(3), lambda t: t.replace("/01 ", "/09 ").replace("Stars", ""))
    read_hands([file_of("a.txt", range(2)), later], db="my.duckdb")
    assert read_hands(db="my.duckdb", **given).summary["hands"] == count


@pytest.mark.parametrize(
    ("given", "said"),
    [({"players": 6}, "No hand passes"), ({"since": "1/2/2026"}, '"1/2/2026" is no date')],
)
def test_a_filter_that_is_bad_or_leaves_nothing(given, said):
    with pytest.raises(InputError, match=said):
        read_hands(file_of("a.txt", range(2)), **given)


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        (None, "no store"),
        ("CREATE TABLE mine (x INTEGER)", "no store"),
        ("CREATE TABLE polarize AS SELECT 3 AS format", "Upgrade polarize"),
    ],
)
def test_a_file_that_is_no_store_of_this_release_is_left_untouched(cli, sql, said):
    if sql:
        duckdb.connect("my.duckdb").execute(sql).close()
    else:
        Path("my.duckdb").write_text("my notes")
    before = Path("my.duckdb").read_bytes()
    done = cli("hands", "data/hands", "--db", "my.duckdb")
    assert (done.exit_code, said in done.stderr) == (2, True)
    assert Path("my.duckdb").read_bytes() == before


def test_a_store_of_format_1_opens_whole():
    """Never make this file again: it stands for those that users have."""
    Path("old.duckdb").write_bytes(gzip.decompress((HERE / "format-1.duckdb.gz").read_bytes()))
    stored, fresh = read_hands(db="old.duckdb"), read_hands("data/hands")
    for name in ("hands", "results", "stats", "classes"):
        assert stored.tables[name].equals(fresh.tables[name])
    assert read_hands("data/hands", db="old.duckdb").summary["added"] == 0
    given = {"hand_id": "1001", "oop": "AQs,KK", "ip": "QJs,88,76s", "tree": "quick"}
    old = review_hands(db="old.duckdb", **given)
    assert old.decisions.equals(review_hands("data/hands", **given).decisions)
    with duckdb.connect("old.duckdb") as connection:
        assert connection.sql("SELECT count(*) FROM reviews").fetchall() == [(1,)]
