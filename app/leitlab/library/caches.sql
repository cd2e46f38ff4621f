-- What is rebuilt from the log and the decks. A change here needs a new CACHES in store.py.

DROP TABLE IF EXISTS files;
CREATE TABLE files (
    path   TEXT PRIMARY KEY,
    stamp  TEXT NOT NULL,     -- the file is read again only when this changes
    deck   TEXT NOT NULL,     -- the id that it claims
    name   TEXT NOT NULL,
    faults TEXT NOT NULL,     -- JSON
    holds  INTEGER NOT NULL,  -- whether the deck's cards are this file's
    optional    INTEGER NOT NULL,
    new_per_day INTEGER,
    about       TEXT NOT NULL  -- JSON, or empty
) WITHOUT ROWID;

DROP TABLE IF EXISTS cards;
CREATE TABLE cards (
    key        INTEGER PRIMARY KEY,
    aside      INTEGER NOT NULL DEFAULT 0,  -- 1 if this is no card, but progress that has none

    -- From the log: boxes.State.
    box        INTEGER NOT NULL DEFAULT 0,
    due        INTEGER NOT NULL DEFAULT 0,
    first_day  INTEGER NOT NULL DEFAULT 0,
    moved_day  INTEGER NOT NULL DEFAULT 0,
    missed_day INTEGER NOT NULL DEFAULT 0,
    reviews    INTEGER NOT NULL DEFAULT 0,
    suspended  INTEGER NOT NULL DEFAULT 0,
    seen_day   INTEGER NOT NULL DEFAULT 0,
    early_day  INTEGER NOT NULL DEFAULT 0,
    is_placed  INTEGER NOT NULL DEFAULT 0,
    was_behind INTEGER NOT NULL DEFAULT 0,

    -- From the deck.
    deck       TEXT NOT NULL,
    family     INTEGER NOT NULL DEFAULT 0,  -- shared by the cards of one entry
    shared     INTEGER NOT NULL DEFAULT 0,  -- 1 for a cloze or a reversed pair; else it is alone
    position   INTEGER NOT NULL DEFAULT 0,
    topic      TEXT NOT NULL DEFAULT '',
    tags       TEXT NOT NULL DEFAULT '',    -- case-folded, each between line feeds
    id         TEXT NOT NULL,
    variant    TEXT NOT NULL,
    question   TEXT NOT NULL,
    answer     TEXT NOT NULL,
    entry      TEXT NOT NULL DEFAULT '',
    line       INTEGER NOT NULL DEFAULT 0,
    tag_names  TEXT NOT NULL DEFAULT '',    -- as typed, one to a line
    rest       TEXT NOT NULL DEFAULT ''     -- JSON: the card's other fields
);
-- The columns after `position` let a day, or an exam's share, be planned from the index alone.
CREATE INDEX cards_in_queue
ON cards (aside, deck, suspended, box, due, position, family, shared, moved_day, seen_day);
CREATE INDEX cards_by_day ON cards (moved_day) WHERE moved_day > 0;
CREATE INDEX cards_seen_unmoved ON cards (seen_day) WHERE seen_day > moved_day;
CREATE INDEX cards_by_topic ON cards (deck, topic, suspended, box, due, position) WHERE topic != '';

DROP TABLE IF EXISTS topics;
CREATE TABLE topics (
    deck     TEXT NOT NULL,
    position INTEGER NOT NULL,
    id       TEXT NOT NULL,
    title    TEXT NOT NULL,
    needs    TEXT NOT NULL,  -- JSON
    extra    INTEGER NOT NULL,
    steps    INTEGER NOT NULL,
    line     INTEGER NOT NULL,
    lesson   TEXT NOT NULL,  -- JSON
    turn     INTEGER NOT NULL  -- in the teaching order of all decks
);
CREATE INDEX topics_by_deck ON topics (deck, id, turn, steps);

-- The ids of cards that their deck's author took out on purpose.
DROP TABLE IF EXISTS retired;
CREATE TABLE retired (deck TEXT NOT NULL, id TEXT NOT NULL);

-- The events of one wording, and the card that has them. See histories.py.
DROP TABLE IF EXISTS histories;
CREATE TABLE histories (
    key   INTEGER NOT NULL,  -- of the events
    first INTEGER NOT NULL,  -- the range of their ids
    last  INTEGER NOT NULL,
    text  INTEGER,           -- the id of the event that holds the wording, unless that is lost
    clue  INTEGER,           -- a checksum of its question
    card  INTEGER,
    exact INTEGER NOT NULL,  -- whether the card has this very wording. If so, no rule is needed
    PRIMARY KEY (key, first)
) WITHOUT ROWID;
CREATE INDEX histories_by_card ON histories (card);
CREATE INDEX inexact_histories ON histories (clue) WHERE NOT exact;

-- So that the statistics need not replay the log. It is apart from the cards, which are often scanned.
DROP TABLE IF EXISTS answers;
CREATE TABLE answers (card INTEGER PRIMARY KEY, packed BLOB NOT NULL);  -- see boxes.ANSWER

DROP TABLE IF EXISTS reassigned;  -- of earlier versions

-- So that Home need not count the cards. Indexing a deck counts it afresh.
DROP TABLE IF EXISTS tallies;
CREATE TABLE tallies (
    deck      TEXT NOT NULL,
    suspended INTEGER NOT NULL,
    box       INTEGER NOT NULL,
    cards     INTEGER NOT NULL,
    PRIMARY KEY (deck, suspended, box)
) WITHOUT ROWID;
CREATE TRIGGER tallies_follow AFTER UPDATE OF suspended, box ON cards
WHEN NOT new.aside AND (old.suspended, old.box) != (new.suspended, new.box)
BEGIN
    UPDATE tallies SET cards = cards - 1
    WHERE (deck, suspended, box) = (old.deck, old.suspended, old.box);
    INSERT INTO tallies VALUES (new.deck, new.suspended, new.box, 1)
    ON CONFLICT (deck, suspended, box) DO UPDATE SET cards = cards + 1;
END;
