import gc
import random
import unicodedata

import pytest
import yaml

from leitlab.cards import limits
from leitlab.cards.reader import parse_deck, read_deck

CLEAN = """\
name: Café 中文 😀
cards:
  - question: One?
    answer: |
      first
      second
    tags: [a, b]
  - id: two  # a comment
    question: Two?
    answer: é
    reverse: yes
"""


def parse(text):
    return parse_deck(text, "deck.yaml")


def sound(text):
    deck = parse(text)
    assert deck.faults == []
    return deck.cards


def between_good_cards(card):
    """The faults of `card`, which starts on line 5, after checking that it cost no other card."""
    body = "".join(f"  {line}\n" for line in card.split("\n"))
    deck = parse(
        f"id: é😀\ncards:\n  - question: before\n    answer: a\n{body}"
        "  - question: after\n    answer: b\n"
    )
    assert [card.question for card in deck.cards] == ["before", "after"]
    assert deck.id == "é😀"
    return deck.faults


def test_a_deck_gives_its_cards_with_their_lines():
    assert parse(CLEAN).name == "Café 中文 😀"
    assert [card[:6] for card in sound(CLEAN)] == [
        ("text:One?", "", 3, "One?", "first\nsecond", ("a", "b")),
        ("id:two", "", 8, "Two?", "é", ()),
        ("id:two", "reverse", 8, "é", "Two?", ()),
    ]


@pytest.mark.parametrize(
    "typed", ["no", "1.10", "010", "1:3", "null", "~", "2024-01-05", "0x1F", "C#", "-5", "<<", "="]
)
def test_a_scalar_stays_the_text_that_was_typed(typed):
    assert sound(f"- question: q\n  answer: {typed}")[0].answer == typed


@pytest.mark.parametrize(
    "typed",
    [
        *["TP / #positives", "#1 fan", "Recall: found ones", "ends in:", "*all* of them", "*args"],
        *[
            "{{c1::x}} y",
            "{{c1::x}}",
            "[0, 1]",
            "[0, 1)",
            "{a, b}",
            "!important thing",
            "&mut self",
        ],
        *["`code` first", "@property", "% of cases", "> 5", ">5", "| x |", "- 5", "? why"],
        *['"quoted" start', "'tis so", '"never closed', "it's: odd"],
    ],
)
def test_text_that_yaml_would_change_gets_a_quoted_form_that_works(typed):
    (fault,) = between_good_cards(f"- question: q\n  answer: {typed}")
    assert fault.line == 6
    fix = fault.message.partition("single quotes: ")[2]
    assert sound(f"- question: q\n  {fix}")[0].answer == typed


@pytest.mark.parametrize("key", ["formula", "details"])
@pytest.mark.parametrize("latex", [r"\theta \times \frac{a}{b}", r"\sum x", r"a \neq b", r"\Phi"])
def test_latex_in_double_quotes_is_told_to_use_single_quotes(key, latex):
    (fault,) = between_good_cards(f'- question: q\n  answer: a\n  {key}: "{latex}"')
    assert fault.message.endswith(f"single quotes: {key}: '{latex}'")


def test_escapes_that_were_meant_are_kept():
    (card,) = sound(r'- {question: "one\ntwo", answer: "\\theta", code: "if x:\n\treturn"}')
    assert (card.question, card.answer, card.code) == ("one\ntwo", r"\theta", "if x:\n\treturn")


@pytest.mark.parametrize(
    ("card", "line", "said"),
    [
        ("- question: a\n  answer: b\n  question: c\n  answer: d", 7, "line 5 and line 7"),
        ("- qestion: a\n  answer: b", 5, "Did you mean 'question'?"),
        ("- question: a\n  a: b", 6, "Did you mean 'answer'?"),
        ("- question: a", 5, "no answer"),
        ("- question: a\n  answer:", 6, "answer is empty"),
        ("- question: a\n  answer:\n    - b", 7, "answer: |"),
        ("- question: a\n  answer:b", 6, "space after 'answer:'"),
        ("- question:a\n  answer: b", 5, "space after 'question:'"),
        ("- question: a\n\tanswer: b", 6, "tab"),
        ("- question: a\n     answer: b", 6, "out of place"),
        ("- question: a\n  problem:\n    answer: 1\n  unit: J\n    steps: s", 9, "the one above"),
        (
            "- question: a\n  problem:\n    given: {n: [3]}\n    answer: n\n"
            "    mistakes:\n    - {answer: 2 why: w}",
            10,
            "a comma",
        ),
        ("- question: a\n  answer: b\n  more words", 7, "no key"),
        ("- question: a\n  answer: 'it's'", 6, "'it''s'"),
        ("- question: a\n  answer: b\n  tags: [x", 7, "never closed"),
        ("- question: a\n  answer: b\n  reverse: maybe", 7, "true or false"),
        ("- question: a\n  answer: b\n  example: {focus: x}", 7, "no name"),
        ("- question: a {{c1::b}}", 5, "'cloze:'"),
        ("- cloze: a {{c1::b}}\n  answer: b", 6, "does not go with"),
        ("- cloze: a {{c1::b", 5, "never closes"),
        ("- {question: a, answer: 1,000}", 5, "comma"),
        ("- just words", 5, "not a card"),
        (" - question: a\n   answer: b", 5, "by 2 spaces"),
        ("    - question: a\n      answer: b", 5, "by 2 spaces"),
        pytest.param("- question: a\n  answer: " + "[" * 100_000, 6, "limit of 20", id="deep"),
        pytest.param("- question: a\n  answer: " + "b" * 100_001, 6, "100,000", id="long"),
    ],
)
def test_a_bad_card_is_explained_and_costs_no_other(card, line, said):
    (fault,) = between_good_cards(card)
    assert fault.line == line
    assert said in fault.message


