"""The controls that stand for a problem's `given` in the `formula` example."""

from collections.abc import Iterable
from dataclasses import replace

from leitlab.formulas.example_settings import slider_key
from leitlab.formulas.given import Given, Sample, Table
from leitlab.formulas.variables import Values, Variable, shown, text_of
from leitlab.text import shortened


def entry_dials(sample: Sample) -> list[Variable]:
    """A slider for each entry of a list: xs.1, xs.2 and so on."""
    return [replace(sample.item, name=f"{sample.item.name}.{at + 1}") for at in range(sample.size)]


def row_labels(table: Table) -> list[str]:
    """Each row's first value, with its place if that does not tell it from the others."""
    labels = [shortened(" ".join(text_of(row[0], shown).split())) for row in table.rows]
    if len(set(labels)) == len(labels):
        return labels
    return [f"{label} ({place})" for place, label in enumerate(labels, 1)]


def settings_at(givens: Iterable[Given], values: Values) -> dict[str, str]:
    """The settings that open the example on these values."""
    settings = {}
    for given in givens:
        name = given.names[0]
        if isinstance(given, Table):
            row = given.rows.index(tuple(values[each] for each in given.names))
            settings[slider_key(name)] = row_labels(given)[row]
        elif isinstance(given, Sample) and isinstance(entries := values[name], tuple):
            dials = entry_dials(given)
            settings |= {
                dial.name: shown(entry) for dial, entry in zip(dials, entries, strict=True)
            }
        else:
            settings[slider_key(name)] = text_of(values[name], shown)
    return settings
