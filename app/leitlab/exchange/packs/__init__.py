"""Decks handed out as their authors wrote them, and updated in place by later editions."""
