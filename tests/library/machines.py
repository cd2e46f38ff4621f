"""Homes that share only a sync folder."""

import os

from leitlab.leitner import Grade
from leitlab.library import backups, recovery
from leitlab.library.sync import sync
from tests.world import World


class Machine(World):
    library = None

    def open(self):
        if not self.library:
            os.environ["LEITLAB_HOME"] = str(self.home)  # the `home` fixture puts it back
            self.library = super().open()
            self.library.store.db.execute("PRAGMA synchronous = OFF")
        self.library.refresh()
        return self.library

    def sync(self):
        return sync(self.open(), self.folder)

    def answer(self, question, grade=Grade.GOOD):
        return self.open().answer(self.item(question), grade)

    def standings(self):
        """Of every card, and of any progress that is kept aside."""
        library = self.open()
        keys = library.store.column("SELECT key FROM cards")
        return {item.key: item.standing for item in library.items_at(keys)}

    def set_decks(self, decks):
        for path in (self.home / "decks").iterdir():
            path.unlink()
        for name, text in decks.items():
            self.write(name, text)

    def back_up(self):
        return backups.make(self.open().settings.database, "by hand")

    def restore(self, backup):
        return recovery.restore(self.open(), backup, print)


def settle(*machines):
    for one in machines * 2:
        one.sync()
