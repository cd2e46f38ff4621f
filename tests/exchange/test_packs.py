import os
import random
import stat
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest
from PIL import Image

from leitlab.errors import LeitlabError
from leitlab.exchange.file_changes import FileChanges
from tests.exchange.imported import bring, everything

COURSE = """\
# For the first term.
name: Statistics
description: |
  Means and spreads.
  Start here.
author: The maths department
license: CC BY 4.0
version: 1.9
topics:
  - id: centre
    lesson:
      - say: Look at ![the scale](img/scale.png).
  - id: spread
    needs: [centre]
  - id: exam
examples:
  heights:
    data: heights.csv
    let: {h: {column: height}}
    charts: [{draw: [{histogram: h}]}]
    say: These are heights.
cards:
  # The easy one.
  - id: mean
    question: What is the mean?
    answer: &sum The sum over the count
    topic: centre

  - question: What is the range? ![it](img/range.png)
    answer: Largest less smallest
    topic: spread
    tags: [week2]

  - question: Average?
    answer: *sum
    tags: [alias]

  # Keep this one secret.
  - id: final
    question: What is on the exam?
    answer: Histograms
    example: heights
    topic: exam
    # It is question 4.
"""


def png(width):
    Image.new("L", (width, 1)).save(file := BytesIO(), "png")
    return file.getvalue()


FILES = {"img/scale.png": png(1), "img/range.png": png(3), "heights.csv": b"height\n1\n2\n4\n"}
SMALL = "- {question: a, answer: b}\n"


@pytest.fixture
def teacher(tmp_path, monkeypatch, home, leitlab):
    """Exports from another home, and gives the pack's path."""

    def export(text=COURSE, *options, name="pack.zip", files=FILES, deck="stats"):
        decks = tmp_path / "teacher" / "decks"
        for old in decks.rglob("*.yaml"):
            old.unlink()
        for path, content in {"stats.yaml": text.encode(), "marks.csv": b"x", **files}.items():
            (decks / path).parent.mkdir(parents=True, exist_ok=True)
            (decks / path).write_bytes(content)
        with monkeypatch.context() as patch:
            patch.setenv("LEITLAB_HOME", str(decks.parent))
            result = leitlab("export", deck, str(tmp_path / name), *options)
        assert result.exit_code == 0, result.output
        return tmp_path / name

    return export


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def installed(world):
    return world.home / "decks" / "stats" / "stats.yaml"


def edit(path, *changes):
    text = path.read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


def answers(world, deck="stats"):
    return {item.card.question: item.card.answer for item in world.open().cards([deck])}


def test_a_pack_holds_the_deck_as_written_and_just_the_files_that_it_uses(teacher):
    members = unzipped(teacher())
    del members["leitlab-pack.json"]
    assert members == {"stats.yaml": COURSE.encode(), **FILES}


def test_a_pack_installs_in_its_own_folder_and_says_what_it_is(world, teacher, leitlab):
    output = leitlab("import", pack := str(teacher())).output
    assert "    Means and spreads.\n    Start here.\n" in output
    assert "by The maths department · version 1.9 · CC BY 4.0" in output
    assert installed(world).read_text("utf-8") == COURSE.replace("name:", "id: stats\nname:")
    assert leitlab("check").exit_code == 0
    before = everything(world)
    assert "4 unchanged" in leitlab("import", pack).output
    assert everything(world) == before


