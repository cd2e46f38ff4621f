import random

import pytest

from leitlab.errors import LeitlabError
from leitlab.exchange.anki.package import zstd
from tests.exchange.anki.packages import add, altered, export, members, pack, read

DEEP = "{{#Front}}" * 200


@pytest.fixture(autouse=True)
def _one_note(col):
    add(col, "Basic", "q", "a")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("DROP TABLE revlog", "no table 'revlog'"),
        ("DROP TABLE notes; CREATE VIEW notes AS SELECT 1", "no table 'notes'"),
        ("ALTER TABLE cards DROP COLUMN odid", "no such column"),
        ("UPDATE cards SET ivl = 'ten'", "'cards' holds a value of the wrong type"),
        ("UPDATE notes SET flds = x'00ff'", "'notes' holds a value of the wrong type"),
        ("UPDATE notes SET flds = CAST(x'ff' AS TEXT)", "UTF-8"),
        ("INSERT INTO revlog VALUES (1, 'x', 0, 1, 1, 1, 1, 1, 1)", "'revlog' holds a value"),
        ("UPDATE col SET models = '[1]'", "note types"),
        (f"UPDATE col SET decks = '{'[' * 100_000}'", "decks"),
        ("UPDATE col SET crt = 1e18", "dates"),
        ("DELETE FROM col", "note types"),
        (f"UPDATE col SET models = replace(models, '{{{{Back}}}}', '{DEEP}')", "nests over 100"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_database_is_an_error_that_names_the_cause(col, apkg, script, cause):
    with pytest.raises(LeitlabError, match=f"deck.apkg is damaged.*{cause}"):
        read(altered(export(col, apkg, 2), script))


@pytest.mark.parametrize(("version", "name"), [(2, "collection.anki21"), (3, "collection.anki21b")])
def test_the_stub_is_never_read(col, apkg, version, name):
    held = members(export(col, apkg, version))
    del held[name]
    with pytest.raises(LeitlabError, match=f"holds no {name}"):
        read(pack(apkg, held))


def test_a_later_version_is_refused(col, apkg):
    with pytest.raises(LeitlabError, match="newer format"):
        read(pack(apkg, members(export(col, apkg)) | {"meta": b"\x08\x04"}))


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(("limit", "most"), [("DATABASE_BYTES", 10_000), ("CARDS", 0)])
def test_a_package_past_a_limit_is_refused(col, apkg, monkeypatch, version, limit, most):
    monkeypatch.setattr(f"leitlab.exchange.anki.package.MOST_{limit}", most)
    with pytest.raises(LeitlabError, match="too large"):
        read(export(col, apkg, version))


@pytest.mark.parametrize("version", [2, 3])
def test_changed_bytes_never_give_a_traceback(col, apkg, version):
    rng = random.Random(version)
    whole, held = export(col, apkg, version).read_bytes(), members(apkg)
    errors = 0
    for _ in range(100):
        name = rng.choice(["", *held])
        data = bytearray(held.get(name, whole))
        for place in rng.sample(range(len(data)), min(len(data), 20)):
            data[place] = rng.randrange(256)
        pack(apkg, held | {name: data}) if name else apkg.write_bytes(data)
        try:
            read(apkg)
        except LeitlabError:
            errors += 1
    assert errors > 20


def test_a_small_stream_that_unpacks_to_gigabytes_is_refused(apkg):
    stream = zstd.compress(b"SQLite format 3\0" + bytes(1 << 24)) * 200
    with pytest.raises(LeitlabError, match="too large"):
        read(pack(apkg, {"collection.anki21b": stream}))
