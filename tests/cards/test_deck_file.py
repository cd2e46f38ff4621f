import codecs
from random import Random

import pytest

from leitlab.cards.deck_file import DeckFile
from leitlab.cards.reader import read_deck
from leitlab.errors import LeitlabError
from tests.cards.test_writer import any_text

CARD = "- question: Q\n  answer: A\n"
NEW = {"question": "New: one", "answer": "two\n\n lines", "tags": ["t"]}
LAYOUTS = [
    *["", "# only a comment", "---\n", "# a comment\n---\n...\n", "name: N", "name: N\n...\n"],
    *["cards:", "cards:  # soon\nname: N\n", "cards: []", "cards: []  # soon\nname: N\n", "[]\n"],
    *["cards:\n  []\n", "cards: [\n  # soon\n]\n", "--- []\n", "cards: ''\n", "{name: N}\n"],
    *[CARD, CARD.rstrip(), CARD + "# the end", CARD + "-\n", CARD + "...\n", CARD + "---\n"],
    *[f"cards:\n{CARD}name: N\n", f"Cards: &all\n{CARD}\n# about the name\nname: N"],
    *[f"name: N\n---\n{CARD}", f"{CARD}---\nname: N\n", f"%YAML 1.1\n---\n{CARD}... # end\n"],
    "cards:\n      -   question: Q\n          answer: A\n",
    "  name: N\n  cards:\n  - question: Q\n    answer: A\n",
    "-\n  question: Q\n  answer: A\n  tags:",
    "cards:\n  - question: Q\n    answer: |\n      A\n      # text\n\n# about the id\nid: d\n",
    "- question: Q\n  answer: |\n    A",
    "- question: Q\n  answer: |\n    A\n    ",
    "- question: Q\n  answer: |+\n    A\n\n\n",
    "- question: Q\n  answer: A\n    goes on\n  tags:\n  - a\n",
    "cards:\n  - {question: Q, answer: A}  # short\nname: N\n",
    "cards: [{question: Q, answer: 'é 🙂'}]\nname: N\n",
    "cards: [\n  {question: Q, answer: A},  # one\n]\n",
    '{"name": "N", "cards": [{"question": "Q", "answer": "A"}]}',
    '{"cards": []}',
    "question: Q\nanswer: A\n",
    "base: &b\n  tags: [t]\ncards:\n  - question: Q\n    answer: A\n    <<: *b\nname: N\n",
    "- question: Q\x0c\u2028\n  answer:\xa0A\n",
    "- qestion: faulty\n  answer: A\n" + CARD,
]
SAVINGS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16 le": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16 be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "deck.yaml"


def append(path, *entries):
    file = DeckFile(path)
    file.append(entries)
    file.save()


def sides(path):
    return [(card.question, card.answer) for card in read_deck(path).cards]


@pytest.mark.parametrize("text", LAYOUTS)
def test_appending_works_on_every_layout_and_removes_nothing(path, text):
    path.write_bytes(text.encode())
    before, deck = sides(path), read_deck(path)
    append(path, NEW, {"question": "B", "answer": "no"})
    append(path, {"question": "C", "answer": "c"})
    assert sides(path) == [*before, ("New: one", "two\n\n lines"), ("B", "no"), ("C", "c")]
    assert read_deck(path)._replace(cards=[]) == deck._replace(cards=[])
    after = iter(path.read_bytes().decode())
    assert all(character in after for character in text.replace("[]", "").replace(" ", ""))


@pytest.mark.parametrize("saving", SAVINGS)
def test_line_ends_and_encoding_are_kept(path, saving):
    for text in (text for text in LAYOUTS if "\n" in text):
        path.write_bytes(text.encode())
        append(path, NEW)
        expected = SAVINGS[saving](path.read_bytes().decode())
        path.write_bytes(SAVINGS[saving](text))
        append(path, NEW)
        assert path.read_bytes() == expected


def test_a_new_card_goes_above_the_comment_of_a_later_key(path):
    path.write_text(f"cards:\n{CARD}\n# the name\nname: N\n")
    append(path, {"cloze": "a {{c1::b}}"})
    assert path.read_text() == f"cards:\n{CARD}\n- cloze: a {{{{c1::b}}}}\n\n# the name\nname: N\n"


