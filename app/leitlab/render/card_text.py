"""A card's text, formula and code, as Rich renderables or as plain text.

This is imported at launch, so all that is slow to load is imported only when some text needs it.
"""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from leitlab.render.gap import GAP, GAP_STYLE
from leitlab.text import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

    from leitlab.cards.model import Card
    from leitlab.render.maths.macros import SharedMacros

_MARKUP = r"[*`$\\]|~~|(?<![^\W_])_|&#?\w+;|\]\(|<\w+:"
_DEFINITION = re.compile(r"\\(?:[a-z]+command|g?def|let|Declare|require)")
_BLOCKS = r"(?m)^(?:[ \t#>+-]|\d+[.)]\s)|\||  $"


def markdown(text: str) -> "RenderableType":
    """Markdown with `$maths$`."""
    from rich.text import Text

    text = printable(text).strip("\n")
    if has_markup(text):
        from leitlab.render.markdown import render

        return render(text, flat=False)
    prose = Text(_unwrapped(text))
    prose.highlight_words([GAP], GAP_STYLE)
    return prose


def formula(latex: str) -> "RenderableType":
    """LaTeX in two dimensions if it fits, else on one line, else as its source."""
    from leitlab.render.maths.drawing import Formula

    return Formula(printable(latex))


def code(source: str, language: str = "") -> "RenderableType":
    from leitlab.render.highlight import highlighted

    return highlighted(printable(source), language or "python")


def plain_text(text: str) -> str:
    """Markdown as unstyled text, a line to each paragraph."""
    text = printable(text).strip("\n")
    if not has_markup(text):
        return _unwrapped(text)
    from leitlab.render.markdown import flatten

    return flatten(text)


def plain_formula(latex: str) -> str:
    """LaTeX on one line, with the brackets that its fractions then need."""
    from leitlab.render.maths.latex import one_line

    return one_line(printable(latex))


def _macros_of(card: "Card") -> "SharedMacros | None":
    problem = card.problem if isinstance(card.problem, Mapping) else {}
    texts = [card.question, card.filled, card.answer, card.details, *(card.choices or ())]
    texts += [*(problem.get("steps") or ()), *(problem.get("choices") or ()), *card.feedback_texts]
    texts += [slip["why"] for slip in problem.get("mistakes") or ()]
    if not any(map(_DEFINITION.search, [*texts, card.formula])):
        return None
    from leitlab.render.maths.macros import SharedMacros

    return SharedMacros(texts, card.formula)


def macro_sharer(card: "Card") -> Callable[[str], str]:
    """Gives the card's macros to a text that is made later, such as a problem's drawn choice."""
    return shared.in_text if (shared := _macros_of(card)) else str


def with_macros(card: "Card") -> "Card":
    """The card to show: each text that uses a macro of another is given the definitions too."""
    if not (shared := _macros_of(card)):
        return card
    problem = card.problem if isinstance(card.problem, Mapping) else {}
    steps, slips = problem.get("steps") or (), problem.get("mistakes") or ()
    share = shared.in_text
    shared_slips = [{**slip, "why": share(slip["why"])} for slip in slips]
    return card._replace(
        question=share(card.question),
        filled=share(card.filled),
        cloze=share(card.cloze),
        answer=share(card.answer),
        details=share(card.details),
        formula=shared.in_formula(card.formula),
        choices=card.choices and [*map(share, card.choices)],
        right_choices=card.right_choices and [*map(share, card.right_choices)],
        accept=card.accept and [*map(share, card.accept)],
        points=card.points and [*map(share, card.points)],
        why=share(card.why)
        if isinstance(card.why, str)
        else {share(choice): share(reason) for choice, reason in card.why.items()},
        problem={**problem, "steps": [*map(share, steps)], "mistakes": shared_slips}
        if problem
        else card.problem,
    )


def as_listed(text: str) -> str:
    """Markdown as one line of a list, which may be too long for each to be parsed."""
    text = _without_macros(text).replace("\\\n", " ").replace(rf"{{\text{{{GAP}}}}}", GAP)
    if "](" in text:
        from leitlab.cards.media import with_labels

        text = with_labels(text)
    return " ".join(text.split())


def _without_macros(text: str) -> str:
    """Markdown without the formulas that only define macros, for a list that shows its start."""
    if not _DEFINITION.search(text):
        return text
    from leitlab.render.maths.macros import without_definitions

    return without_definitions(text)[0]


def shortened_markdown(text: str, length: int) -> str:
    """The first `length` characters that can be seen, and the macros that they need."""
    if not _DEFINITION.search(text):
        return text[:length]
    from leitlab.render.maths.macros import without_definitions

    seen, macros = without_definitions(text)
    return f"$${macros.definitions}$$\n\n" * bool(macros.definitions) + seen[:length]


def warm_up() -> None:
    """Loads the libraries now, so that no later card waits for them."""
    from rich.console import Console

    sample = markdown("- *a* $\\wp$\n\n$$\\frac{a}{b}$$\n\n```python\nf('a', 1)\n```")
    Console(width=80).render_lines(sample)


def has_markup(text: str) -> bool:
    return bool(re.search(_MARKUP, text) or ("\n" in text and re.search(_BLOCKS, text)))


def _unwrapped(text: str) -> str:
    paragraphs = re.split(r"\n{2,}", text.replace(" \n", "\n"))
    return "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
