import json
from datetime import date

import pytest

from leitlab.errors import LeitlabError
from tests.exchange.imported import bring, everything, items


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            path = tmp_path / "Notes" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return tmp_path / "Notes"

    return write


def entries(world):
    cards = (item.card for item in items(world) if item.card.variant in ("", "c1"))
    return [card.cloze or (card.question, card.answer) for card in cards]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "# Title\nQ: a\nA: b\n\nQ:c\nmore\nA:\n\n- d\n- e\n",
            [("a", "b"), ("c\nmore", "- d\n- e")],
        ),
        ("---\nQ: a\nA: b\n---\nprose\n", [("a", "b")]),
        ("Q: a\nA: ```\nQ: x\n---\n```", [("a", "```\nQ: x\n---\n```")]),
        ("Q: [[a]]\nA: array([[1, 2]])", [("[[a]]", "array([[1, 2]])")]),
        ("T: a\nD: b [c]\nd", ["Term: {{c1::a}}\n\nDefinition: {{c2::b [c]\nd}}"]),
        (
            "Q: a\nA: b\nD: c\nT: d\n\nT: e\nD: f",
            [("a", "b\nD: c\nT: d"), "Term: {{c1::e}}\n\nDefinition: {{c2::f}}"],
        ),
        ("Q: std::map\nA: ==x==", [("std::map", "==x==")]),
        (r"C: [a] \[b\] [f[0]] $x^{[2]}$", ["{{c1::a}} [b] {{c2::f[0]}} $x^{{{c3::2}}}$"]),
        ("a::b\n- c :: d::e ^1a2b3c\n`f::g`\n", [("a", "b"), ("c", "d::e")]),
        ("## Head\none\ntwo\n?\n- x::y\n- z\n\nprose", [("one\\\ntwo", "- x::y\n- z")]),
        ("a\n?\n```\nb::c\n\nd == e == f\n```\n", [("a", "```\nb::c\n\nd == e == f\n```")]),
        ("<!--\na::b\n-->\n%% c::d %%\ne::f", [("e", "f")]),
        ("==a== and ==$b$;;hint==\n\nx == y == z, **not**", ["{{c1::a}} and {{c2::$b$::hint}}"]),
        ("==1;;a== ==b== ==c==^[h][^1]", ["{{c1::a}} {{c2::b}} {{c1::c::h}}"]),
        ("{{a}} $x^{{2}}$\n\n{{c1::b}} c", ["{{c1::a}} $x^{{2}}$", "{{c1::b}} c"]),
        ("**a** b\n<!--SR:!2030-03-05,4,270-->", ["{{c1::a}} b"]),
        ("[[Peru|It]] and [[Chile]]::`[[x]]`", [("It and Chile", "`[[x]]`")]),
    ],
)
def test_cards_are_read_as_their_own_program_reads_them(world, folder, text, wanted, end):
    report = bring(world, folder({"a.md": text.replace("\n", end)}) / "a.md")
    assert entries(world) == wanted
    assert not report.left_out


def test_colons_in_a_gap_are_no_hint(world, folder):
    bring(world, folder({"a.md": "C: Use [std::map]."}))
    assert "map" not in items(world)[0].card.question


def test_a_broken_card_is_named_with_its_line_and_the_rest_come_in(world, folder):
    report = bring(world, folder({"a.md": "Q: a\nQ: b\nA: c\nA: d\nC: [e\nQ: f"}))
    assert entries(world) == [("b", "c")]
    names = sorted(name for names in report.left_out.values() for name in names)
    assert names == ["a.md:1: a", "a.md:4: d", "a.md:5: [e", "a.md:6: f"]


