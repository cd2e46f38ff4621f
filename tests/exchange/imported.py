"""Looking at what an import left behind."""

from leitlab.exchange.importing import import_file


def bring(world, path, deck=""):
    return import_file(world.open(), path, deck)


def bring_text(world, text, name="words.csv", deck=""):
    path = world.home.parent / name
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return bring(world, path, deck)


def items(world):
    library = world.open()
    return library.cards(sorted(library.decks))


def sides(world):
    return [(item.card.question, item.card.answer) for item in items(world)]


def events(world):
    return world.open().store.db.execute("SELECT * FROM events").fetchall()


def everything(world):
    files = {
        path: path.is_file() and path.read_bytes() for path in (world.home / "decks").rglob("*")
    }
    return files, items(world), events(world)