def test_a_later_edition_keeps_progress_and_every_edit(world, teacher, leitlab):
    bring(world, teacher())
    library = world.open()
    library.place({item.key: (3, library.today()) for item in library.cards(["stats"])})
    edit(
        installed(world),
        ("Largest less smallest", "Max - min"),
        ("  - id: mean\n", "  # Ask about this.\n  - id: mean\n"),
        ("topics:", "new_per_day: 3\ntopics:"),
        ("cards:\n", "cards:\n  - {question: Mine, answer: 'Yes'}\n"),
    )
    later = COURSE.replace("1.9", "1.10").replace("the mean?", "the arithmetic mean?")
    later = later.replace("less smallest", "minus smallest").replace("Look at", "See")
    later = later[: later.index("  # Keep this")] + "  - {question: New, answer: Card}\n"
    [deck] = bring(
        world, teacher(later, name="other.zip", files=FILES | {"img/scale.png": png(2)})
    ).decks
    assert deck.own == ["the key 'new_per_day'", "Mine"]
    assert deck.conflicts == ["What is the range? ![it](img/range.png)"]
    assert deck.dropped == ["What is on the exam?"]
    text = installed(world).read_text("utf-8")
    for kept in ("Max - min", "# Ask about this.", "# The easy one.", "new_per_day: 3", "See !["):
        assert text.count(kept) == 1
    assert (installed(world).parent / "img/scale.png").read_bytes() == png(2)
    boxes = {item.card.question[:12]: item.standing.box for item in world.open().cards(["stats"])}
    assert boxes == {"Mine": 0, "What is the ": 3, "Average?": 3, "New": 0}
    assert world.open().aside_to_mention() == 1
    assert leitlab("check").exit_code == 0


def test_an_edited_card_keeps_the_topic_example_and_data_that_its_author_dropped(
    world, teacher, leitlab
):
    bring(world, teacher())
    edit(installed(world), ("answer: Histograms", "answer: Bars"))
    later = COURSE[: COURSE.index("  - id: exam")] + COURSE[COURSE.index("cards:") :]
    [deck] = bring(world, teacher(later[: later.index("  # Keep this")])).decks
    assert deck.kept == ["What is on the exam?"]
    assert leitlab("check").exit_code == 0


def test_an_edited_card_outlasts_the_anchor_that_it_used(world, teacher):
    bring(world, teacher())
    edit(installed(world), ("[alias]", "[mine]"))
    bring(world, teacher(COURSE.replace("&sum The sum over", "Total by").replace("*sum", "Same")))
    assert answers(world)["Average?"] == "The sum over the count"
    assert answers(world)["What is the mean?"] == "Total by the count"


def test_dropped_files_and_sub_decks_go_but_not_those_that_the_learner_changed(world, teacher):
    subs = {"stats/one.yaml": SMALL.encode(), "stats/two.yaml": b"- {question: c, answer: d}"}
    bring(world, teacher(files=FILES | subs))
    folder = installed(world).parent
    edit(folder / "stats/two.yaml", ("answer: d", "answer: e"))
    (folder / "heights.csv").write_bytes(b"height\n9\n")
    later = COURSE.replace("![the scale](img/scale.png)", "it")
    [deck] = bring(world, teacher(later, files=FILES | {"heights.csv": b"height\n5\n"})).decks
    assert deck.conflicts == ["the file 'heights.csv'"]
    left = {path.name for path in folder.rglob("*") if path.is_file()}
    assert left == {"stats.yaml", "two.yaml", "heights.csv", "range.png"}


@pytest.mark.parametrize("version", ["version: 1.9\n", ""])
def test_an_older_edition_changes_nothing(world, teacher, version):
    first = COURSE.replace("version: 1.9\n", version)
    old = teacher(first, name="old.zip")
    bring(world, teacher(first.replace("1.9", "1.10").replace("Histograms", "Tails")))
    before = everything(world)
    with pytest.raises(LeitlabError, match=r"already at 1\.10|a later edition"):
        bring(world, old)
    assert everything(world) == before
    bring(world, old, "Old")
    assert answers(world, "old")["What is on the exam?"] == "Histograms"
    assert answers(world)["What is on the exam?"] == "Tails"


def test_an_unrelated_deck_of_the_same_name_and_ids_goes_beside(world, teacher, leitlab):
    bring(world, teacher())
    before = installed(world).read_bytes()
    other = "name: Statistics\ntopics: [{id: a}]\ncards: [{id: mean, question: Cruel, answer: x}]"
    sub = b"topics: [{id: b, needs: [stats/a]}]\ncards: [{question: y, answer: z}]"
    report = bring(world, teacher(other, files={"stats/more.yaml": sub}))
    assert [deck.id for deck in report.decks] == ["stats-2", "stats-2/more"]
    assert installed(world).read_bytes() == before
    assert leitlab("check").exit_code == 0


