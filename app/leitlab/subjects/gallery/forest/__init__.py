"""A random forest: the vote of its trees, and the two kinds of chance that make them differ."""

from leitlab.examples.knobs import Knobs
from leitlab.scene import Scene
from leitlab.subjects.gallery.forest.chance import bag_view, features_view
from leitlab.subjects.gallery.forest.vote import vote_view
from leitlab.subjects.samples import at_most_rows, choose_sample
from leitlab.subjects.training_table import choose_table

SUBJECT = "Forests and boosting"
ORDER = 2
TITLE = "Random forest"
SUMMARY = "Many deep trees, each with its own bag of rows and its own features, take a vote."

_DATA = ("toy_fair", "toys", "toy_shop", "pond", "breast_cancer", "wine", "penguins", "titanic")


def build(knobs: Knobs) -> Scene:
    views = {"vote": vote_view, "bag": bag_view, "features": features_view}
    view, seed = knobs.choice("view", views, resets=("max_features",)), choose_sample(knobs)
    names = dict.fromkeys((_DATA[view != "vote"], *_DATA))
    data = choose_table(knobs, names, resets=("max_features", "toy"), seed=seed)
    for key in ("trees", "tree", "toy", "max_features"):
        knobs.setting(key)
    return views[view](TITLE, knobs, at_most_rows(knobs, data), seed)
