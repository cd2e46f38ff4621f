"""Reading numbers back out of examples' scenes."""

import numpy as np

from leitlab.scene import Stack, Steps, Table
from leitlab.subjects import open_example


def opened(name, **values):
    return open_example(name, {key: str(value) for key, value in values.items()})


def panels(view, kind):
    slots = [slot for row in view.scene.rows for slot in row]
    flat = [p for slot in slots for p in (slot.panels if isinstance(slot, Stack) else [slot])]
    return [panel for panel in flat if isinstance(panel, kind)]


def rows(view, number=0):
    table = panels(view, Table)[number]
    return {head.text: [cell.text for cell in cells] for head, *cells in table.rows}


def working(view):
    return "\n".join(line for steps in panels(view, Steps) for line in steps.lines)


def series(chart, label):
    return next(each for each in chart.series if each.label == label)


def labels_and_scores(ranking):
    return np.repeat([0, 1], list(map(len, ranking))), np.concatenate(ranking)


def cells(view, number=-1):
    return [[cell.text for cell in row] for row in panels(view, Table)[number].rows]
