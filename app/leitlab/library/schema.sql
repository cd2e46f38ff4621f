-- What cannot be rebuilt. A change here needs a new VERSION in store.py, and a step in migration.py.
-- Add at the end: recovery counts on the first tables lying where a new file has them.

-- Progress is this log and nothing else.
CREATE TABLE IF NOT EXISTS events (
    arrival INTEGER PRIMARY KEY,  -- the order in which this machine learnt of them
    card    INTEGER NOT NULL,     -- the key of the wording that was shown
    id      INTEGER NOT NULL,     -- the order of replay; with the key, unique across machines
    time    INTEGER NOT NULL,     -- UTC, in milliseconds since 1970
    day     INTEGER NOT NULL,     -- the study day, as a date's ordinal
    kind    TEXT NOT NULL,        -- see Kind in log.py, which says what the other columns hold
    grade   INTEGER,
    how     TEXT,
    other   INTEGER,
    data    TEXT
);
CREATE UNIQUE INDEX IF NOT EXISTS events_by_card ON events (card, id);
CREATE INDEX IF NOT EXISTS links_by_source ON events (other) WHERE kind = 'link';

CREATE TRIGGER IF NOT EXISTS events_never_change BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER IF NOT EXISTS events_never_go BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- The user's choices on this machine: the theme, paused decks, remembered paths. Values are JSON.
CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS quiz_scores (
    id      INTEGER PRIMARY KEY,  -- that of the quiz's first event
    day     INTEGER NOT NULL,
    subject TEXT NOT NULL,
    correct INTEGER NOT NULL,
    asked   INTEGER NOT NULL
);

-- The rest describes this very file, and is in no backup.

-- What the caches were made of, and counters that must only rise.
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- How far syncing has come. Without it a sync reads and sends everything, which is always right.
CREATE TABLE IF NOT EXISTS sync_state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Cards that a fault in their deck, or a rebuild, took out of the index. Their edit is not over.
CREATE TABLE IF NOT EXISTS missing_cards (
    deck, id, variant, question, answer, entry, PRIMARY KEY (deck, entry, variant)
) WITHOUT ROWID;
