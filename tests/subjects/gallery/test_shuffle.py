import pytest
from scipy.stats import chi2_contingency, fisher_exact

from leitlab.errors import LeitlabError
from tests.subjects.gallery.scenes import opened


@pytest.mark.parametrize(
    ("data", "feature", "table"),
    [("toy_clues", "tail", [[7, 3], [1, 9]]), ("cricket", "gender", [[8, 2], [7, 13]])],
)
def test_shuffling_gives_the_exact_p_and_the_formula_pearsons(data, feature, table):
    scene = opened("shuffle", data=data, feature=feature, shuffles=1000).scene
    assert scene.values["p"] == pytest.approx(fisher_exact(table).pvalue, abs=0.015)
    pearson = chi2_contingency(table, correction=False)
    assert scene.values["formula_p"] == pytest.approx(pearson.pvalue)
    assert ("rough" in scene.sentence) == (pearson.expected_freq.min() < 5)


def test_a_shuffle_that_ties_does_as_well():
    assert opened("shuffle", feature="squeaks").scene.values["p"] == 1


def test_a_table_with_nothing_to_split_on_is_refused():
    with pytest.raises(LeitlabError, match="no split to test"):
        opened("shuffle", data="x,y\n1,a\n1,b\n", target="y")


def test_before_any_shuffle_the_sentence_counts_none():
    assert opened("shuffle", shuffles=0).scene.sentence.startswith("Nothing is shuffled yet")
