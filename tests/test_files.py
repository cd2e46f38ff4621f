import errno

import pytest

from leitlab.errors import LeitlabError
from leitlab.files import new_file, write_whole


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "a.png"
    path.write_bytes(b"old")
    return path


def test_a_full_disk_leaves_the_old_file_and_nothing_else(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(LeitlabError, match=r"a\.png.*No space left"):
        write_whole(old, b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_link_and_a_private_mode_outlast_a_write(old, symlink):
    old.chmod(0o600)
    link, mode = old.with_name("link.png"), old.stat().st_mode
    symlink(link, old)
    write_whole(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode) == (True, b"new", mode)


def test_a_write_outwaits_a_program_that_is_reading_the_file(old):
    with old.open("rb") as reader:
        checks = iter([lambda: None, reader.close])
        write_whole(old, b"new", lambda: next(checks)())
    assert old.read_bytes() == b"new"


@pytest.mark.parametrize("place", ["missing/a.png", "a.png/b.png", "."])
def test_a_place_that_cannot_be_written_is_named(old, place):
    with pytest.raises(LeitlabError, match=r"out.*cannot be written"):
        write_whole(old.parent / place, b"new")


def test_a_new_file_takes_a_free_name_and_gives_it_up_on_failure(old):
    with pytest.raises(KeyError), new_file(old) as second, new_file(old) as third:
        raise KeyError
    assert (second.name, third.name) == ("a-2.png", "a-3.png")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]
