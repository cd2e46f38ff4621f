import json
import re

import pytest

from tests.manual import PAGES, ROOT, decks, snippets


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\(([^)]+)\)", re.sub(r"``.+?``|`[^`\n]+`", "", prose(page)))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    assert [link for link in links(page) if "://" not in link and not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) <= {ROOT / link for link in links(readme)}


def test_every_deck_passes_check(leitlab, tmp_path):
    assert {"README.md", "write-a-deck.md", "decks.md", "problems.md"} <= {
        page.name for page, _ in decks()
    }
    for page, text in decks():
        (tmp_path / "deck.yaml").write_text(text, "utf-8")
        result = leitlab("check", tmp_path / "deck.yaml")
        assert result.exit_code == 0, f"{page.name}: {result.output}"


def test_the_guides_deck_is_taught_handed_out_and_taken_in(leitlab, tmp_path):
    *_, whole = (text for page, text in decks() if page.name == "write-a-deck.md")
    (tmp_path / "bells.yaml").write_text(whole, "utf-8")
    assert leitlab("import", tmp_path / "bells.yaml").exit_code == 0
    assert "15.9% of dives" in leitlab("example", "bells/bell").output
    assert "Most of Pip's dives" in leitlab("learn", "tails").output
    assert leitlab("export", "bells", tmp_path / "bells.zip").exit_code == 0


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from keys_in(part)


def test_the_reference_has_every_key_that_an_author_can_write(leitlab):
    keys = set(keys_in(json.loads(leitlab("schema").output)))
    pages = [ROOT / f"docs/reference/{name}.md" for name in ("decks", "problems", "own-examples")]
    code = " ".join(span for page in pages for span in re.findall(r"`([^`]+)`", prose(page)))
    assert {"cloze", "predict", "tolerance", "segments"} <= keys
    assert keys - set(re.findall(r"\w+", code)) == set()


def test_the_manual_stays_short():
    assert sum(len(page.read_text("utf-8").split()) for page in PAGES) < 17_000


def test_the_engines_snippets_run_and_print_what_the_pages_show(capsys):
    for page, text in snippets("python"):
        if page.name == "engine.md":
            exec(text, {})
    printed = capsys.readouterr().out
    [(_, tree)] = snippets("text")
    assert tree in printed
    engine = (ROOT / "docs/reference/engine.md").read_text("utf-8")
    [leaves] = re.findall(r"n_leaves\)  # (.+)", engine)
    assert leaves in printed


def test_the_screenshots_name_no_machine_path_or_outside_address():
    pictures = list(ROOT.glob("assets/screenshots/*.svg"))
    used = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert pictures
    for picture in pictures:
        assert picture.resolve() in used
        svg = picture.read_text("utf-8").replace('xmlns="http://www.w3.org/2000/svg"', "")
        assert re.findall(r"://|/(?:tmp|home|Users|var|private)/", svg) == []
