"""The bundled data sets: what each one predicts, from what, and whom to credit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from types import MappingProxyType

import numpy as np

from leitlab.bundled import DATASETS
from leitlab.engine.arrays import Array, Floats, choose
from leitlab.tables import parse_table, read_text

_UCI = "UCI Machine Learning Repository, CC BY 4.0, https://doi.org/10.24432/"
_CRICKET = "The 30 pupils of Analytics Vidhya's tutorial on trees"
_WEATHER = "J. R. Quinlan (1986), Induction of Decision Trees, as in Weka"
# Each one's target and credit. SOURCES.md, beside the files, has the full account.
_CATALOGUE = {
    "toys": ("kind", "Made up by a language model"),
    "toy_baskets": ("kind", "Made up by a language model"),
    "toy_clues": ("kind", "Made up by a language model"),
    "toy_weights": ("grams", "Made up by a language model"),
    "toy_shop": ("kind", "Made up with random numbers"),
    "pond": ("bird", "Made up with random numbers"),
    "fawcett": ("class", "T. Fawcett (2006), An introduction to ROC analysis, figure 3"),
    "weather": ("play", _WEATHER),
    "weather_nominal": ("play", _WEATHER),
    "ice_cream": ("cones", "Made up: a curve plus random noise"),
    "cricket": ("plays", f"{_CRICKET}. How gender and class combine is made up"),
    "cricket_gender": ("plays", _CRICKET),
    "cricket_class": ("plays", _CRICKET),
    "titanic": ("survived", "British Board of Trade report, as counted by R. Dawson (1995)"),
    "iris": ("species", f"R. A. Fisher (1936) and E. Anderson. {_UCI}C56C76"),
    "penguins": ("species", "K. Gorman, T. Williams, W. Fraser (2014), Palmer Station LTER, CC0"),
    "wine": ("cultivar", f"S. Aeberhard, M. Forina (1992). {_UCI}C5PC7J"),
    "breast_cancer": ("diagnosis", f"W. Wolberg, O. Mangasarian, W. Street (1993). {_UCI}C5DW2B"),
    "hypothyroid": ("diagnosis", f"R. Quinlan (1986), Garavan Institute. {_UCI}C5D010"),
    "abalone": ("rings", f"W. Nash and others (1994). {_UCI}C55C7W"),
}
DATASET_NAMES = tuple(_CATALOGUE)
# A name, a model's output and the year of a survey are nothing to predict from.
_NOT_FEATURES = {
    "toys": ("toy", "score"),
    "toy_clues": ("toy",),
    "toy_weights": ("toy",),
    "penguins": ("year",),
}
_COUNT = "count"  # in a file with this column, a line stands for that many cases


@dataclass(frozen=True, eq=False)  # hashed by identity, so that work on it can be cached
class Dataset:
    """Numbers are floats and categories are text. A gap is NaN in both."""

    columns: Mapping[str, Array]  # all of them, the target too
    feature_names: tuple[str, ...]
    target: str
    credit: str

    @cached_property
    def X(self) -> Array:
        """A row for each case: floats, or objects if any feature is a category."""
        features = [self.columns[name] for name in self.feature_names]
        numeric = len(self.numeric_features) == len(features)
        return _frozen(np.stack(features, axis=1, dtype=np.float64 if numeric else object))

    @property
    def y(self) -> Array:
        return self.columns[self.target]

    @cached_property
    def numeric_features(self) -> dict[str, Floats]:
        features = {name: self.columns[name] for name in self.feature_names}
        return {name: values for name, values in features.items() if values.dtype.kind == "f"}


@cache
def load_dataset(name: str) -> Dataset:
    """One of `DATASET_NAMES`. Every caller shares its arrays, so they are read-only."""
    target, credit = choose("name", name, _CATALOGUE)
    table = parse_table(read_text(DATASETS / f"{name}.csv", name), name)
    cells = {heading: tuple(column) for heading, column in table.columns.items()}
    repeats = list(map(int, cells.pop(_COUNT, ["1"])))
    columns = {heading: _frozen(_typed(cells[heading]).repeat(repeats)) for heading in cells}
    left_out = (target, *_NOT_FEATURES.get(name, ()))
    features = tuple(heading for heading in columns if heading not in left_out)
    return Dataset(MappingProxyType(columns), features, target, credit)


def _typed(cells: tuple[str, ...]) -> Array:
    try:
        return np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        return categories(cells)


def categories(cells: Sequence[str]) -> Array:
    """Text as a column, with NaN for each empty cell."""
    return np.array([cell or np.nan for cell in cells], dtype=str if all(cells) else object)


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
