"""The README and the pages of docs/, for the tests that hold them to the product."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def snippets(language):
    """Each (page, text) of a fenced block in that language."""
    fenced = re.compile(rf"(?s)```{language}\n(.*?)```")
    return [(page, text) for page in PAGES for text in fenced.findall(page.read_text("utf-8"))]


def decks():
    """The YAML snippets that hold cards, but for a recipe's additions to a bundled deck.

    A guide builds one deck in parts, so each part gives the deck as it stands by then.
    """
    found = []
    for page, text in snippets("yaml"):
        heading = text.partition("\n")[0]
        if heading.endswith(", continued"):
            found.append((page, found[-1][1] + text))
        elif heading.endswith(", under cards"):
            found.append((page, found[-1][1].replace("cards:\n", f"cards:\n{text}")))
        elif re.search(r"\b(question|cloze):", text) and not text.startswith("# decks/"):
            found.append((page, text))
    return found