def test_all_faults_are_reported_at_once():
    faults = between_good_cards("- question: a: b\n  answer: *c* d\n  tgas: e\n- cloze: none")
    assert [fault.line for fault in faults] == [5, 6, 7, 8]


def test_a_quote_that_a_later_card_closes_swallows_no_card():
    deck = parse("- question: a\n  answer: 'tis\n- question: b\n  answer: the dogs'\n")
    assert [card.answer for card in deck.cards] == ["the dogs'"]
    assert [fault.line for fault in deck.faults] == [2]


@pytest.mark.parametrize("stray", ["Note: see below", "- question: x\n  answer: y"])
def test_an_unindented_line_among_the_cards_costs_none(stray):
    card = "  - question: {}\n    answer: a\n".format
    deck = parse(f"cards:\n{card(1)}{stray}\n{card(2)}")
    assert [card.question for card in deck.cards] == ["1", "2"]
    assert [fault.line for fault in deck.faults] == [4]


def test_a_broken_name_costs_no_card():
    deck = parse(CLEAN.replace("Café", "Part 1: Café"))
    assert deck.cards == sound(CLEAN)
    assert "name: 'Part 1: Café" in deck.faults[0].message


def test_a_pasted_markdown_fence_is_named_and_costs_no_card():
    deck = parse(f"```yaml\n{CLEAN}```\n")
    assert len(deck.cards) == 3
    assert ["```" in fault.message for fault in deck.faults] == [True, True]


def test_a_forgotten_cards_line_is_named():
    assert "'cards:'" in parse("name: x\n- question: a\n  answer: b").faults[0].message


@pytest.mark.parametrize(
    ("typed", "is_split"), [("[1,000, 2,000]", True), ("[0,5, 1]", True), ("[1,2,3]", False)]
)
def test_a_list_that_splits_a_number_is_told_to_quote(typed, is_split):
    faults = parse(f"- question: q\n  answer: a\n  choices: {typed}").faults
    assert any("inside a number" in fault.message for fault in faults) == is_split


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(": ", ":\xa0").encode(),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("question", "Question").replace("cards", "CARDS").encode(),
        f"\n\n---\n{CLEAN}\n\n---\n".encode(),
        CLEAN.replace("  - id", "---\n  - id").encode(),
        CLEAN.replace("name: Café 中文 😀\ncards:\n", "").encode(),
        ("shared: &t {tags: [a, b]}\n" + CLEAN.replace("tags: [a, b]", "<<: *t")).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_cards(tmp_path, saved):
    (tmp_path / "d.yaml").write_bytes(saved)
    deck = read_deck(tmp_path / "d.yaml")
    assert deck.faults == []
    assert [c._replace(line=0) for c in deck.cards] == [c._replace(line=0) for c in sound(CLEAN)]


def test_an_alias_repeats_text():
    cards = sound("- question: a\n  answer: &same b\n- question: c\n  answer: *same")
    assert [card.answer for card in cards] == ["b", "b"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_other_encodings_are_not_guessed(tmp_path, encoding):
    (tmp_path / "d.yaml").write_bytes("- question: q\n  answer: café".encode(encoding))
    (fault,) = read_deck(tmp_path / "d.yaml").faults
    assert "Save it as UTF-8" in fault.message


def test_a_file_that_cannot_be_read_is_a_fault(tmp_path, monkeypatch):
    assert "cannot be read" in read_deck(tmp_path / "gone.yaml").faults[0].message
    assert "not a file" in read_deck(tmp_path).faults[0].message
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "d.yaml").write_text(CLEAN, encoding="utf-8")
    assert "limit" in read_deck(tmp_path / "d.yaml").faults[0].message


def test_a_raw_escape_character_is_made_visible():
    assert sound("- question: q\n  answer: a\x1b[31m")[0].answer == "a\ufffd[31m"


@pytest.mark.parametrize(
    "typed", ["[a, b]", "a, b", "a b", "a; b", "#a #b", "a b # why", "\n  - a\n  - b"]
)
def test_tags_can_be_typed_as_people_do(typed):
    assert sound(f"- question: q\n  answer: a\n  tags: {typed}")[0].tags == ("a", "b")


def test_an_example_is_a_name_or_a_mapping():
    card = "- question: q\n  answer: a\n  example: "
    assert sound(card + "roc")[0].example == {"name": "roc"}
    assert sound(card + "{name: roc, cut: 0.50}")[0].example == {"name": "roc", "cut": "0.50"}