def test_an_author_who_imports_their_own_pack_loses_nothing(world, teacher, leitlab):
    pack, own = teacher(), world.write("stats", COURSE)
    assert "You already have stats" in leitlab("import", str(pack)).output
    edit(own, ("Histograms", "Tails"))
    before = everything(world)
    with pytest.raises(LeitlabError, match="your own deck"):
        bring(world, pack)
    assert everything(world) == before


def test_a_bundled_deck_is_neither_doubled_nor_hidden(home, tmp_path, leitlab):
    pack = tmp_path / "trees.zip"
    leitlab("export", "decision-trees", str(pack))
    assert "comes with leitlab" in leitlab("import", str(pack)).output
    zipped(pack, {"x.yaml": "id: decision-trees\ncards:\n" + SMALL})
    assert "decision-trees-2: 1 new" in leitlab("import", str(pack)).output


def test_a_yaml_file_brings_its_files_and_is_known_under_another_name(world, tmp_path):
    (tmp_path / "map.png").write_bytes(b"map")
    cards = "- {question: '![](map.png)', answer: Peru}\n- {question: b, answer: c}\n"
    (tmp_path / "maps.yaml").write_text(cards, "utf-16")
    bring(world, tmp_path / "maps.yaml")
    (tmp_path / "maps (1).yaml").write_text(cards.replace("Peru", "Chile") + SMALL)
    [deck] = bring(world, tmp_path / "maps (1).yaml").decks
    assert (deck.id, deck.added, deck.updated) == ("maps", 1, 1)
    assert (deck.path.parent / "map.png").read_bytes() == b"map"


def test_a_zip_made_by_hand_installs(world, tmp_path, leitlab):
    members = {f"Course\\{name.upper().replace('/', chr(92))}": it for name, it in FILES.items()}
    members |= {"Course/stats.yaml": COURSE.replace("\n", "\r\n"), "Course/run.bat": "x"}
    members |= {"__MACOSX/Course/._stats.yaml": b"\0\5", "Course/.DS_Store": "", "Course/": ""}
    report = bring(world, zipped(tmp_path / "hand.zip", members | {"Course/mkdocs.yml": "a: b"}))
    assert sorted(map(len, report.left_out.values())) == [1, 1]
    folder = installed(world).parent
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert names == {"stats.yaml", *FILES}
    assert leitlab("check").exit_code == 0


def link():
    member = zipfile.ZipInfo("map.png")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"../out.yaml": SMALL}, "leads out"),
        ({"a\\..\\..\\out.png": ""}, "leads out"),
        ({"/out.png": ""}, "leads out"),
        ({"C:out.png": ""}, "leads out"),
        ({link(): "other.png"}, "is a link"),
        ({"NUL.png": ""}, "not allowed on every system"),
        ({"a?.png": ""}, "not allowed on every system"),
        ({"a.png": "1", "A.png": "2"}, "one file on some systems"),
        ({"z.yaml": "- question: no answer"}, r"z\.yaml:1"),
        ({"big.csv": "0" * 500_000}, "times its size"),
    ],
)
def test_a_bad_pack_changes_nothing(world, tmp_path, monkeypatch, members, cause):
    monkeypatch.setattr("leitlab.exchange.packs.contents.SPARE_BYTES", 10_000)
    before = everything(world)
    with pytest.raises(LeitlabError, match=cause):
        bring(world, zipped(tmp_path / "bad.zip", {"a.yaml": SMALL} | members))
    assert everything(world) == before


