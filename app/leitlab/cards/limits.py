"""How large a deck may be. Each limit is far above real decks, and in docs/reference/limits.md."""

FILE_BYTES = 1_000_000_000
TEXT_CHARACTERS = 100_000
NESTING = 20  # of YAML lists and mappings, and of clozes
ALIAS_CHARACTERS = 10_000_000  # what aliases may add to a deck, beyond ten times its size
CLOZE_NUMBERS = 100
CHOICES = 26
TOPICS = 1_000
NEEDS = 50  # of one topic
LESSON_STEPS = 200
EXAMPLE_CHARACTERS = 20_000  # of one of a deck's own examples
CHARTS = 4  # of one example
LAYERS = 20  # of one chart
