"""The README and the pages of docs/, for the tests that hold them to the product."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def snippets(language):
    """Each (page, text) of a fenced block in that language."""
    fenced = re.compile(rf"(?s)```{language}\n(.*?)```")
    return [(page, text) for page in PAGES for text in fenced.findall(page.read_text("utf-8"))]


def decks():
    """The YAML snippets that hold cards, but for a recipe's additions to a bundled deck."""
    cards = [pair for pair in snippets("yaml") if re.search(r"\b(question|cloze):", pair[1])]
    return [(page, text) for page, text in cards if not text.startswith("# decks/")]
