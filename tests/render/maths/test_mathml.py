from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from leitlab.render.html import maths_html
from leitlab.render.maths.macros import NO_MACROS

CHILDREN = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2)
CHILDREN |= {"msubsup": 3, "munderover": 3}


def tree(latex):
    return ElementTree.fromstring(maths_html(latex, NO_MACROS, is_display=True))


def outline(node):
    """The structure and the symbols, without the rows that only group them."""
    tag, inside = node.tag.rpartition("}")[2], [outline(child) for child in node]
    if tag in (*CHILDREN, "msqrt", "mtr"):
        return f"{tag}({'|'.join(inside)})"
    return (node.text or "").strip() + "".join(inside)


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{a+1}{b^2}",
        r"\sqrt{x_i^2 + 12.5} - \sqrt[3]{y}",
        r"\int_0^1 e^{-x} dx",
        r"\binom{n}{k} p^k \left(\frac{1}{2}\right)^{n-k}",
        r"\begin{pmatrix} 1 & 2 \\ \alpha & \beta \end{pmatrix}",
        r"\underset{n}{x} \le \overset{a}{b}",
    ],
)
def test_the_structure_is_that_of_another_converter(latex):
    assert outline(tree(latex)) == outline(ElementTree.fromstring(convert(latex)))


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"50% + x", "50%+x"),
        (r"\text{a {b} c}", "a\xa0b\xa0c"),
        (r"\begin{matrix} {c} & d \\ e \end{matrix}", "cde"),
        (r"\begin{aligned} a &< b \\ &> c \end{aligned}", "a<b>c"),
        (r"{}^{14}C \frac{}{x} y^{} \xrightarrow{} \underbrace{z}", "14Cxy→z⏟"),
        (r"\ce{H2O(l)}", "H2O(l)"),
        (r"\nope{<x>}", r"\nope{<x>}"),
    ],
)
def test_nothing_is_dropped_and_every_element_is_whole(latex, text):
    root = tree(latex)
    assert "".join(root.itertext()) == text
    assert all(len(node) == CHILDREN.get(node.tag, len(node)) for node in root.iter())
