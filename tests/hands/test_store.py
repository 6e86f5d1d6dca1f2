"""The store of hands: nothing is lost or doubled, and a file that is no store is left alone."""

import gzip
import os
import subprocess
import sys
import weakref
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
from played import written

from polarize import InputError, InputWarning, read_hands, review_hands
from polarize.hands.inputs import importing
from polarize.hands.store.adding import Import

STEAL = "Button: raises $2 to $3; Small: folds; Big: folds"
HERE = Path(__file__).parent

# It stops in the middle of an import, with some batches added, and says so.
HALFWAY = """
import time
from polarize import read_hands
from polarize.hands.inputs import importing
from polarize.hands.store.adding import Import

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


def test_two_players_copies_keep_the_cards_of_both_and_then_an_all_in_has_its_ev():
    play = "Button: raises $99 to $100; Small: folds; Big: calls $99; *** FLOP *** [9s 7s 4h]; "
    play += "*** TURN *** [2d]; *** RIVER *** [3c]; Big collected $200.50 from pot"
    for name, cards in {"Big": "Ah Ad", "Button": "Kc Ks"}.items():
        Path(f"{name}.txt").write_text(written(play, 200.5, cards={name: cards}))
        result = read_hands(f"{name}.txt", db="my.duckdb")
    assert result.classes.query("count > 0").hand_class.tolist() == ["KK", "AA"]
    assert result.results.allin_bb[1] == pytest.approx(0.8126 * 200.5 - 100, abs=0.02)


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


@contextmanager
def killed_halfway(program):
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as first:
        try:
            assert first.stdout.readline().strip() == b"halfway"
            yield
        finally:
            first.kill()


def test_a_killed_import_loses_and_doubles_nothing_and_a_second_writer_is_told(cli):
    read_hands(file_of("a.txt", range(5)), db="my.duckdb")
    file_of("many.txt", range(50))
    with killed_halfway(HALFWAY):
        second = cli("hands", "a.txt", "--db", "my.duckdb")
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
        ({"until": "Today", "since": "2026-01-09"}, 3),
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
        ("CREATE TABLE polarize AS SELECT 4 AS format", "Upgrade polarize"),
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


def test_reading_the_folder_that_holds_the_store_keeps_its_lock(cli):
    Path("all").mkdir()
    read_hands(file_of("all/a.txt", range(5)), db="all/b.duckdb")
    os.link("all/b.duckdb", "all/b-again")
    file_of("all/c.txt", range(100, 150))
    halfway = HALFWAY.replace("many.txt", "all").replace("my.duckdb", "all/b.duckdb")
    with killed_halfway(halfway):
        second = cli("hands", "all/a.txt", "--db", "all/b.duckdb")
    assert "in use by another program" in second.stderr
    assert read_hands("all", db="all/b.duckdb").skipped.empty


@pytest.mark.parametrize(
    "flags",
    [
        ("--db", "mine", "--profile", "./mine"),
        ("--db", "mine", "--profile", "mine.wal"),
        ("--db", "out/hands.csv", "--out", "out"),
    ],
)
def test_no_output_takes_the_place_of_the_store(cli, flags):
    assert cli("hands", file_of("a.txt", range(5)), *flags).exit_code == 2
    assert not Path(flags[1]).exists() or read_hands(db=flags[1]).summary["hands"] == 5


def test_a_view_in_a_store_reaches_no_other_file(cli):
    Path("diary.txt").write_text("a secret")
    read_hands(file_of("a.txt", range(2)), db="my.duckdb")
    with duckdb.connect("my.duckdb") as connection:
        connection.execute("""ALTER TABLE hands RENAME TO real; CREATE VIEW hands AS
            SELECT real.* REPLACE (content AS site) FROM real, read_text('diary.txt')""")
    done = cli("hands", "--db", "my.duckdb", "--json")
    assert (done.exit_code, "a secret" in done.output) == (2, False)


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:20] + b"x" * 99 + b[119:], lambda b: b[:9000], lambda b: b[:12300] + b[12400:]],
)
def test_a_damaged_store_is_refused_by_name_and_left_as_it_is(cli, damage):
    read_hands(file_of("a.txt", range(2)), db=(file := Path("my.duckdb")))
    file.write_bytes(damaged := damage(file.read_bytes()))
    for paths in ((), ("a.txt",)):
        done = cli("hands", *paths, "--db", "my.duckdb")
        assert (done.exit_code, '"my.duckdb" is damaged' in done.stderr) == (2, True)
    assert file.read_bytes() == damaged


def test_the_log_of_another_store_is_moved_aside():
    with duckdb.connect("other.duckdb") as connection:
        connection.execute("CREATE TABLE mine AS SELECT 1")
        Path("my.duckdb.wal").write_bytes(log := Path("other.duckdb.wal").read_bytes())
    with pytest.warns(InputWarning, match="was left by another store"):
        assert read_hands(file_of("a.txt", range(2)), db="my.duckdb").summary["hands"] == 2
    assert Path("my.duckdb.wal.stale-1").read_bytes() == log


def test_a_file_that_windows_will_not_share_is_in_use(monkeypatch):
    def refuse(error):
        return lambda *_, **__: (_ for _ in ()).throw(error)

    read_hands(file_of("a.txt", range(2)), db="my.duckdb")
    monkeypatch.setattr(duckdb, "connect", refuse(duckdb.IOException("in any language")))
    monkeypatch.setattr(Path, "open", refuse(PermissionError(13, "a sharing violation")))
    with pytest.raises(InputError, match="in use by another program"):
        read_hands(db="my.duckdb")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such names")
def test_a_folder_whose_name_is_not_utf_8_gives_hands_and_takes_no_store(cli):
    Path(odd := os.fsdecode(b"m\xe4rz")).mkdir()
    file_of(f"{odd}/a.txt", range(2))
    assert cli("hands", odd, "--db", "my.duckdb", "--out", odd).exit_code == 0
    done = cli("hands", odd, "--db", f"{odd}/my.duckdb")
    assert (done.exit_code, "must be UTF-8" in done.stderr) == (2, True)


def as_format_1(file, *changes):
    with duckdb.connect(file) as connection:
        for column in ("fees", "tournament", "table_number"):
            connection.execute(f"ALTER TABLE hands DROP COLUMN {column}")
        connection.execute(
            "ALTER TABLE players DROP COLUMN ante_bb; UPDATE polarize SET format = 1"
        )
        connection.execute(";".join(changes))


def test_an_older_store_is_read_again_and_keeps_what_no_longer_reads():
    fresh = read_hands(
        [file_of("a.txt", range(3)), HERE / "sites" / "pokernow.csv"], db="my.duckdb"
    ).results
    as_format_1(
        "my.duckdb",
        "UPDATE players SET net_bb = 99 WHERE hand <> 2",
        "UPDATE hands SET text = 'lost' WHERE hand = 2",
        "INSERT INTO reviews VALUES (3, 1, 'earlier', '[]')",
    )
    with pytest.warns(InputWarning, match="cannot be read again, and are as they were: 1"):
        assert read_hands(db="my.duckdb").results.equals(fresh)
    assert read_hands("a.txt", db="my.duckdb").summary["added"] == 0
    with duckdb.connect("my.duckdb") as connection:
        assert connection.sql("FROM polarize, (SELECT hand FROM reviews)").fetchall() == [(3, 3)]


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