def test_a_hashcards_collection_brings_its_names_pictures_and_macros(world, folder, leitlab):
    named = '---\nname = "Cells"\n---\n'
    notes = folder(
        {
            "book/1.md": named + "Q: ![](@/img/a.png)\nA: ![](a.png)",
            "book/2.md": named + r"C: [$\pair{\R}{1}$] ![x](img/a.png)",
            "img/a.png": "top",
            "book/a.png": "near",
            "macros.tex": "\\R \\mathbb{R}\n\\pair (#1, #2)\n\\C \\mathbb{C}",
            "README.md": "About std::map.",
        }
    )
    [deck] = bring(world, notes).decks
    assert deck.id == "notes/cells"
    pictures, cloze = entries(world)
    shown = [(deck.path.parent / side[4:-1]).read_text() for side in pictures]
    assert shown == ["top", "near"]
    assert r"\newcommand{\pair}[2]" in cloze
    assert r"\mathbb{C}" not in cloze
    bring(world, folder({"book/1.md": "", "book/2.md": r"C: [$\pair{\R}{1}$]"}), "Maths")
    assert leitlab("check", "maths/book/2").exit_code == 0


def test_tags_give_the_decks_and_notes_without_one_are_passed_over(world, folder):
    notes = folder(
        {
            "a.md": "#flashcards/x/y\na::1\n#flashcards/z b::2\nc::3\n\n#flashcards\nd::4",
            "b.md": "---\ntags:\n  - other\n  - flashcards/z\n---\ne:::5",
            "diary.md": "mood:: fine",
            ".trash/old.md": "#flashcards\nf::6",
        }
    )
    assert bring(world, notes).remarks == ["Passed over 1 note with no #flashcards tag."]
    decks = {item.card.question: item.deck_id for item in items(world)}
    assert decks == {"a": "x/y", "c": "x/y", "b": "z", "e": "z", "5": "z", "d": "notes/a"}


def test_a_vault_gives_its_settings_and_only_its_own_pictures(world, folder, tmp_path):
    settings = {
        "flashcardTags": ["#cards"],
        "singleLineCardSeparator": ";;",
        "multilineCardEndMarker": "+++",
        "clozePatterns": ["**[123;;]answer[;;hint]**"],
    }
    (tmp_path / "private.png").write_text("private")
    text = "#cards\n![[My map.png|200]];;![[../../private.png]]\n\n**a** b\n\nc\n?\nd\n\ne\n+++\n"
    path = ".obsidian/plugins/obsidian-spaced-repetition/data.json"
    notes = folder({path: json.dumps({"settings": settings}), "in/a.md": text, "x/My map.png": "m"})
    report = bring(world, notes / "in/a.md")
    assert entries(world)[1:] == ["{{c1::a}} b", ("c", "d\n\ne")]
    assert [path.read_text() for path in (world.home / "decks/media").iterdir()] == ["m"]
    assert len(report.not_shown) == 1


def test_schedules_come_along_and_give_way_to_answers_given_here(world, folder):
    text = (
        "a:::b\n<!--SR:!2030-03-01,30,250!2000-01-01,1,250-->\n"
        "c::d <!--SR:!fsrs,2030-04-02T00:00:00.000Z,60,8.3,1,2,1,0,0,2030-02-01T00:00:00.000Z-->\n"
    )
    notes = folder({"a.md": text})
    bring(world, notes)
    assert entries(world) == [("a", "b"), ("c", "d")]
    boxes = world.boxes()
    assert boxes["b"] == 0 < boxes["a"] <= boxes["c"]
    assert world.item("c").standing.due == date(2030, 4, 2).toordinal()
    world.study()
    before = everything(world)
    bring(world, notes)
    assert everything(world) == before


def test_importing_again_updates_in_place_under_any_name(world, folder):
    notes = folder({"a.md": "Q: one\nA: 1\n\nQ: two\nA: 2\n\nC: [three] is 3"})
    bring(world, notes / "a.md")
    world.study()
    (notes / "a.md").unlink()
    folder({"b.md": "Q: one\nA: uno\n\nQ: two\nA: 2\n\nC: [three] is 3\n\nQ: four\nA: 4"})
    [deck] = bring(world, notes).decks
    assert (deck.id, deck.added, deck.updated, deck.unchanged) == ("a", 1, 1, 2)
    assert world.boxes()["one"] > 0


def test_a_file_with_no_cards_says_how_to_write_them(world, folder):
    with pytest.raises(LeitlabError, match="no cards in Markdown"):
        bring(world, folder({"a.md": "Only prose."}))
