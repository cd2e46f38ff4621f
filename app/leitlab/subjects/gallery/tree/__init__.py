from leitlab.examples.knobs import Knobs
from leitlab.scene import Scene
from leitlab.subjects.gallery.tree.anatomy import (
    QUESTIONS,
    build_view,
    follow_view,
    grow_view,
    parts_view,
)
from leitlab.subjects.gallery.tree.limits import LIMITS, holdout_view, importance_view, limits_view

SUBJECT = "Decision trees"
ORDER = 4
TITLE = "Decision tree"
SUMMARY = "Grow a tree or build your own, name its parts, limit it, and follow a row down it."

_KEYS = ("splits", "features", "part", "row", "asked", "depth", "handful", *QUESTIONS, *LIMITS)


def build(knobs: Knobs) -> Scene:
    views = {
        "grow": grow_view,
        "build": build_view,
        "parts": parts_view,
        "follow": follow_view,
        "limits": limits_view,
        "importance": importance_view,
        "holdout": holdout_view,
    }
    view = knobs.choice("view", views)
    for key in _KEYS:
        knobs.setting(key)
    return views[view](TITLE, knobs)
