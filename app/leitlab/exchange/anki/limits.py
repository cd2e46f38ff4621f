"""How large a package may be. Each limit is above real collections, and is in docs/limits.md."""

DATABASE_BYTES = 1_000_000_000  # unpacked
# A collection may unpack to this many bytes, beyond a multiple of its packed size.
SPARE_BYTES = 100_000_000
GROWTH = 1000
MEDIA_LIST_BYTES = 64_000_000
VALUE_BYTES = 64_000_000  # one note, or all the note types of an old collection
CARDS = 2_000_000
REVIEWS = 20_000_000
TEMPLATE_NESTING = 100
STYLE_RULES = 2000  # of a note type, that bear on what is hidden
SIDE_CHARACTERS = 5_000_000  # of HTML
# Templates may make this many characters, beyond a multiple of the database's size.
TEMPLATE_CHARACTERS = 100_000_000
TEMPLATE_GROWTH = 100
