"""An import that is killed at any of its writes is finished by the next one."""

import pytest

from tests.exchange.imported import items
from tests.library.processes import start

# Every file is put in place by renaming it.
KILL_AFTER = """
import itertools, os
replace, count = os.replace, itertools.count(1)
def replace_and_die(*paths):
    replace(*paths)
    if "decks" in str(paths[1]) and next(count) == {}:
        os._exit(9)  # with no cleaning up, as if killed
os.replace = replace_and_die
"""


@pytest.mark.parametrize("writes", [1, 2, 3])
def test_a_second_import_doubles_and_loses_nothing(world, leitlab, tmp_path, writes):
    table = tmp_path / "words.csv"
    for rows in ("a,1,One\nb,2,Two\n", "a,3,One\nb,4,Two\nc,5,Two\n"):
        table.write_text(f"question,answer,deck\n{rows}")
        with start("import", table, setup=KILL_AFTER.format(writes)) as process:
            process.communicate()
        assert process.returncode == 9
        assert leitlab("import", table).exit_code == 0
        found = [f"{i.card.question},{i.card.answer},{i.deck_name}" for i in items(world)]
        assert found == rows.split()
