"""Bringing progress of an earlier format up to date. The log itself is never rewritten."""

import json

from leitlab.library import log
from leitlab.library.model import Moment, Wording
from leitlab.library.rows import WORDING
from leitlab.library.store import VERSION, Store

_FORMAT_1_STATE = {"log.latest": "latest id", "exported": "exported", "last change": "last change"}
_FORMAT_1_BOOKKEEPING = """
    name GLOB 'caches*' OR name GLOB 'index.*' OR name GLOB 'quiz.*'
    OR (name GLOB 'sync.*' AND name != 'sync.folder')
    OR name IN ('log.latest', 'exported', 'last change', 'waiting', 'copied')
"""


def migrate(store: Store, moment: Moment) -> None:
    """It runs inside a transaction."""
    store.run_script("schema.sql")
    for old, new in _FORMAT_1_STATE.items():
        if (value := store.preferences.get(old)) is not None:
            store.state.put(new, value)
    sort_preferences(store)
    _log_wordings(store, moment)
    store.db.execute(f"PRAGMA user_version = {VERSION}")


def _log_wordings(store: Store, moment: Moment) -> None:
    """Format 1 showed a key's progress on its card even if the log knew it by another text."""
    if not store.value("SELECT 1 FROM sqlite_schema WHERE name = 'cards'"):
        return
    last_text = "SELECT data FROM events WHERE card = key AND kind = 'text' ORDER BY events.id DESC"
    query = f"SELECT key, ({last_text}), {WORDING} FROM cards WHERE NOT gone"
    events = [
        log.text_event(Wording(*wording))._replace(key=key)
        for key, logged, *wording in store.db.execute(query)
        if logged and json.loads(logged) != wording
    ]
    log.append(store, moment, events)


def sort_preferences(store: Store) -> None:
    """Format 1, and so its backups, kept quiz scores and bookkeeping among the preferences."""
    scores = store.db.execute("SELECT * FROM preferences WHERE name GLOB 'quiz.*'").fetchall()
    store.db.executemany(
        "REPLACE INTO quiz_scores VALUES (?, ?, ?, ?, ?)",
        ((int(name.removeprefix("quiz.")), *json.loads(score)) for name, score in scores),
    )
    store.db.execute(f"DELETE FROM preferences WHERE {_FORMAT_1_BOOKKEEPING}")
