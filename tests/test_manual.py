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
    assert {"README.md", "decks.md", "lessons.md", "problems.md"} <= {
        page.name for page, _ in decks()
    }
    for page, text in decks():
        (tmp_path / "deck.yaml").write_text(text, "utf-8")
        result = leitlab("check", tmp_path / "deck.yaml")
        assert result.exit_code == 0, f"{page.name}: {result.output}"


def test_the_engines_snippets_run_and_print_what_the_pages_show(capsys):
    for page, text in snippets("python"):
        if page.name in ("engine.md", "trees.md"):
            exec(text, {})
    printed = capsys.readouterr().out
    [(_, tree)] = snippets("text")
    assert tree in printed
    [leaves] = re.findall(r"n_leaves\)  # (.+)", (ROOT / "docs/trees.md").read_text("utf-8"))
    assert leaves in printed


def test_the_screenshots_name_no_machine_path_or_outside_address():
    pictures = list(ROOT.glob("assets/screenshots/*.svg"))
    used = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert pictures
    for picture in pictures:
        assert picture.resolve() in used
        svg = picture.read_text("utf-8").replace('xmlns="http://www.w3.org/2000/svg"', "")
        assert re.findall(r"://|/(?:tmp|home|Users|var|private)/", svg) == []
