"""Attempts and verdicts: marking an answer to a problem, and showing the working."""
