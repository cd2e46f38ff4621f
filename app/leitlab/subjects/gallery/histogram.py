import numpy as np

from leitlab.examples.declared import scene_of
from leitlab.examples.knobs import Knobs
from leitlab.examples.scope import Scope
from leitlab.scene import Scene
from leitlab.subjects.number_tables import chosen_columns

TITLE = "Histogram"
SUMMARY = "How the numbers in a column are spread, with their mean."
SUBJECT = "Your own"
ORDER = 2

_DECLARED = {
    "title": "Histogram of {column}",
    "charts": [
        {
            "x": {"label": "{column}"},
            "y": {"label": "rows", "whole": True},
            "draw": [
                {"kind": "histogram", "histogram": "xs", "bins": "bins"},
                {"kind": "guide", "guide": "x = mean", "label": "mean"},
            ],
        }
    ],
    "say": "Over {count} rows, the mean is {mean}, the median {median} and the SD {sd}.",
    "try": "Use very few bins, and then very many. What does each hide?",
    "reveal": "Too few bins hide the humps. Too many show chance bumps as if they were humps.",
}


def build(knobs: Knobs) -> Scene:
    [(heading, numbers)] = chosen_columns(knobs, ["column"], ())
    scope = Scope()
    scope.words["column"] = heading
    scope.define("xs", numbers)
    scope.define("bins", knobs.whole("bins", range(2, 61), 14))
    scope.define("count", len(numbers))
    scope.define("mean", numbers.mean())
    scope.define("median", np.median(numbers))
    scope.define("sd", numbers.std(ddof=1) if len(numbers) > 1 else np.nan)
    return scene_of(_DECLARED, scope)