def test_any_text_can_be_appended_and_put_in_place_of_a_card(path):
    random = Random(6)
    for text in LAYOUTS * 3:
        path.write_bytes(text.encode())
        file = DeckFile(path)
        expected = [(f"{n}{any_text(random)}", any_text(random)) for n in range(2)]
        first, second = ({"question": q, "answer": a} for q, a in expected)
        file.append([second])
        for card in file.deck.cards:
            file.replace(card.line, first)
        expected = expected[not file.deck.cards :]
        file.save()
        assert sides(path) == expected


def test_replacing_changes_only_the_keys_that_differ(path):
    path.write_text(
        "# top\n- Question:   'Q'  # why\n  # about the answer\n  answer: 'A'  # old\n"
        "  details: |\n    D\n    # text\n  code: |\n    c\n\n# next\n- {question: R, answer: B}\n"
    )
    file = DeckFile(path)
    file.replace(2, {"question": "Q", "answer": "new", "code": "c", "tags": ["t"]})
    file.save()
    assert path.read_text() == (
        "# top\n- Question:   'Q'  # why\n  # about the answer\n  answer: new\n  # old\n"
        "  code: |\n    c\n  tags: [t]\n\n# next\n- {question: R, answer: B}\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "- {question: Q, # one\n   answer: '# text', tags: [a] # two\n  }\n",
        "- question: Q\n  answer: '# text'\n  tags:  # one\n    - a  # two\n",
    ],
)
def test_comments_inside_a_replaced_value_stay(path, text):
    path.write_text(text)
    file = DeckFile(path)
    file.replace(1, NEW)
    file.save()
    assert [line[-5:] for line in path.read_text().splitlines() if "#" in line] == [
        "# one",
        "# two",
    ]


def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(path, symlink):
    path.write_text(CARD)
    path.chmod(0o600)
    link, mode = path.with_name("link.yaml"), path.stat().st_mode
    symlink(link, path)
    append(link, NEW)
    assert (link.is_symlink(), path.stat().st_mode, len(sides(path))) == (True, mode, 2)


def test_a_change_made_meanwhile_is_never_overwritten(path):
    path.write_text(CARD)
    file = DeckFile(path)
    file.append([NEW])
    path.write_text(CARD.replace("A", "B"))
    with pytest.raises(LeitlabError, match="changed it meanwhile"):
        file.save()
    assert sides(path) == [("Q", "B")]
    assert list(path.parent.glob(".*")) == []


@pytest.mark.parametrize(
    ("content", "entry", "message"),
    [
        (b"- question: a: b\n  answer: c\n", NEW, r"broken.*\n.*deck.yaml:1: "),
        (b"- " + b"[" * 5000 + b"]" * 5000, NEW, "nested past the limit"),
        (b"- question: caf\xe9\n", NEW, "Save it as UTF-8"),
        (CARD.encode("utf-16-le"), NEW, "Save it as UTF-8"),
        (CARD.encode(), {"question": "Q"}, "has no answer"),
        (CARD.encode(), {"question": "Q", "answer": "A"}, "The same card"),
    ],
    ids=range(6),
)
def test_what_cannot_be_appended_leaves_the_file_alone(path, content, entry, message):
    path.write_bytes(content)
    with pytest.raises(LeitlabError, match=message):
        append(path, entry)
    assert path.read_bytes() == content


@pytest.mark.parametrize(("line", "message"), [(3, "not read back"), (4, "not start just one")])
def test_a_replacement_that_would_change_another_card_is_refused(path, line, message):
    text = "first: &t [a]\ncards:\n" + CARD + "  tags: &t [b]\n- {question: R, answer: B, tags: *t}"
    path.write_text(text)
    file = DeckFile(path)
    file.replace(line, {"question": "Q", "answer": "A", "tags": ["c"]})
    with pytest.raises(LeitlabError, match=message):
        file.save()
    assert path.read_text() == text
