from itertools import combinations

import pytest

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library.search import Finder, search_keys

DECK = """
- {question: Straße, answer: street, tags: [German]}
- {question: ΟΔΟΣ, answer: road, tags: [greek, old greek]}
- {question: 東京, answer: "the capital\\nof Japan", details: Once Edo}
- {question: İzmir, answer: "cafe\\u0301 100%"}
"""


def questions(library, query, finder=None, **options):
    keys = (finder or Finder(library)).keys(query, **options)
    return " ".join(item.card.question for item in library.items_at(keys))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("STRASSE", "Straße"),
        ("οδος", "ΟΔΟΣ"),
        ("京", "東京"),
        ("izmir CAFÉ %", "İzmir"),
        ('"capital of" edo', "東京"),
        ('"of capital"', ""),
        ("straßestreet", ""),
        ('TAG:"Old Greek"', "ΟΔΟΣ"),
        ("tag:g", ""),
        ("-tag:german -road deck:mine box:0 is:new", "東京 İzmir"),
        ("-deck:mine", ""),
    ],
)
def test_a_query_finds_its_cards(world, query, found):
    world.write("mine", DECK)
    assert questions(world.open(), query) == found


def test_a_single_search_finds_what_the_whole_catalogue_does(world):
    plain = '- {question: Plain_1, answer: "two\\nlines", code: \'say "hi"\', tags: [Ascii]}'
    world.write("mine", f"{DECK}{plain}\n- {{question: \N{LATIN SMALL LIGATURE FI}sh, answer: x}}")
    library = world.open()
    finder = Finder(library)
    words = ["STRASSE", "fish", "PLAIN_", '"two lines"', 'y"hi', "hi", "%", "東", "tag:ASCII"]
    terms = ["", "is:new", "nowhere", *words, *(f"-{word}" for word in words)]
    for query in map(" ".join, combinations(terms, 2)):
        assert search_keys(library, query) == finder.keys(query), query


def test_every_beginning_of_a_query_is_a_query_while_typing(world):
    world.write("mine", DECK)
    library = world.open()
    finder, query = Finder(library), 'deck:mine is:new box:0 -is:suspended tag:"old greek"'
    for end in range(len(query)):
        finder.keys(query[:end], typing=True)
    assert questions(library, 'deck:mi is:n tag:"old g', typing=True) == "ΟΔΟΣ"
    with pytest.raises(LeitlabError, match="needs a value"):
        finder.keys("tag: greek")


def test_a_finder_follows_answers_changes_and_edits(world):
    world.write("mine", DECK)
    library = world.open()
    finder = Finder(library)
    library.answer(world.item("東京"), Grade.MISSED)
    library.suspend([world.item("İzmir").key])
    assert questions(library, "is:due box:1", finder) == "東京"
    assert questions(library, "is:suspended", finder) == "İzmir"
    world.write("mine", "- {question: Another, answer: thing}")
    library.refresh()
    assert questions(library, "", finder) == "Another"
    assert questions(library, "is:aside japan", finder) == "東京"


def test_an_empty_library_has_no_results(world):
    assert questions(world.open(), "word tag:a is:due -deck:b", typing=True) == ""
