from contextlib import closing

import pytest
from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest


@pytest.fixture
def anki(tmp_path):
    with closing(Collection(str(tmp_path / "anki.anki2"))) as collection:
        yield collection


@pytest.fixture
def send(leitlab, world, anki, tmp_path):
    """Exports a deck, and imports it into Anki."""

    def run(text=None, deck="mine", options=(), to=anki):
        if text:
            world.write(deck, text)
        path = tmp_path / "out.apkg"
        result = leitlab("export", deck, path, *options)
        assert result.exit_code == 0, result.output
        wanted = ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
        to.import_anki_package(ImportAnkiPackageRequest(package_path=str(path), options=wanted))
        return result

    return run


@pytest.fixture
def blank_figures(monkeypatch):
    """Examples are still opened, but not drawn, which for the bundled decks takes many seconds."""
    monkeypatch.setattr("leitlab.render.figure.layout.picture", lambda scene, kind, dpi: b"")
