import sys

from leitlab.cli import status_line


def work():
    with status_line.status_line() as report:
        for done in range(3):
            report("Reading \x1b", done, 4)


def test_quick_work_says_nothing(capsys, monkeypatch):
    monkeypatch.setattr(status_line, "PATIENCE", 3600)
    work()
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_each_stage_once(capsys, monkeypatch):
    monkeypatch.setattr(status_line, "PATIENCE", 0)
    work()
    assert capsys.readouterr() == ("", "Reading �\n")


def test_a_terminal_gets_one_line_that_is_wiped(capsys, monkeypatch):
    monkeypatch.setattr(status_line, "PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    work()
    assert capsys.readouterr().err.endswith("\r\x1b[KReading �… 50%\r\x1b[K")
