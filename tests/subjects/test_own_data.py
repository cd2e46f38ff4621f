import json
import os

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from leitlab.bundled import DATASETS
from leitlab.engine import load_dataset
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.subjects import open_example
from leitlab.subjects.scores import choose_scored
from leitlab.subjects.training_table import choose_table

SCORES = "Truth,Risk\ncancer,.4\nhealthy,.1\ncancer,.8\nhealthy,.4\n"
KEYS = {"target": "truth", "score": "RISK", "positive": "Cancer"}


def scored(data, folder=None, **values):
    return choose_scored(Knobs("roc", {"data": str(data), **values}, folder))


def dataset(data, task="classes", **values):
    knobs = Knobs("tree", {"data": data, **values})
    return choose_table(knobs, ["toys"], task), " ".join(knobs.notes)


def test_a_file_is_opened_from_the_command_line(leitlab, tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text(SCORES)
    settings = [f"--set={key}={value}" for key, value in {"data": path, **KEYS}.items()]
    assert "0.875" in str(json.loads(leitlab("example", "roc", "--json", *settings).stdout))


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("1.0", "0"), ("TRUE", "false")])
def test_only_ones_and_trues_are_positive_unasked(yes, no):
    data = SCORES.replace("cancer", yes).replace("healthy", no)
    assert scored(data, target="truth", score="risk").ranking.auc() == 0.875


@pytest.mark.parametrize(
    ("data", "values", "message"),
    [
        (SCORES, {"positive": ""}, "Name the positive class.*cancer, healthy"),
        (SCORES, {"positive": "cancr"}, "Did you mean 'cancer'"),
        (SCORES, {"target": ""}, ":1: Name the column to predict.*Truth"),
        (SCORES, {"target": "trth"}, ":1: There is no column 'trth'.*Did you mean 'Truth'"),
        (SCORES, {"score": "truth"}, "both target and score"),
        (SCORES + "cancer,high", {}, ":6: 'high' in the column 'Risk' is not a number"),
        (SCORES + "cancer,high", {"score": ""}, ":6: 'high' .* set ignore"),
        (SCORES.replace("healthy", "cancer"), {}, "'Truth' has 1 different value"),
        ("truth,risk\n" + "".join(f"p{n},1\n" for n in range(12)), {}, "like an ID"),
        ("truth,risk\n0,1\n1,2\noops,3", {}, ":4: 'oops' in the column 'truth'"),
        ("truth,risk\ncancer,\nhealthy,1", {}, "in 0 of 1 usable rows"),
    ],
)
def test_a_fault_names_its_column_line_and_fix(data, values, message):
    with pytest.raises(LeitlabError, match=message):
        scored(data, **{**KEYS, **values})


def test_rows_left_out_are_said():
    view = open_example("roc", {"data": SCORES + "NA,.2\ncancer,\n", **KEYS})
    assert "Left out: 2 rows with no Truth or no Risk (first on line 6)." in view.scene.sentence


def test_labels_match_in_any_case_and_that_is_said():
    data, notes = dataset(SCORES + "CANCER,.3\nhealthy.,.2", target="truth")
    assert set(data.y) == {"cancer", "healthy"}
    assert "'CANCER' counts as 'cancer'" in notes


@pytest.mark.parametrize("scale", [1e-9, 0.3, 7, 1e12])
def test_a_threshold_spans_scores_on_any_scale(scale):
    draw = np.random.default_rng(0)
    y = draw.integers(2, size=200)
    scores = (draw.normal(size=200) + y) * scale
    lines = [f"{label},{score!r}" for label, score in zip(y, scores.tolist(), strict=True)]
    data = scored("\n".join(["y,s", *lines]), target="y", score="s")
    assert data.ranking.auc() == pytest.approx(roc_auc_score(y, scores))
    assert data.stops[0] <= scores.min() < scores.max() < data.stops[-1]
    assert 30 < len(data.stops) < 350


