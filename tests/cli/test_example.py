import json
import math
import os
import subprocess
import sys

import numpy as np
import pytest

from leitlab.cli import example
from leitlab.examples.controls import View
from leitlab.scene import Axis, Chart, Scene, Series
from leitlab.subjects import example_names


def test_no_name_lists_the_examples(leitlab):
    listed = json.loads(leitlab("example", "--json").stdout)
    built_in = [entry["name"] for entry in listed if "/" not in entry["name"]]
    assert sorted(built_in) == sorted(example_names())
    assert all(entry["title"] and entry["controls"] for entry in listed)
    printed = leitlab("example").stdout
    assert all(name in printed for name in example_names())


def test_a_pipe_gets_plain_text_at_the_values_set(leitlab):
    printed = leitlab("example", "confusion-matrix", "--set", "threshold=0").stdout
    assert "TN 0" in printed
    assert "threshold=0 " in printed
    assert "\x1b" not in printed


def test_json_names_the_kind_of_each_panel_and_control(leitlab):
    shown = json.loads(
        leitlab("example", "confusion-matrix", "--json", "--set=threshold=.3").stdout
    )
    assert {"cases", "table", "steps"} <= {p["kind"] for r in shown["scene"]["rows"] for p in r}
    assert [c["value"] for c in shown["controls"] if c["kind"] == "slider"] == [0.3]


def test_json_has_null_for_what_is_not_a_number(leitlab, monkeypatch):
    unit = Axis("", 0, 1)
    chart = Chart("", unit, unit, [Series("", np.array([0, math.inf]), [math.nan, np.int64(1)])])
    monkeypatch.setattr(example, "open_example", lambda *_: View(Scene("", [[chart]], ""), []))
    series = json.loads(leitlab("example", "roc", "--json").stdout)["scene"]["rows"][0][0]["series"]
    assert (series[0]["x"], series[0]["y"]) == ([0, None], [None, 1])


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["rok"], 1, "Did you mean 'roc'?"),
        (["roc", "--set", "threshold=high"], 1, "from 0 to 1"),
        (["roc", "--set", "threshold"], 2, "KEY=VALUE"),
        (["--set", "threshold=1"], 2, "NAME"),
        (["--save", "a.png"], 2, "NAME"),
        (["roc", "--save", "a.jpg"], 1, ".png, .svg or .pdf"),
        (["roc", "--data", "a.csv", "--set", "data=b.csv"], 2, "not both"),
        (["roc", "--print", "--json"], 2, "not both"),
    ],
)
def test_a_wrong_call_says_how_to_fix_it(leitlab, arguments, code, message):
    result = leitlab("example", *arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_printing_and_listing_do_not_import_textual():
    program = """
import sys
from leitlab.cli import main
for arguments in ([], ["roc", "--print"], ["roc", "--json"]):
    main(["example", *arguments], standalone_mode=False)
assert "textual" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_save_alone_prints_nothing_and_goes_with_json(leitlab, tmp_path):
    alone = leitlab("example", "roc", "--save", tmp_path / "a.svg")
    both = leitlab("example", "roc", "--save", tmp_path / "b.svg", "--json")
    assert (alone.stdout, json.loads(both.stdout)["name"]) == ("", "roc")
    assert f"Saved {tmp_path / 'a.svg'}" in alone.stderr
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


def test_data_is_the_users_own_table(leitlab, tmp_path):
    (tmp_path / "a.csv").write_text("y,p\n1,.4\n0,.1\n1,.8\n0,.4\n")
    columns = "--set=target=y", "--set=score=p"
    assert "0.875" in leitlab("example", "roc", "--data", tmp_path / "a.csv", *columns).stdout


@pytest.mark.parametrize("form", ["--print", "--json"])
def test_a_reader_that_leaves_early_causes_no_noise(form):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "leitlab", "example", "roc", form]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_add_takes_a_formula_as_example_does(leitlab):
    settings = ["given=km=40..400 step 10; hours=2,4,5", "answer=km / hours", "km=120"]
    options = [f"--set={setting}" for setting in (*settings, "steps=Divide.\nThat is {answer}.")]
    assert "The answer is 30." in leitlab("example", "formula", *options).output
    added = leitlab("add", "speed", "-q", "Q", "-a", "A", "--example", "formula", *options)
    assert "Added 1 card" in added.output
    assert "The answer is 30." in leitlab("study", "speed", "--plain", input=":x\n").output


@pytest.mark.parametrize("given", ["{a: 1..3}", "a=1..3"])
@pytest.mark.parametrize(
    ("answer", "cause"), [("a +* 2", "not arithmetic"), ("b * 2", "'b'"), ("{a: 2}", "as keys")]
)
def test_a_faulty_formula_has_one_fault_at_its_answer(world, leitlab, given, answer, cause):
    example = f"  example:\n    name: formula\n    a: 2\n    given: {given}\n    answer: {answer}"
    deck = world.write("a", f"- question: Q\n  answer: A\n{example}\n")
    (fault,) = [
        line for line in leitlab("check", str(deck)).output.splitlines() if ".yaml:" in line
    ]
    assert ".yaml:7:" in fault
    assert cause in fault


def test_running_out_of_memory_while_drawing_is_a_message(leitlab, monkeypatch, tmp_path):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("leitlab.cli.example.save_scene", fail)
    assert (
        "not enough memory" in leitlab("example", "roc", "--save", str(tmp_path / "a.png")).output
    )


def test_a_variable_called_goal_is_never_silently_left_unset(leitlab):
    formula = ("example", "formula", "--set", "given=goal=1..9", "--set", "answer=goal*2", "--json")
    assert "as given.goal" in leitlab(*formula, "--set", "goal=3").stderr
    scene = json.loads(leitlab(*formula, "--set", "given.goal=3").stdout)["scene"]
    assert scene["values"]["answer"] == 6
