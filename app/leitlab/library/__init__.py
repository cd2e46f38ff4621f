"""Every deck that can be found, and the progress on its cards. All SQL on progress is in here.

Other parts use what is named below, and the modules `backups`, `recovery`, `search`, `sources`,
`statistics`, `subdecks` and `sync`, which are apart since most launches need few of them.
"""

from leitlab.library.edits import corrections, is_correction
from leitlab.library.imported import Past
from leitlab.library.index import Announce
from leitlab.library.library import (
    SUSPENDED,
    Library,
    indexed_decks,
    indexed_tags,
    remembered_paths,
)
from leitlab.library.log import LATEST
from leitlab.library.model import (
    Change,
    DeckInfo,
    Item,
    QuizScore,
    Selection,
    Wording,
    card_key,
)
from leitlab.library.queue import Queued, Seen
from leitlab.library.store import is_damage

__all__ = [
    "LATEST",
    "SUSPENDED",
    "Announce",
    "Change",
    "DeckInfo",
    "Item",
    "Library",
    "Past",
    "Queued",
    "QuizScore",
    "Seen",
    "Selection",
    "Wording",
    "card_key",
    "corrections",
    "indexed_decks",
    "indexed_tags",
    "is_correction",
    "is_damage",
    "remembered_paths",
]
