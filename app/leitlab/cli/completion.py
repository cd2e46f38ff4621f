"""`leitlab completion`, and what the shell offers at Tab. That only reads, or offers nothing."""

from collections import Counter
from collections.abc import Callable, Iterable

import click
from click.shell_completion import CompletionItem, get_completion_class

from leitlab.errors import LeitlabError
from leitlab.library import indexed_decks, indexed_tags, indexed_topics
from leitlab.library.sources import find_sources
from leitlab.settings import Settings, default_settings, load_settings

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete in your shell.

    \b
    bash, in ~/.bashrc:  eval "$(leitlab completion bash)"
    zsh, in ~/.zshrc:    eval "$(leitlab completion zsh)"
    fish, once:  leitlab completion fish > ~/.config/fish/completions/leitlab.fish
    """
    script = get_completion_class(shell)
    assert script is not None  # click knows all three
    click.echo(script(context.find_root().command, {}, "leitlab", "_LEITLAB_COMPLETE").source())


def _completer(words: Callable[[click.Context, str], Iterable[str]], files: bool) -> Completer:
    def complete(context: click.Context, _: click.Parameter, begun: str) -> list[CompletionItem]:
        fitting = {word for word in words(context, begun) if word.startswith(begun)}
        offers = [CompletionItem(word) for word in sorted(fitting) if word.isprintable()]
        # Not both: bash drops the words when it is told to offer files.
        return offers or ([CompletionItem(begun, type="file")] if files else [])

    return complete


def _settings() -> Settings:
    try:
        return load_settings()
    except LeitlabError:
        return default_settings()


def _deck_ids(_: click.Context, __: str) -> list[str]:
    """A file that is not indexed yet is taken to have the id of its name."""
    settings = _settings()
    ids = indexed_decks(settings)
    return [ids.get(source.path) or source.default_id for source in find_sources(settings, ids)]


def _tags(_: click.Context, __: str) -> list[str]:
    return indexed_tags(_settings())


def _topics(_: click.Context, begun: str) -> list[str]:
    """An id comes with its deck if another deck has it too, or if no id alone fits."""
    known = indexed_topics(_settings())
    decks_with = Counter(topic.id for topic in known)
    short = [topic.id if decks_with[topic.id] == 1 else topic.full_name for topic in known]
    return (
        short
        if any(name.startswith(begun) for name in short)
        else [topic.full_name for topic in known]
    )


def _example_names(_: click.Context, __: str) -> Iterable[str]:
    from leitlab.authoring.deck_examples import deck_examples
    from leitlab.subjects import example_names

    return [*example_names(), *(example.name for example in deck_examples(_settings()))]


def _controls(context: click.Context, begun: str) -> list[str]:
    from leitlab.authoring.deck_examples import find_example
    from leitlab.examples.controls import Action, Choice
    from leitlab.subjects import example_names, open_example

    # While --set still lacks its value, click leaves the example's name among the spare words.
    name = context.params.get("example") or context.params.get("name") or "".join(context.args[:1])
    try:
        own = None if name in example_names() else find_example(name, _settings())
        view = open_example(name, own.values, own.folder) if own else open_example(name, {})
    except LeitlabError:
        return []
    controls = [control for control in view.controls if not isinstance(control, Action)]
    fitting = [c for c in controls if f"{c.key}=".startswith(begun) or begun.startswith(c.key)]
    words = [f"{control.key}=" for control in fitting]
    if len(fitting) == 1:  # with a second word to offer, the shell puts no space after the "="
        control = fitting[0]
        values = control.options if isinstance(control, Choice) else [f"{control.value:g}"]
        words += [f"{control.key}={value}" for value in values]
    return words


files = _completer(lambda *_: (), files=True)
decks = _completer(_deck_ids, files=True)
tags = _completer(_tags, files=False)
topics = _completer(_topics, files=False)
examples = _completer(_example_names, files=False)
controls = _completer(_controls, files=False)
