"""A card's example shows the figures that the card, or what it says to try, leads one to expect."""

import pytest

from tests.decks.bundled import by_id, example_of

PROMISES = [
    ("matrix-read-wrongly", {}, ["TN 9", "FP 1", "FN 5", "TP 5"]),
    ("accuracy-rare-class", {}, ["99.9%"]),
    ("accuracy-baseline", {}, ["95%", "99%"]),
    ("precision-wrong-formula", {}, ["FP 0", "FN 5"]),
    ("f1-plain-mean", {}, ["0.500", "0.180"]),
    ("f1-ignores", {"tn": "1000"}, ["0.667"]),
    ("auc-as-chance", {}, ["0.680"]),
    ("auc-is-ranking", {}, ["50%"]),
    ("auc-is-ranking", {"threshold": "0.25"}, ["100%"]),
    ("oversampling-bootstrap", {}, ["1,506 + 75", "1,506 + 1,506"]),
    ("gini-mixed-up", {}, ["0.820", "0.180", "'81'"]),
    ("gini-many-classes", {}, ["0.667"]),
    ("entropy-above-one", {}, ["2.000"]),
    ("gain-one-minus", {}, ["0.940", "0.694", "0.247"]),
    ("information-gain-formula", {}, ["(7×", "+ 7×", "+ 6×"]),
    ("chi-square-root", {}, ["2.25", "1.50", "7.50"]),
    ("variance-unweighted", {}, ["2×4", "6×0"]),
    ("exploring", {}, ["note='0%'"]),
    ("mixed-types", {}, ["island"]),
    ("gaps", {}, ["or missing?"]),
    ("glass-box", {}, ["diplodocus", "tail_cm ≤ 13.5?"]),
    ("non-parametric", {}, ["Lost: baby dinosaur"]),
    ("ranges-lose-information", {}, ["lizard 10", "rhino 60"]),
    ("c45-numbers", {}, ["humidity ≤ 75"]),
    ("c45-criterion", {}, ["'colour', tone='plain', lit=True", "0.46", "0.29", "0.31", "0.38"]),
    ("c50", {}, ["dropped 2: colour, squeaks"]),
    ("chaid-merges", {}, ["10 bins → 4"]),
    ("chaid-chooses", {}, ["× 372"]),
]


@pytest.mark.parametrize(("card", "changes", "texts"), PROMISES, ids=[row[0] for row in PROMISES])
def test_an_example_shows_what_its_card_promises(card, changes, texts):
    scene = example_of(by_id[card], **changes).scene
    shown = f"{scene.rows!r} {scene.sentence}"
    assert [text for text in texts if text not in shown] == []
