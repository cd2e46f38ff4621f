from rich.console import Console


def segments(renderable, width=60):
    return Console(width=width).render_lines(renderable, pad=False)


def lines(renderable, width=60):
    return ["".join(part.text for part in line).rstrip() for line in segments(renderable, width)]
