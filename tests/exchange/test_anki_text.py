"""Anki's text format, against Anki's own library."""

import pytest
from anki._backend import RustBackend
from anki.collection import Collection, ImportCsvRequest

from tests.exchange.imported import bring, bring_text, items


@pytest.fixture
def col(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


@pytest.mark.parametrize(
    "text",
    [
        "# Made by me, in 2024\n#separator:pipe\n#tags:a b\none|uno, 1\ntwo|dos, 2\n",
        "#separator:semicolon\n#author:me\n# a; b\n#tags column:1\nt;one;uno\n",
        "#separator:comma\n# last, a comment\none,uno\n",
        "tags:a b\none\tuno\ntwo\tdos\n",
        "tags:a b\r\n# comment\r\n#separator:colon\r\none:uno\r\n",
        "#separator:tab\n#html:false\nfront\tback\nup\tdown\n",
        '#separator:tab\n#html:false\n"# of leaves"\t8\n',
        "#separator:tab\n#columns:Back\tFront\nuno\tone\n",
        "#separator:space\none uno\n",
    ],
)
def test_a_text_file_gives_the_notes_that_anki_makes_of_it(world, col, tmp_path, text):
    bring_text(world, text, "cards.txt")
    path = str(tmp_path / "cards.txt")
    col.import_csv(ImportCsvRequest(path=path, metadata=col.get_csv_metadata(path, None)))
    notes = map(col.get_note, sorted(col.find_notes("")))
    cards = [item.card for item in items(world)]
    assert cards
    assert [(c.question, c.answer, [*c.tags]) for c in cards] == [
        (*n.fields, n.tags) for n in notes
    ]


@pytest.mark.parametrize(
    "language", ["en", "de", "es", "fr", "it", "pt-BR", "nl", "pl", "ru", "ja", "zh-CN", "hu"]
)
def test_stock_note_types_are_imported_or_named(world, tmp_path, language):
    col = Collection(str(tmp_path / "collection.anki2"), RustBackend([language]))
    for each in col.models.all():
        if each["type"] == 0:
            note = col.new_note(each)
            note.fields = [f"{side} {each['id']}" for side in "abc"][: len(note.fields)]
            col.add_note(note, 1)
    count, path = col.card_count(), tmp_path / "notes.txt"
    everything = dict.fromkeys(("html", "tags", "deck", "notetype", "guid"), True)
    options = {f"with_{name}": value for name, value in everything.items()}
    col.export_note_csv(out_path=str(path), limit=None, **options)
    col.close()
    said = " ".join(bring(world, path).remarks)
    cards = [item.card for item in items(world)]
    if language == "hu":
        assert "'Alap (mindkét irányban)' (1 note) is not known" in said
    else:
        assert (len(cards), sum(card.is_marked for card in cards)) == (count, 1)
        assert "not known" not in said


def test_maths_comes_from_an_export_without_html(world):
    bring_text(world, "#separator:tab\n#html:false\n\\(a<b\\)\t<b>\n", "notes.txt")
    assert items(world)[0].card[3:5] == ("$a<b$", "<b>")
