"""Running a program as users do: as a process of its own, in a pipe or in a real terminal."""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from pathlib import Path

LEITLAB = str(Path(sys.executable).with_name("leitlab"))
SIZES = ((80, 24), (140, 40))
FRAME_OVER = 0.03  # seconds of silence
STARTED = 1  # seconds of silence after a launch, in which the app loads what it needs next
PATIENCE = 120  # seconds


def environment(home):
    """With bytecode cached, as it is for users."""
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    variables = os.environ | terminal | {"LEITLAB_HOME": str(home)}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    return variables


def piped(home, *command):
    """Runs `command` to its end, and gives its output."""
    done = subprocess.run(
        list(map(str, command)), env=environment(home), input=b"", capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


class Terminal:
    """Times are milliseconds since the last key, or else since the launch."""

    def __init__(self, descriptor, pid, launched):
        self._descriptor, self._pid, self._since = descriptor, pid, launched

    def type(self, keys):
        self._since = time.perf_counter()
        os.write(self._descriptor, keys)

    def until(self, words):
        """The time until `words` show."""
        (took,) = self.until_each(words)
        return took

    def until_each(self, *phrases):
        shown = b""
        for words in phrases:
            while words.encode() not in shown:
                output = self._read(PATIENCE)
                assert output, f"{words!r} never showed: {shown[-2000:]}"
                shown += output
            yield self._elapsed()

    def until_silent(self, silence):
        """The time until the last byte before a silence."""
        assert self._read(PATIENCE), "the app drew nothing"
        ended = self._elapsed()
        while self._read(silence):
            ended = self._elapsed()
        return ended

    def press(self, key, silence=FRAME_OVER):
        """The time to the last byte of the repaint."""
        self.type(key)
        return self.until_silent(silence)

    def first_frame(self, key, silence=FRAME_OVER):
        """The time to the first of a key's repaints, each of which is written in one piece."""
        self.type(key)
        assert self._read(PATIENCE), "the app drew nothing"
        took = self._elapsed()
        self.settle(silence)
        return took

    def settle(self, silence=STARTED):
        while self._read(silence):
            pass

    def peak_megabytes(self):
        status = Path(f"/proc/{self._pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def _read(self, wait):
        return select.select([self._descriptor], [], [], wait)[0] and os.read(
            self._descriptor, 1 << 16
        )

    def _elapsed(self):
        return (time.perf_counter() - self._since) * 1000


@contextmanager
def running(home, *command, size=SIZES[0]):
    outside, inside = pty.openpty()
    termios.tcsetwinsize(inside, size[::-1])
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
    launched = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), env=environment(home), **streams) as process:
        os.close(inside)
        try:
            yield Terminal(outside, process.pid, launched)
        finally:
            process.kill()
            os.close(outside)


def launch_time(home, *command, words):
    with running(home, *command) as terminal:
        return terminal.until(words)