def test_without_scores_a_model_scores_rows_that_it_never_saw():
    data = scored(DATASETS / "iris.csv", target="species", positive="versicolor")
    iris = load_dataset("iris")
    order = np.argsort(iris.y == "versicolor", kind="stable")
    X, y = iris.X[order], iris.y[order] == "versicolor"
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(X[::2], y[::2])
    expected = roc_auc_score(y[1::2], model.predict_proba(X[1::2])[:, 1])
    assert data.ranking.auc() == pytest.approx(expected)
    assert data.story.negative == "not versicolor"


def test_ids_and_ignored_columns_are_no_features():
    rows = "".join(f"{n},{n},n{n},{n},{n % 3},{n % 2}\n" for n in range(12))
    data, notes = dataset(",PassengerId,name,paid,seat,y\n" + rows, target="y", ignore="SEAT")
    assert data.feature_names == ("paid",)
    assert "column 1, PassengerId, name" in notes


def test_a_numeric_target_must_be_numbers():
    assert dataset(SCORES, "numbers", target="risk")[0].y.tolist() == [0.4, 0.1, 0.8, 0.4]
    with pytest.raises(LeitlabError, match=":1: This example predicts numbers, but 'Truth' holds"):
        dataset(SCORES, "numbers", target="truth")


def test_a_card_reads_only_inside_its_decks_folder(tmp_path, symlink):
    deck, outside = tmp_path / "deck", tmp_path / "deck-private.csv"
    (deck / "tables").mkdir(parents=True)
    for path in (outside, deck / "tables" / "mine.csv"):
        path.write_text(SCORES)
    assert scored("tables/mine.csv", deck, **KEYS).ranking.auc() == 0.875
    for typed in ("../deck-private.csv", outside, "../no.csv"):
        with pytest.raises(LeitlabError, match="only files in its deck's folder"):
            scored(typed, deck, **KEYS)
    for typed, cause in {"tables": "not a file", "no.csv": "no such file", "\0.csv": "no"}.items():
        with pytest.raises(LeitlabError, match=cause):
            scored(typed, deck, **KEYS)
    symlink(deck / "link.csv", outside)
    symlink(deck / "up", tmp_path)
    for typed in ("link.csv", "up/deck-private.csv"):
        with pytest.raises(LeitlabError, match="only files in its deck's folder"):
            scored(typed, deck, **KEYS)


@pytest.mark.parametrize(("path", "shown"), [("mine.csv", "0.875"), ("../mine.csv", "only files")])
def test_plain_study_keeps_a_card_to_its_folder(world, leitlab, path, shown):
    example = json.dumps({"name": "roc", "data": path, **KEYS})
    deck = world.write("a", f"- {{question: Q, answer: A, example: {example}}}")
    (deck.parent / path).write_text(SCORES)
    assert shown in leitlab("study", "--plain", input=":x\n").output