def test_an_entry_is_the_same_however_it_was_wrapped_or_composed():
    decomposed = unicodedata.normalize("NFD", "- question: |\n    café \n    au  lait\n  answer: a")
    assert sound(decomposed)[0].entry == "text:café au lait"


def test_entries_that_ask_the_same_are_told_apart_by_their_answers():
    cards = sound(
        "- {question: q, answer: a, reverse: true}\n- {question: q, answer: b}\n"
        "- cloze: x {{c1::y}} z\n- cloze: x y {{c1::z}}"
    )
    entries = ["text:q\na", "text:q\na", "text:q\nb", "text:x y z\ny", "text:x y z\nz"]
    assert [card.entry for card in cards] == entries


@pytest.mark.parametrize("first", ["question: q, answer: a", "id: x, question: p, answer: b"])
def test_a_repeated_card_or_id_names_both_lines(first):
    card_id = "id: x, " if "id" in first else ""
    deck = parse(f"- {{{first}}}\n- {{{card_id}question: q, answer: a}}")
    assert [card.line for card in deck.cards] == [1]
    assert "line 1 and line 2" in deck.faults[0].message


def test_aliases_that_expand_without_bound_are_refused():
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(30)]
    (fault,) = parse("\n".join(["a0: &a0 [x]", *levels])).faults
    assert "Aliases expand" in fault.message


def test_what_pyyaml_writes_is_read_back():
    rng = random.Random(1)
    pieces = [*"ab :#'\"-[]{}*&!|>%é中\n", "no", "\\frac", "    "]
    texts = [
        ("".join(rng.choices(pieces, k=rng.randint(0, 60))) + "x").lstrip() for _ in range(300)
    ]
    entries = [{"question": str(n), "answer": text} for n, text in enumerate(texts)]
    assert [card.answer for card in sound(yaml.safe_dump(entries))] == texts


def test_no_damage_to_one_card_raises_or_costs_another():
    rng = random.Random(2)
    for _ in range(1500):
        card = list("question: what is it\n    answer: a {{c1::b}}\n    tags: [x, y]")
        for _ in range(rng.randint(1, 4)):
            card[rng.randrange(len(card))] = rng.choice([*":#'\"-[]{}*&!|>?%\t\\, ", ": ", "\n "])
        first, last = "{question: a, answer: b}", "cloze: z {{c1::z}}"
        text = f"cards:\n  - {first}\n  - {''.join(card)}\n  - {last}"
        questions = [card.question for card in parse(text).cards]
        assert (questions[0], questions[-1]) == ("a", "z [...]"), text
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("card", "line", "words"),
    [
        ("- question: q\n  answer: !%ed%a0%80 x", 6, "answer: '!%ed%a0%80 x'"),
        ("- question: q\n  answer\uff1a水", 6, "full-width"),
        ("- question\uff1aq\n  answer\uff1a水", 5, "full-width"),
        ("- question: q\n  réponse: a", 6, "Did you mean 'answer'"),
        ("- question: q\n  answer: a\n  image: a.png", 7, "![a map](peru.png)"),
        ("- question: q\n  answer: 氢\n  choices: [氢\uff0c氧]", 7, "plain ','"),
        ("- question: q\n  problem: {given: {m: 1 to 9}, answer: m}", 6, "m: {from: 40"),
        ("- question: q\n  problem: {given: {m: {from: 0,5, to: 9}}, answer: m}", 6, "0.5 for"),
        ("- question: q\n  problem: {given: {m: 1}, answer: n = m}", 6, "Remove 'n ='"),
    ],
)
def test_a_newcomers_slip_is_named_on_its_line(card, line, words):
    [fault] = between_good_cards(card)
    assert fault.line == line and words in fault.message


def test_a_word_processors_dash_is_named():
    [fault] = parse("- question: a\n  answer: b\n\u2013 question: c\n  answer: d").faults
    assert fault.line == 3 and "long dash" in fault.message


@pytest.mark.parametrize("text", ["!%ed%a0%80 a", "%TAG ! %ed%a0%80\n---\na", "- [!%ed%a0%80 a]"])
def test_a_tag_that_is_not_unicode_is_a_fault(text):
    assert parse(text).faults


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ("question: q, answer: a, reverse: true", ["PLAIN", "PLAIN"]),
        ("cloze: '{{c1::a}} b'", ["CLOZE"]),
        ("cloze: '{{c1::a}} b', accept: []", ["TYPED_CLOZE"]),
        ("question: q, answer: a, accept: []", ["TYPED"]),
        ("question: q, answer: a, choices: [a, b]", ["CHOICES"]),
        ("question: q, problem: recall", ["BUILT_IN_PROBLEM"]),
        ("question: q, problem: {given: {n: [1, 2]}, answer: 2 * n}", ["OWN_PROBLEM"]),
    ],
)
def test_an_entrys_keys_decide_its_cards_kind(keys, kinds):
    cards = parse_deck(f"- {{{keys}}}", "deck.yaml").cards
    assert [card.kind.name for card in cards] == kinds
