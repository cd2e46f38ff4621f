import pytest

from tests.library.machines import Machine


@pytest.fixture
def machine(world, tmp_path):
    made = []

    def make(name, folder="shared"):
        made.append(one := Machine(tmp_path / name))
        one.folder = tmp_path / folder
        one.folder.mkdir(exist_ok=True)
        (one.home / "decks").mkdir(parents=True, exist_ok=True)
        return one

    yield make
    for one in made:
        one.close()
