"""The same synthetic cards and history, as a leitlab home and as an Anki collection.

If BENCHMARK_FOLDER names a folder, they are built there once and used again by later runs.
"""

import os
import random
import shutil
import tempfile
from contextlib import closing, contextmanager
from functools import wraps
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from leitlab.collector import collector_paused
from leitlab.leitner import Grade, How
from leitlab.library import Library, log
from leitlab.library.log import Event, Kind
from leitlab.library.model import Moment
from leitlab.settings import load_settings

SCRATCH = tempfile.TemporaryDirectory(prefix="leitlab-benchmark-")
KEPT = Path(os.environ.get("BENCHMARK_FOLDER", SCRATCH.name)).absolute()
LARGE = 100_000
LIBRARIES = {  # the arguments of `studied_home`
    "100 cards": (100,),
    "100,000 cards": (LARGE,),
    "1,000,000 cards": (1_000_000,),
    "1,000 decks of 10": (10_000, 1000),
}
DAY = 86_400_000


def notes(count):
    """Each card's question, answer and tag."""
    rng = random.Random(count)
    words = ["".join(rng.choices("etaoinshrdlucmfw", k=rng.randint(3, 9))) for _ in range(20_000)]
    for n in range(count):
        question, answer = (" ".join(rng.choices(words, k=k)) for k in (6, 12))
        yield f"What is {question} {n}?", f"It is {answer}.", f"topic{n % 50}"


def entry_texts(count):
    return (
        f"- id: card-{n}\n  question: {question}\n  answer: {answer}\n  tags: [{tag}]\n"
        for n, (question, answer, tag) in enumerate(notes(count))
    )


def new_folder():
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def kept(build):
    """Turns `build(folder, *arguments)` into a function of the arguments that gives the folder."""

    @wraps(build)
    def folder_for(*arguments):
        folder = KEPT / "-".join(map(str, (build.__name__, *arguments)))
        done = folder.with_suffix(".done")
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            build(folder, *arguments)
            done.touch()
        return folder

    return folder_for


def reviews_per_card(count):
    """Ten, but no more than a million in all."""
    return min(10, 1_000_000 // count)


@contextmanager
def opened(home):
    with patch.dict(os.environ, LEITLAB_HOME=str(home)):
        settings = load_settings()
    with closing(Library(settings)) as library:
        library.refresh()
        yield library


def write_decks(home, count, decks=1):
    """The first deck is called big."""
    (home / "decks").mkdir()
    entries = entry_texts(count)
    for n in range(decks):
        path = home / "decks" / f"big{n or ''}.yaml"
        path.write_text("".join(islice(entries, count // decks)), "utf-8")


@kept
@collector_paused()
def studied_home(home, count, decks=1):
    """A home in which every card has been reviewed over the last year."""
    rng = random.Random(0)
    write_decks(home, count, decks)
    with opened(home) as library, library.store.writing():
        library.store.db.execute("PRAGMA cache_size = -500000")
        now = library.now()
        items = library.cards(deck for deck in library.decks if deck.startswith("big"))
        texts = [log.text_event(item.wording) for item in items]
        log.append(library.store, Moment(now.time - 400 * DAY, now.day - 400), texts)
        days = [[] for _ in range(366)]
        for item in items:
            for ago in rng.sample(range(1, 366), reviews_per_card(count)):
                days[ago].append(item.wording.key)
        for ago in range(365, 0, -1):
            grades = rng.choices(list(Grade), (15, 10, 70, 5), k=len(days[ago]))
            answers = [
                Event(key, Kind.ANSWER, grade, How.DUE)
                for key, grade in zip(days[ago], grades, strict=True)
            ]
            log.append(library.store, Moment(now.time - ago * DAY, now.day - ago), answers)
        library.store.state.put("caches", None)  # the next opening replays the log
    with opened(home):
        pass


def studied_anki(count):
    """The path of an Anki collection of the same size, with a like share of its cards due."""
    return anki_folder(count) / "collection.anki2"


@kept
def anki_folder(folder, count):
    from anki.collection import AddNoteRequest, Collection

    path, rng = folder / "collection.anki2", random.Random(0)
    collection = Collection(str(path))
    basic = collection.models.by_name("Basic")
    requests = []
    for question, answer, tag in notes(count):
        note = collection.new_note(basic)
        note.fields, note.tags = [question, answer], [tag]
        requests.append(AddNoteRequest(note, 1))
    collection.add_notes(requests)
    ids = collection.db.list("SELECT id FROM cards")
    collection.db.executemany(
        "UPDATE cards SET type = 2, queue = 2, ivl = ?, due = ?, factor = 2500, reps = 10"
        " WHERE id = ?",
        [(rng.randint(1, 300), rng.randint(-60, 140), card) for card in ids],
    )
    start = collection.crt * 1000 - 366 * DAY
    step = 365 * DAY // (count * reviews_per_card(count))
    reviews = [(start + n * step, rng.choice(ids)) for n in range(count * reviews_per_card(count))]
    insert = "INSERT INTO revlog VALUES (?, ?, -1, 3, 10, 5, 2500, 4000, 1)"
    collection.db.transact(lambda: collection.db.executemany(insert, reviews))
    collection.close()
