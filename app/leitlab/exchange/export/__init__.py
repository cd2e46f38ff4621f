"""The formats that decks are exported to, and the way back from Anki."""