def test_a_deck_takes_no_file_from_outside_and_none_of_another_kind(world, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("private.png", "in/run.desktop"):
        (tmp_path / name).write_text("x")
    deck = tmp_path / "in" / "a.yaml"
    deck.write_text(
        "- question: '![](../private.png)'\n  answer: b\n"
        "  example: {name: roc, data: run.desktop}\n"
    )
    report = bring(world, deck)
    assert len(report.not_shown) == 2
    assert [path.name for path in report.decks[0].path.parent.iterdir()] == ["a.yaml"]


def test_a_damaged_zip_is_refused_or_read_rightly(world, teacher):
    pack = teacher()
    whole, rng = pack.read_bytes(), random.Random(1)
    bring(world, pack)
    before = answers(world)
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
        pack.write_bytes(damaged)
        try:
            bring(world, pack)
        except LeitlabError as error:
            assert "could not be written" not in str(error)
        assert answers(world) == before


def test_an_update_that_fails_is_undone(world, teacher, monkeypatch):
    bring(world, teacher())
    later = teacher(COURSE.replace("Histograms", "x"), files=FILES | {"img/scale.png": png(2)})
    before = everything(world)

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(FileChanges, "copy", full)
    with pytest.raises(LeitlabError, match="No space"):
        bring(world, later)
    assert everything(world) == before


def test_parts_of_a_deck_give_nothing_else_away_and_add_up(world, teacher, leitlab):
    part = teacher(COURSE, "--tag", "week2")
    members = unzipped(part)
    assert members.keys() == {"stats.yaml", "img/scale.png", "img/range.png", "leitlab-pack.json"}
    for secret in (b"exam", b"secret", b"question 4", b"heights", b"The sum"):
        assert secret not in b"".join(members.values())
    for options, cards in [
        (("--tag", "week2"), 1),
        (("--tag", "alias"), 2),
        (("--topic", "exam"), 3),
    ]:
        bring(world, teacher(COURSE, *options))
        assert len(answers(world)) == cards
        assert leitlab("check").exit_code == 0
    [deck] = bring(world, teacher()).decks
    assert (deck.added, deck.unchanged, deck.own) == (1, 3, [])


def test_a_part_drops_no_reworded_card_of_another_week(world, teacher):
    course = """\
name: Stats
cards:
  - {question: Who counts, answer: a, tags: [one]}
  - {id: wrong, question: A wrong one, answer: b, tags: [one]}
  - {question: Next week, answer: c, tags: [two]}
"""
    bring(world, teacher(course, "--tag", "one"))
    later = course.replace("Who counts", "What is a census").replace("  - {id: wrong", "# ")
    bring(world, teacher(later, "--tag", "two"))
    assert answers(world) == {"Who counts": "a", "Next week": "c"}
    bring(world, teacher(later, "--tag", "one"))
    assert answers(world) == {"What is a census": "a", "Next week": "c"}


@pytest.mark.parametrize(
    ("keys", "is_kept"),
    [("tags: [one]", True), ("tags: [one, two]", False), ("tags: [one], id: who", False)],
)
def test_a_missing_card_is_kept_only_if_the_part_cannot_tell_it_was_dropped(
    world, teacher, keys, is_kept
):
    course = """\
name: Stats
cards:
  - {question: Stays, answer: a, tags: [one]}
  - {question: Next week, answer: c, tags: [two]}
"""
    bring(world, teacher(course + f"  - {{question: Who counts, answer: b, {keys}}}\n"))
    (deck,) = bring(world, teacher(course, "--tag", "two")).decks
    assert ("Who counts" in answers(world), deck.dropped) == (
        is_kept,
        ["Who counts"] * (not is_kept),
    )
    bring(world, teacher(course))
    assert answers(world) == {"Stays": "a", "Next week": "c"}


ANCHORED = """\
# A secret.
shared: &shared
  exam: &exam The secret answer
  week: &week Weekly
cards:
  - &final {question: A secret, answer: *exam, details: Shown, tags: [exam]}
  # - {question: Next year's secret, answer: b}
  - {question: a, answer: *week, tags: [one]}
  - {<<: *final, question: b, answer: c, tags: [one]}
"""


def test_a_part_gives_nothing_away_in_a_comment_or_an_anchor(world, teacher):
    part = teacher(ANCHORED, "--tag", "one")
    assert b"secret" not in b"".join(unzipped(part).values())
    bring(world, part)
    assert answers(world) == {"a": "Weekly", "b": "c"}
    assert [item.card.details for item in world.open().cards(["stats"])] == ["", "Shown"]


def test_an_edited_card_outlasts_the_key_that_held_its_anchor(world, teacher):
    bring(world, teacher(ANCHORED))
    edit(installed(world), ("*week, tags: [one]", "*week, tags: [mine]"))
    bring(world, teacher(ANCHORED.replace("&week Weekly", "&week Daily")))
    assert answers(world)["a"] == "Weekly"


def test_every_document_of_a_deck_keeps_its_examples(world, teacher, leitlab):
    one = "examples: {N: {charts: [{x: {from: 0, to: 1}, draw: [{curve: x}]}], say: A line.}}\n"
    one += "cards: [{question: N, answer: b, example: N}]\n"
    bring(world, teacher("---\n".join(one.replace("N", name) for name in ("up", "down"))))
    assert leitlab("check").exit_code == 0


@pytest.mark.parametrize("version", ["1.9", "2"])
def test_a_learner_who_joins_late_takes_the_parts_in_any_order(world, teacher, leitlab, version):
    first = teacher(COURSE, "--topic", "exam", name="first.zip")
    later = COURSE.replace("1.9", version).replace("less s", "minus s").replace("Look at", "See")
    stale = teacher(COURSE, "--tag", "week2", name="stale.zip")
    bring(world, teacher(later, "--tag", "week2"))
    for _ in range(2):
        bring(world, first)
    with pytest.raises(LeitlabError, match=r"already at|a later edition"):
        bring(world, stale)
    assert sorted(answers(world).values()) == ["Histograms", "Largest minus smallest"]
    assert leitlab("check").exit_code == 0
    [deck] = bring(world, teacher(later)).decks
    assert (deck.added, deck.unchanged, deck.own, deck.conflicts) == (2, 2, [], [])


def test_a_pack_whose_folder_was_moved_is_updated_there(world, teacher):
    bring(world, teacher())
    (world.home / "decks" / "uni").mkdir()
    folder = installed(world).parent.rename(world.home / "decks" / "uni" / "first year")
    [deck] = bring(world, teacher(COURSE.replace("Histograms", "Tails"))).decks
    assert (deck.path.parent, deck.updated) == (folder, 1)


def test_a_folder_of_decks_may_hold_a_syllabus(world, tmp_path):
    (folder := tmp_path / "course").mkdir()
    (folder / "a.yaml").write_text(SMALL)
    (folder / "syllabus.md").write_text("# Week 1")
    bring(world, folder)
    assert answers(world, "a") == {"a": "b"}


def test_an_edited_answer_is_not_doubled_by_a_capital_in_the_question(world, teacher):
    bring(world, teacher())
    edit(installed(world), ("Largest less smallest", "Max - min"))
    edit(installed(world), (COURSE[COURSE.index("  # Keep this") :], ""))
    [deck] = bring(world, teacher(COURSE.replace("the range?", "the Range?"))).decks
    assert (deck.added, len(deck.conflicts), deck.cards) == (0, 1, 3)


def test_an_author_may_go_back_to_an_earlier_text(world, teacher):
    for answer in ("Histograms", "Tails", "Histograms"):
        bring(world, teacher(COURSE.replace("Histograms", answer)))
        assert answers(world)["What is on the exam?"] == answer


@pytest.mark.parametrize(
    "change",
    [
        ("- question: What is the range", "- id: range\n    question: What is the range"),
        ("the range?", "the ranges?"),
    ],
)
@pytest.mark.parametrize("tag", ["week2", "mine"])
def test_a_card_that_gets_an_id_or_a_correction_is_not_doubled(world, teacher, change, tag):
    bring(world, teacher())
    edit(installed(world), ("[week2]", f"[{tag}]"))
    is_edited = tag == "mine"
    [deck] = bring(world, teacher(COURSE.replace(*change))).decks
    assert (deck.added, deck.updated, deck.dropped) == (0, not is_edited, [])
    [deck] = bring(world, teacher(COURSE.replace(*change))).decks
    assert (deck.added, deck.deleted, len(deck.conflicts)) == (0, [], is_edited)
    assert len(world.open().cards(["stats"])) == 4
    assert (change[1] in installed(world).read_text("utf-8")) != is_edited


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, file names are always Unicode")
def test_a_name_that_the_locale_cannot_write_is_named(world, tmp_path):
    pack = zipped(
        tmp_path / "a.zip", {"a.yaml": "- {question: '![](é.png)', answer: b}", "é.png": png(1)}
    )
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "leitlab", "import", pack]
    result = subprocess.run(command, env=os.environ | ascii_only, capture_output=True, check=False)
    assert b"Set LC_ALL" in result.stderr
    assert not (world.home / "decks" / "a").exists()


