"""A tree's layout, for any renderer: which nodes to show, and where each stands across the page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leitlab.scene import Node

_Contour = list[tuple[int, int]]  # where a subtree starts and ends at each depth, from its root


class Visible(NamedTuple):
    """The nodes in view, parents first, by their places in the whole tree."""

    children: dict[int, list[int]]
    folded: dict[int, int]  # how many nodes are out of view under each


class Hierarchy:
    """A scene's flat list of nodes, with each one's children, depth and priority for showing."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self.children: list[list[int]] = [[] for _ in nodes]
        self.depths = [0] * len(nodes)
        self._sizes = [1 + node.left_out for node in nodes]
        self._required = [node.lit or node.parent is None for node in nodes]
        links = [(at, node.parent) for at, node in enumerate(nodes) if node.parent is not None]
        for at, parent in links:
            self.children[parent].append(at)
            self.depths[at] = self.depths[parent] + 1
        for at, parent in reversed(links):
            self._sizes[parent] += self._sizes[at]
            self._required[parent] |= self._required[at]
        self.total = self._sizes[0] if nodes else 0
        self.n_required = sum(self._required)  # the lit nodes, and those on the way to them
        self._by_priority = sorted(range(len(nodes)), key=self._rank)

    def _rank(self, at: int) -> tuple[int, int, int]:
        """What is always shown, then its other branches, then the rest from the top down."""
        parent = self.nodes[at].parent or 0
        return (
            2 - self._required[at] - self._required[parent] * self._opens(parent),
            self.depths[at],
            at,
        )

    def _opens(self, at: int) -> bool:
        return at == 0 or any(self._required[child] for child in self.children[at])

    def show(self, count: int, with_siblings: bool = False) -> Visible:
        """The `count` nodes of highest priority, and if asked their siblings."""
        chosen = set(self._by_priority[:count])
        if with_siblings:
            parents = {self.nodes[at].parent for at in chosen}
            chosen.update(*(self.children[at] for at in parents if at is not None))
        children = {at: [c for c in self.children[at] if c in chosen] for at in sorted(chosen)}
        folded = {
            at: self._sizes[at] - 1 - sum(self._sizes[child] for child in seen)
            for at, seen in children.items()
        }
        return Visible(children, folded)


class Placement(NamedTuple):
    middles: dict[int, int]
    levels: list[list[int]]
    width: int


def place_nodes(
    children: dict[int, list[int]], widths: Mapping[int, int], between: int
) -> Placement:
    """Sibling subtrees stand as close as their contours allow, in any renderer's whole units."""
    offsets: dict[int, int] = {}
    contours: dict[int, _Contour] = {}
    for at in reversed(children):
        under: _Contour = []
        places = []
        for child in children[at]:
            contour = contours.pop(child)
            pairs = list(zip(under, contour, strict=False))
            place = max((left[1] - right[0] + between for left, right in pairs), default=0)
            joined = [(left[0], right[1] + place) for left, right in pairs]
            under = joined + under[len(pairs) :] + _shifted(contour[len(pairs) :], place)
            places.append(place)
        middle = places[-1] // 2 if places else 0
        offsets.update(zip(children[at], (place - middle for place in places), strict=True))
        contours[at] = [(-(widths[at] // 2), (widths[at] + 1) // 2), *_shifted(under, -middle)]
    starts, ends = zip(*contours[0], strict=True)
    middles, levels = {0: -min(starts)}, [[0]]
    while level := {c: middles[at] + offsets[c] for at in levels[-1] for c in children[at]}:
        middles |= level
        levels.append(list(level))
    return Placement(middles, levels, max(ends) - min(starts))


def _shifted(contour: _Contour, by: int) -> _Contour:
    return [(start + by, end + by) for start, end in contour]