def test_a_file_is_read_again_only_when_it_has_changed(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text(SCORES)
    assert scored(path, **KEYS) is scored(path, **KEYS)
    path.write_text(SCORES.replace("cancer,.4", "cancer,.9"))
    os.utime(path, (1, 1))
    assert scored(path, **KEYS).ranking.auc() == 1


def test_reading_reports_progress_and_can_be_cancelled():
    def cancel(message, done, total):
        raise TimeoutError(message)

    values = {"data": SCORES + "cancer,.77", **KEYS}
    with pytest.raises(TimeoutError, match="Reading"):
        open_example("roc", values, on_status=cancel)
    sentence = open_example("roc", values).scene.sentence
    assert (
        open_example("roc", values, on_status=cancel).scene.sentence == sentence
    )  # nothing to read


def with_feature(cells):
    return "kind,n,x\n" + "".join(f"{'ab'[at % 2]},{at},{cell}\n" for at, cell in enumerate(cells))


@pytest.mark.parametrize("odd", ["200 g", "200g", "200", "$5"])
def test_a_column_that_mixes_units_is_refused_at_the_odd_one(odd):
    with pytest.raises(LeitlabError, match=r":4: The column 'x' mixes units.*set ignore"):
        dataset(with_feature(["3 kg", "4 kg", odd, "5 kg"]), target="kind")


@pytest.mark.parametrize("cells", [["1st", "2nd", "3rd"], ["1A", "2B"], ["6 months", "1 year"] * 3])
def test_names_with_digits_and_a_few_recurring_amounts_are_categories(cells):
    assert dataset(with_feature(cells), target="kind")[0].columns["x"].tolist() == cells


def test_many_dates_are_left_out_and_not_taken_for_categories():
    data, notes = dataset(
        with_feature([f"2024-01-{day}" for day in range(10, 20)] * 2), target="kind"
    )
    assert list(data.feature_names) == ["n"]
    assert "dates, free text or empty): x" in notes


def test_an_id_with_a_gap_is_still_left_out():
    data, _ = dataset("id,x,kind\n1,5,a\n,6,b\n3,7,a\n4,8,b\n", target="kind")
    assert list(data.feature_names) == ["x"]


@pytest.mark.parametrize(
    "code",
    [
        lambda n: f"{1000 + 211 * n}-{'HKDZNRECA'[n % 5 :][:5]}",
        lambda n: f"{40000 + 137 * n}" if n % 4 else f"QX {40000 + 137 * n}",
        lambda n: f"{1000 + n} {'ABCDEFGHIJ'[n % 9 :][:2]}",
        lambda n: {0: "LINE", 1: "A/5 21171", 2: "STON/O2. 31", 3: "9", 4: "9"}.get(n, f"11{n}"),
        lambda n: f"{n}B" if n % 7 == 0 else n,
    ],
    ids=["members", "bookings", "postcodes", "tickets", "houses"],
)
def test_a_column_of_codes_is_left_out(code):
    data, notes = dataset(with_feature(map(code, range(40))), target="kind")
    assert data.feature_names == ("n",)
    assert "free text or empty): x." in notes


def test_a_few_numbers_and_a_recurring_word_are_categories_and_that_is_said():
    cells = ["0", "1", "2", "3+"] * 3
    data, notes = dataset(with_feature(cells), target="kind")
    assert data.columns["x"].tolist() == cells
    assert "x is read as text" in notes


@pytest.mark.parametrize("slips", [["about 40", "ca. 12"], ["4O"], ["old", "old"], ["5 kg", "6 g"]])
def test_slips_among_measurements_are_still_refused(slips):
    with pytest.raises(LeitlabError, match=r":22: .* not a number like the others"):
        dataset(with_feature([*range(20), *slips]), target="kind")


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        ("aa Aa AA", "aa Aa AA"),
        ("AaBb aabb AABB", "AaBb aabb AABB"),
        ("Co CO Iron", "Co CO Iron"),
        ("cm² cm2", "cm² cm2"),
        ("dog \uff44\uff4f\uff47 cat", "dog cat"),
        ("No no NO Yes yes.", "No Yes"),
    ],
)
def test_capitals_part_symbols_and_not_words(cells, classes):
    rows = "".join(f"{at},{cell}\n" for at, cell in enumerate(cells.split() * 2))
    assert set(dataset("x,kind\n" + rows, target="kind")[0].y) == set(classes.split())


def test_a_label_that_fits_several_classes_is_not_guessed():
    with pytest.raises(LeitlabError, match="No row has 'aA'"):
        scored("y,s\naa,1\nAa,2\nAA,3\n", target="y", score="s", positive="aA")


def test_running_out_of_memory_is_a_message():
    def fail(*_):
        raise MemoryError

    with pytest.raises(LeitlabError, match="not enough memory"):
        open_example("tree", {"data": SCORES + "cancer,.123", "target": "truth"}, on_status=fail)