def test_a_tag_or_topic_narrows_any_format(teacher):
    assert teacher(COURSE, "--topic", "centre", name="a.csv").read_text("utf-8").count("\n") == 2
    assert "exam" not in teacher(COURSE, "--tag", "WEEK2", name="a.md").read_text("utf-8")


LAYOUTS = [
    lambda cards: "".join(f"- question: {q}\n  answer: {a}\n" for q, a in cards),
    lambda cards: (
        "---\ncards:\n"
        + "".join(f"    -\n      front: {q}\n      back: |\n        {a}\n\n" for q, a in cards)
        + "name: N\n...\n"
    ),
    lambda cards: (
        "{cards: [" + ", ".join(f"{{question: {q}, answer: {a}}}" for q, a in cards) + "]}"
    ),
    lambda cards: "---\n".join(f"question: {q}\nanswer: {a}\n" for q, a in cards),
]


@pytest.mark.parametrize("seed", range(12))
def test_edits_on_both_sides_merge_in_any_layout(world, tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "a.yaml"
    base = {f"q{n}": "old" for n in range(12)}

    def changed(word):
        cards = dict(base) | {f"by {word}": word}
        for question in rng.sample(sorted(base), 4):
            cards[question] = word
        del cards[rng.choice(sorted(base))]
        return cards

    ours, theirs = changed("learner"), changed("author")
    path.write_text(rng.choice(LAYOUTS)(base.items()))
    deck = bring(world, path).decks[0].path
    deck.write_text("# my note\n" + rng.choice(LAYOUTS)(ours.items()) + "\n---\nid: a\n")
    path.write_text(rng.choice(LAYOUTS)(theirs.items()))
    bring(world, path)
    wanted = {q: (theirs if ours.get(q) == base.get(q) else ours).get(q) for q in ours | theirs}
    assert answers(world, "a") == {q: a for q, a in wanted.items() if a}
    assert "# my note" in deck.read_text()


def test_a_pack_that_was_unzipped_is_the_same_pack(world, teacher, tmp_path):
    bring(world, teacher())
    with zipfile.ZipFile(teacher(COURSE, "--tag", "week2")) as archive:
        archive.extractall(tmp_path / "part")
    for source in ("part", "part/stats.yaml"):
        [deck] = bring(world, tmp_path / source).decks
        assert (deck.id, deck.unchanged, deck.dropped) == ("stats", 1, [])


def test_a_parent_that_goes_out_alone_drops_no_sub_deck(world, teacher, tmp_path):
    files = FILES | {"stats/one.yaml": SMALL.encode()}
    bring(world, teacher(files=files))
    bring(world, teacher(files=files, deck=str(tmp_path / "teacher/decks/stats.yaml")))
    assert answers(world, "stats/one") == {"a": "b"}


def test_an_authors_other_course_replaces_nothing(world, teacher):
    top = "name: Week 1\nauthor: The maths department\ncards:\n"
    bring(world, teacher(top + SMALL + "- {question: Define it, answer: d}"))
    [deck] = bring(world, teacher(top + "- {question: Define it, answer: e}")).decks
    assert deck.id == "stats-2"


def test_a_file_under_many_spellings_counts_for_each(world, tmp_path, monkeypatch):
    monkeypatch.setattr("leitlab.exchange.packs.contents.SPARE_BYTES", 100_000)
    deck = "- {question: '![](ab.png) ![](aB.png) ![](Ab.png)', answer: b}"
    with pytest.raises(LeitlabError, match="times its size"):
        bring(world, zipped(tmp_path / "a.zip", {"a.yaml": deck, "ab.png": "0" * 90_000}))


def test_a_named_column_is_left_out_of_a_table(world, tmp_path, leitlab):
    (table := tmp_path / "t.csv").write_text("question,answer,Source\na,b,c\n")
    assert "Did you mean 'Source'" in leitlab("import", str(table), "--without-field=sorce").output
    leitlab("import", str(table), "--without-field=source")
    assert [item.card.details for item in world.open().cards(["t"])] == [""]
