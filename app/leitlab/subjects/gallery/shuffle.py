import math
from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.chi_square import chi_square, log_p_value
from leitlab.engine.datasets import Dataset
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bars, Cases, Guide, Lane, Scene, Steps
from leitlab.subjects.offers import Offer, Root, branch_bars, root_offers
from leitlab.subjects.samples import choose_handful
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.wording import decimal, p_text
from leitlab.text import plural

SUBJECT = "Decision trees"
ORDER = 9
TITLE = "Could it be luck?"
SUMMARY = "Shuffle the labels, and count how often luck splits them as well: that is a p-value."

_DATA = ("toy_clues", "cricket", "weather_nominal", "titanic")
_SHUFFLES = (*range(11), 20, 50, 100, 200, 500, 1000)
_SMALL_EXPECTED = 5  # below this, the chi-square formula's p is only a rough guide
_ROUNDING = 1e-9


def build(knobs: Knobs) -> Scene:
    data = choose_handful(
        knobs, choose_table(knobs, _DATA, resets=("feature",), says_trained=False)
    )
    root = root_offers(data, "gini")
    if not root.offers:
        raise LeitlabError("Every feature has only one value, so there is no split to test.")
    names = [offer.feature for offer in root.offers]
    place = names.index(knobs.choice("feature", names))
    count = knobs.whole("shuffles", _SHUFFLES, 10)
    knobs.on_status("Shuffling")
    offer, (tables, scores) = root.offers[place], _shuffled(data, place)
    test = chi_square(offer.table)
    real, log_p = float(test.statistic), log_p_value(float(test.statistic), int(test.dof))
    bar = real - _ROUNDING  # a shuffle that ties does as well
    as_good = int((scores[:count] >= bar).sum())
    p = as_good / count if count else math.nan
    luck = Cases(
        "Each shuffle's χ²",
        Axis("χ²", 0, 1.05 * max(real, scores.max()) or 1),
        [
            Lane(
                "luck",
                np.sort(scores[:count]),
                ("muted", "accent"),
                (f"less {count - as_good:,}", f"as good {as_good:,}"),
            )
        ],
        Guide(f"real {real:.1f}", bar),
        name="luck",
    )
    latest: Bars | Steps = Steps("Shuffled", ["No shuffle yet."], name="shuffled")
    if count:
        dealt = offer._replace(table=tables[count - 1])
        latest = _piles(root, dealt, f"Shuffle {count:,}: χ² {scores[count - 1]:.1f}", "shuffled")
    working = [f"p = {as_good:,} / {count:,} = {decimal(p)}" if count else "p needs a shuffle"]
    rough = ", a rough guide with so few rows" * bool(test.expected.min() < _SMALL_EXPECTED)
    found = f"Luck did as well as {offer.feature} in {as_good:,} of {plural(count, 'shuffle')}"
    return Scene(
        TITLE,
        [
            [_piles(root, offer, f"Real piles by {offer.feature}: χ² {real:.1f}", "real"), latest],
            [luck],
            [Steps("", working, name="working")],
        ],
        f"{found if count else 'Nothing is shuffled yet'}. The chi-square formula estimates "
        f"{'the long-run share' if count else 'p'} as {p_text(log_p)}{rough}.",
        "Shuffle 500 times or more, and watch p settle.",
        {"p": p, "as_good": as_good, "chi_square": real, "formula_p": math.exp(log_p)},
        try_goal="shuffles >= 500",
    )


def _piles(root: Root, offer: Offer, title: str, name: str) -> Bars:
    return Bars(title, branch_bars(root, offer).bars, name=name)


@lru_cache(maxsize=4)
def _shuffled(data: Dataset, place: int) -> tuple[Floats, Floats]:
    """The counts and χ² of every shuffle. Each deals the labels into piles of the same sizes."""
    table = root_offers(data, "gini").offers[place].table.astype(np.int64)
    random = np.random.default_rng(place)
    tables = np.empty((_SHUFFLES[-1], *table.shape))
    for dealt in tables:
        undealt = table.sum(axis=0)
        for pile, size in enumerate(table.sum(axis=1).tolist()):
            dealt[pile] = hand = random.multivariate_hypergeometric(undealt, size)
            undealt -= hand
    return tables, chi_square(tables).statistic
