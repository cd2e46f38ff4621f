"""Cards written in Markdown files, for hashcards or for Obsidian."""
