"""Built-in problems: small stories with fresh numbers, answered by the engine.

A kind is a function `(rng) -> Problem | None`, named as the kind with underscores for hyphens. It
makes its problem with `writing.draft`, or returns None for a degenerate draw or a tie.
"""
