"""How a cloze's gap looks, alike in plain text, Markdown and maths."""

GAP = "[...]"
GAP_STYLE = "bold blue"
