"""Every deck that can be found, and the progress on its cards. All SQL on progress is in here.

Other parts use what is named below, and the modules `backups`, `edits`, `recovery`, `search`,
`sources`, `statistics`, `subdecks` and `sync`, which most launches can do without.
"""

from leitlab.library.imported import Past
from leitlab.library.index import Notify
from leitlab.library.library import (
    UNDOABLE,
    Library,
    indexed_decks,
    indexed_tags,
    indexed_topics,
    remembered_paths,
)
from leitlab.library.log import LATEST
from leitlab.library.model import (
    SUSPENDED,
    Change,
    DeckInfo,
    Item,
    QuizScore,
    RemovedDeck,
    Selection,
    TopicId,
    TopicInfo,
    Wording,
    card_key,
)
from leitlab.library.opening import opened, recover
from leitlab.library.queue import Aim, Census, Count, Queued
from leitlab.library.store import is_damage

__all__ = [
    "LATEST",
    "SUSPENDED",
    "UNDOABLE",
    "Aim",
    "Census",
    "Change",
    "Count",
    "DeckInfo",
    "Item",
    "Library",
    "Notify",
    "Past",
    "Queued",
    "QuizScore",
    "RemovedDeck",
    "Selection",
    "TopicId",
    "TopicInfo",
    "Wording",
    "card_key",
    "indexed_decks",
    "indexed_tags",
    "indexed_topics",
    "is_damage",
    "opened",
    "recover",
    "remembered_paths",
]
