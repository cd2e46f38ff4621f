"""Arguments and exit codes. A command's module is imported only when it runs."""

import errno
import io
import os
import sqlite3
import sys
from importlib import import_module
from typing import Any

import click

from leitlab.cli.opening import has_terminal, mention_faults, mention_passed_exam, open_library, say
from leitlab.errors import LeitlabError, suggestion
from leitlab.library import is_damage, recover
from leitlab.settings import load_settings
from leitlab.text import printable

# With the lines that list them, since reading those from the commands would import them all.
COMMANDS = {
    "study": "Study what is due, then some new cards.",
    "learn": "Take the next lesson, or TOPIC's, and then its cards.",
    "topics": "List the topics in teaching order, and how far you are.",
    "quiz": "Test yourself on the topics you have met.",
    "due": "Count the cards that `study` would show today.",
    "exam": "Set, show or clear the date of an exam.",
    "stats": "Show your statistics: streak, forecast and weak spots.",
    "decks": "List the decks, remove one, or bring it back.",
    "cards": "List and search the cards, or change those that match.",
    "example": "Open a live example.",
    "new": "Start a deck of your own, with a few cards to change.",
    "add": "Add a card to a deck, from options or else in a form.",
    "edit": "Open a deck in your editor, and check it afterwards.",
    "preview": "Step through a deck as its learner will see it.",
    "check": "Find every fault in your decks.",
    "forget": "Take a deck that was named by its path out of the library.",
    "import": "Bring in a deck, Markdown cards, an Anki package or a table.",
    "schema": "Print a JSON Schema of decks, for your editor.",
    "export": "Write a deck to hand out, or for Anki, a table or paper.",
    "sync": "Merge progress with your other machines.",
    "restore": "List the backups of your progress, or go back to one.",
    "keys": "List every key, with the id to remap it by.",
    "completion": "Print the script that makes Tab complete in your shell.",
}

# These share the module `decks`. Each of the others is the `command` of a module of its own.
IN_DECKS = ("decks", "new", "check", "forget", "schema")
# These print nothing until they have read all that they need, so they can start over.
REPEATABLE = ("due", "decks", "topics", "cards", "stats", "export", "restore")
# These have done their work by the time they print, so a reader such as `head` may leave early.
LISTINGS = ("due", "decks", "topics", "cards", "stats", "example", "schema", "keys", "completion")
# These take a card's text or a search, in which even ~/ must stay as it was typed.
TAKING_TEXT = ("add", "new", "cards", "edit")


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A locale's own encoding, as in a pipe on Windows, has no room for most decks or any chart.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if isinstance(sys.stdin, io.TextIOWrapper):  # PowerShell may begin a pipe with a BOM
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
        # Starting a thread for each core can double NumPy's import, and no work here needs them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # On Windows click would expand $, %, ~ and * in every argument, a card's text included.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = ("decks", cmd_name) if cmd_name in IN_DECKS else (cmd_name, "command")
        command: click.Command = getattr(import_module(f"leitlab.cli.{module}"), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if not (name in COMMANDS or name.startswith("-") or ctx.resilient_parsing):
            hint = suggestion(name, COMMANDS, len(COMMANDS))
            ctx.fail(printable(f"There is no command '{name}'. {hint}"))
        if name not in TAKING_TEXT:  # Windows shells leave a path's ~ to the program
            args = [os.path.expanduser(a) if a.startswith(("~/", "~\\")) else a for a in args]
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["leitlab.arguments"] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return self._invoke_recovering(ctx)
        except (OSError, sqlite3.Error) as error:
            if _is_closed_pipe(error):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
                ctx.exit(0 if ctx.invoked_subcommand in LISTINGS else 1)
            raise click.ClickException(printable(_explained(error))) from error
        except LeitlabError as error:
            raise click.ClickException(printable(str(error))) from error
        except UnicodeEncodeError as error:
            if error.encoding == "utf-8":  # which can write any name, so this is something else
                raise
            problem = f"The locale's encoding cannot write {error.object!a}. Set LC_ALL=C.UTF-8."
            raise click.ClickException(problem) from error
        except MemoryError as error:
            error.__traceback__ = None  # which holds all that filled the memory
            problem = "There is not enough memory. Close other programs, or give a smaller file."
            raise click.ClickException(problem) from None

    def _invoke_recovering(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            recover(load_settings().database, say)
        if ctx.invoked_subcommand not in REPEATABLE:
            raise LeitlabError("The damage stopped this command. Run it again to go on.")
        with self.make_context(ctx.info_name, ctx.meta["leitlab.arguments"]) as again:
            return super().invoke(again)


def _is_closed_pipe(error: Exception) -> bool:
    # Windows calls writing to one an invalid argument.
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and not error.filename


@click.group(
    cls=Commands,
    invoke_without_command=True,
    epilog="'leitlab COMMAND --help' says more about each.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="leitlab")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Flashcards that can show their work.

    \b
    New here? Some decks come with it, so you can start at once:
      leitlab                    the home screen; ? shows the keys
      leitlab add                write a card of your own
      leitlab import FILE.apkg   bring in your cards from Anki
    """
    if ctx.invoked_subcommand is None:
        _open_home()


def _explained(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        place, cause = error.filename or "A read or a write failed", error.strerror or str(error)
    else:
        place, cause = "Your progress could not be read", str(error)
    return f"{place}: {cause}. Check that the disk has room and that leitlab may use it."


def _open_home() -> None:
    """`leitlab` with no command."""
    library = open_library()
    if has_terminal():
        from leitlab.tui.launch import run_home

        run_home(library)
        return
    from leitlab.study.overview import overview  # `due` is run by prompts, and need not pay

    mention_faults(library)
    mention_passed_exam(library)
    seen = overview(library)
    for deck in seen.decks:
        click.echo(printable(str(deck)))
    if seen.exam:
        click.echo(seen.exam.pace())
    click.echo(seen.comeback)
