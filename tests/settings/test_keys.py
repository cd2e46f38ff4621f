import re
from pathlib import Path

import pytest

import leitlab.tui
from leitlab.errors import FaultyFile
from leitlab.settings import load_settings
from leitlab.settings.bindings import BINDINGS, EVERYWHERE, SCREENS


def keymap(home, *lines, encoding="utf-8"):
    (home / "config.yaml").write_text("keys:\n" + "".join(f"  {x}\n" for x in lines), encoding)
    return load_settings().keys


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("Ctrl+E", "ctrl+e"),
        ("control - e", "ctrl+e"),
        ("^E  # as the bar shows it", "ctrl+e"),
        ("Shift+y", "Y"),
        ("SPACE", "space"),
        ("Page Down", "pagedown"),
        ("*", "*"),
        ("-", "-"),
        ("+", "+"),
        ("[", "["),
        (",", "comma"),
        ("'#'", "#"),
        ("é", "é"),
        ("[!, F5]", "! f5"),
        ("z, Shift+←", "z shift+left"),
        ("\n    - *\n    - F5", "* f5"),
    ],
)
def test_keys_are_read_as_people_write_them(home, written, keys):
    assert keymap(home, f"confirm.yes: {written}") == {"confirm.yes": tuple(keys.split())}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bare_question_mark_is_a_key(home, encoding):
    assert keymap(home, "page.help: ?\r", encoding=encoding) == {"page.help": ("?",)}


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("study.udno: z", "Did you mean 'study.undo'?"),
        ("study.undo: spcae", "Did you mean 'Space'?"),
        ("study.undo: Crtl+E", "Did you mean 'Ctrl'?"),
        ("study.undo: Ctrl+M", "as Enter"),
        ("home.stats: n", "'home.add'"),
        ("study.undo: Esc", "'page.back'"),
        ("example.save: b", "a button"),
        ("add.save: s", "needed while typing"),
        ("study.undo:", "needs a key"),
        ("study: {undo: z}", "not the id"),
        ("home.add: n", "line 2"),
    ],
)
def test_a_fault_has_its_line_and_a_fix(home, leitlab, line, wanted):
    with pytest.raises(FaultyFile) as raised:
        keymap(home, "home.add: n", line)
    (fault,) = raised.value.faults
    assert fault.line == 3
    assert wanted in fault.message
    assert str(fault) in leitlab("check").stdout


def test_two_keys_can_be_swapped(home):
    assert len(keymap(home, "study.missed: 4", "study.easy: 1")) == 2


def test_a_key_that_the_user_takes_is_lost_to_its_usual_owner_on_that_screen_only(home, leitlab):
    assert keymap(home, "example.save: [o, l]") == {
        "example.save": ("o", "l"),
        "example.open": (),
        "example.more": ("right",),
    }
    assert re.search(r"example\.open +none", leitlab("keys").stdout)


def test_the_listing_can_be_pasted_back(home, leitlab):
    rows = [re.split("  +", line) for line in leitlab("keys").stdout.splitlines() if line]
    pasted = keymap(home, *(f"{id}: {keys}" for id, keys, _ in rows))
    assert pasted == {id: tuple(usual.keys.split()) for id, usual in BINDINGS.items()}


def test_every_binding_is_in_the_table_and_on_a_screen():
    source = "".join(f.read_text("utf-8") for f in Path(leitlab.tui.__file__).parent.rglob("*.py"))
    assert not re.findall(r'\bid="\w+\.[\w-]+"', source)
    assert set(re.findall(r'(?:bind|key_for|pair_for)\("([\w.-]+)"', source)) <= set(BINDINGS)
    assert all(id.startswith(sum(SCREENS, EVERYWHERE)) for id in BINDINGS)
