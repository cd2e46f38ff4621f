import numpy as np
import pytest

from leitlab.engine.arrays import edges_below


@pytest.mark.parametrize("n_edges", [0, 1, 32, 300])
def test_values_fall_where_searchsorted_puts_them(n_edges):
    values = np.append(np.random.default_rng(0).integers(-2, 80, 5000) / 2, np.nan)
    edges = np.arange(float(n_edges))
    assert edges_below(edges, values).tolist() == edges.searchsorted(values).tolist()
