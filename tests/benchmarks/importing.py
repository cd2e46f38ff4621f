"""Importing beside Anki's library, each as a process of its own, until the cards can be studied."""

import csv
import statistics
import sys

from tests.benchmarks.collection import new_folder, notes, studied_anki
from tests.benchmarks.harness import Row
from tests.benchmarks.terminal import piped

# A child's peak memory includes its parent's at the fork, so a small process starts it.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print((time.perf_counter() - start) * 1000, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""
ANKI = """
import sys
from anki.collection import *
folder, path, count = sys.argv[1:]
col = Collection(folder + "/collection.anki2")
if path.endswith(".csv"):
    metadata = col.get_csv_metadata(path, None)
    col.import_csv(ImportCsvRequest(path=path, metadata=metadata))
else:
    options = ImportAnkiPackageOptions(with_scheduling=True)
    col.import_anki_package(ImportAnkiPackageRequest(package_path=path, options=options))
assert col.card_count() == int(count)
col.close()
"""


def table(count):
    path = new_folder() / "cards.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("#separator:comma\n#tags column:3\n")
        csv.writer(file).writerows(notes(count))
    return path


def package(count):
    from anki.collection import Collection, ExportAnkiPackageOptions

    path, col = new_folder() / "cards.apkg", Collection(str(studied_anki(count)))
    options = ExportAnkiPackageOptions(with_scheduling=True)
    col.export_anki_package(out_path=str(path), options=options, limit=None)
    col.close()
    return path


def measured(home, *arguments):
    """Milliseconds and megabytes."""
    return list(map(float, piped(home, sys.executable, "-c", MEASURE, *arguments).split()))


def ours(path):
    home = new_folder()
    measured(home, "-m", "leitlab", "due")  # a first launch indexes the bundled decks
    return measured(home, "-m", "leitlab", "import", path)


def ankis(path, count):
    folder = new_folder()
    return measured(folder, "-c", ANKI, folder, path, count)


def run():
    for count, repeats in ((1_000, 3), (100_000, 1)):
        for name, make, speedup in (("table", table, 1), ("package with history", package, 1.25)):
            path, speedup = make(count), speedup if count > 1_000 else 2
            rounds = [ours(path) + ankis(path, count) for _ in range(repeats)]
            time, memory, peer_time, peer_memory = map(statistics.median, zip(*rounds, strict=True))
            case = f"{count:,} cards"
            yield Row(f"Import a {name}", case, time, peer_time, "Anki", speedup)
            case = f"a {name}, {case}"
            yield Row("Memory while importing", case, memory, peer_memory, "Anki", 1, unit="MB")
