import random
import re

from rich.cells import cell_len

from leitlab.render.terminal.layout import Renderer
from leitlab.render.terminal.palette import NONE
from leitlab.scene import Node, Scene, Tree
from tests.render.terminal.drawn import drawn, text_of

STUMP = Tree("", [Node(None, "", "tall?"), Node(0, "yes", "tree"), Node(0, "no", "bush", lit=True)])


def random_tree(rng):
    nodes = [Node(None, "", "n0.")]
    for at in range(1, rng.choice([1, 3, 6, 12, 40, 300])):
        parent = rng.randrange(rng.choice([0, at - 1, at // 2]), at)
        edge, note = rng.choice(["yes", "", "晴れ", "a long answer"]), rng.choice(["", "3+4"])
        tone = rng.choice(["plain", "muted", 0])
        nodes.append(Node(parent, edge, f"n{at}.", note, tone, rng.random() < 0.03))
    return Tree("", nodes)


def seen(lines):
    return sorted(map(int, re.findall(r"n(\d+)\.", "\n".join(lines))))


def test_a_tree_keeps_its_style_as_it_grows_and_folds_when_room_runs_out():
    nodes = list(STUMP.nodes)
    for parent in range(1, 12):
        for height in (6, 30):
            assert "╭yes" in drawn(Tree("", nodes), width=44, height=height)[1]
            assert drawn(Tree("", nodes, outline=True), width=44, height=height)[1][:5] == "├─yes"
        nodes += [Node(parent, "yes", "wide?"), Node(parent, "no", "hedge")]


def test_a_diagram_that_is_too_wide_even_folded_is_an_outline():
    wide = Tree("", [*STUMP.nodes, *[Node(0, "maybe", "hedge")] * 3])
    assert "├━no: [bush]" in drawn(wide, width=20)


def test_every_node_is_shown_or_counted_as_folded_and_a_lit_one_is_shown():
    rng = random.Random(1)
    for _ in range(200):
        tree, width, height = random_tree(rng), rng.choice([30, 78, 134]), rng.randint(8, 36)
        lines = drawn(tree, width=width, height=height)
        marks = sum(map(int, re.findall(r"⊕(\d+)", "\n".join(lines))))
        lit = {at for at, node in enumerate(tree.nodes) if node.lit}
        assert len(seen(lines)) + marks == len(tree.nodes)
        assert not marks or f"⊕ {marks} of {len(tree.nodes)} nodes folded" in lines
        assert lit <= set(seen(lines))
        assert max(map(cell_len, lines)) <= width
        assert lit or len(lines) <= height


def test_an_unfolded_tree_shows_every_node_once():
    rng = random.Random(2)
    for _ in range(60):
        tree = random_tree(rng)
        frame = Renderer(78, 15, NONE, unfolded=True).render(Scene("", [[tree]], ""))
        assert seen(text_of(frame)) == list(range(len(tree.nodes)))
        assert not frame.folded


def test_a_lit_leaf_thousands_of_levels_down_is_reached():
    nodes = [Node(at - 1 if at else None, "", f"n{at}.", lit=at == 2999) for at in range(3000)]
    assert seen(drawn(Tree("", nodes)))[-1] == 2999


def test_nodes_that_the_scene_leaves_out_are_explained_though_the_rest_fits():
    huge = Tree("", [*STUMP.nodes[:2], Node(0, "no", "wide?", left_out=40)])
    for width, height in ((78, 30), (78, 6), (30, 30)):
        assert "⊕ 40 of 43 nodes folded" in drawn(huge, width=width, height=height)
