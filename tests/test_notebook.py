"""The notebook: as a file, in the gradebook, and in a real kernel that lacks the product."""

import json
import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from folders import PATH, answer, append, fill_notebook, gradebook, named, solved_folder, unsolved

from perceptron_kata.practice.course import BLANK, chosen

ALL = len(chosen(kata_names=["all"]))


def cells_of(path):
    return json.loads(Path(path).read_text("utf-8"))["cells"]


def executed(path, allow_errors=False):
    """The output of each code cell, from a kernel that cannot import the product by itself."""
    if not os.environ.get("KERNEL_PYTHON"):
        pytest.skip("set KERNEL_PYTHON to a Python with ipykernel and pytest, and not the product")
    import nbclient
    import nbformat

    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    spec = Path("kernels", "bare")
    spec.mkdir(parents=True, exist_ok=True)
    command = [os.environ["KERNEL_PYTHON"], "-I", "-m", "ipykernel", "-f", "{connection_file}"]
    (spec / "kernel.json").write_text(json.dumps({"argv": command, "display_name": "bare"}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", os.getcwd())
        nbclient.execute(notebook, kernel_name="bare", timeout=120, allow_errors=allow_errors)
    return [
        "".join(out.get("text", "") + "".join(out.get("data", {})) for out in cell.outputs)
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def test_it_is_one_small_file_with_the_blanks_of_a_folder_and_replaces_none(cli):
    cli("start all.ipynb --kata all")
    cli("start p --kata all")
    folder = "".join(path.read_text("utf-8") for path in Path("p").glob("*.py"))
    code = ["".join(c["source"]) for c in cells_of("all.ipynb") if c["cell_type"] == "code"]
    made = [text for text in code if BLANK in text]
    assert len(made) == ALL
    assert all(text in folder and text.startswith(("def ", "class ")) for text in made)
    before = Path("all.ipynb").read_bytes()
    assert (
        len(before) < 400_000 and cells_of("all.ipynb")[1]["metadata"]["jupyter"]["source_hidden"]
    )
    assert "exists already" in cli("start all.ipynb").err
    assert Path("all.ipynb").read_bytes() == before


HELPER = """
from math import floor, sqrt
HALVES = []
HALVES.append(2)
root = lambda v: sqrt(v) * HALVES[0] / 2
"""


def test_it_gets_the_marks_of_the_same_code_in_a_folder(cli):
    cli("start k.ipynb")
    own = {
        "dot": "def dot(a, b):\n    return 0",
        "add": "def add(a, b):\n    while True: pass",
        "most_updates": "def most_updates(gain, growth):\n    return floor(growth / gain**2)",
        "norm": "%time 1\ndef norm(a):\n    return root(dot(a, a))",
    }
    fill_notebook(
        "k.ipynb",
        own,
        after=[
            HELPER,
            "while True: pass",
            "1 / 0",
            "not ( python",
            "!pip list",
            "kata.test('new')",
        ],
    )
    answer(solved_folder("p", assigned=PATH), "dot", "return 0")
    answer("p", "add", "while True: pass")
    rows = gradebook(cli("mark k.ipynb p"))
    assert unsolved(rows["k.ipynb"]) == unsolved(rows["p"]) == ["dot", "add"]
    assert rows["p"]["note"] == "does not end: add"
    assert rows["k.ipynb"]["note"] == "does not end: add; not known to this release: new"


@pytest.mark.parametrize(("first", "more"), [(">>> ", "... "), ("In [7]: ", "   ...: ")])
def test_prompts_that_were_pasted_in_count_as_they_do_in_a_kernel(cli, first, more):
    cli("start k.ipynb --through add")
    fill_notebook("k.ipynb", {"add": first + named("add").reference.replace("\n", f"\n{more}")})
    assert unsolved(gradebook(cli("mark k.ipynb --through add"))["k.ipynb"]) == []
    assert "add is solved." in "".join(executed("k.ipynb"))


def test_the_note_explains_a_0_that_a_student_may_question(cli):
    cli("start k.ipynb --through scale")
    fill_notebook("k.ipynb", {"add": "def add(a, b): return a", "scale": "def scale(c, a) pass"})
    notebook = json.loads(Path("k.ipynb").read_text("utf-8"))
    saved = {"output_type": "stream", "name": "stdout", "text": "dot is solved.\nadd is solved.\n"}
    notebook["cells"][-1]["outputs"] = [saved]
    Path("k.ipynb").write_text(json.dumps(notebook), "utf-8")
    row = gradebook(cli("mark k.ipynb --through scale"))["k.ipynb"]
    assert (row["solved"], row["note"].split("; ")) == (
        "1",
        ["syntax error: scale", "solved in the saved output, but not when run from the top: add"],
    )


def test_an_exercise_that_is_a_default_argument_is_the_references_too(cli):
    cli("start k.ipynb --kata estimator")
    fill_notebook("k.ipynb", {"weinberger": named("weinberger").blank})
    assert unsolved(gradebook(cli("mark k.ipynb --kata estimator"))["k.ipynb"]) == ["weinberger"]


def test_a_stored_notebook_of_format_1_opens_whole(cli):
    shutil.copy(Path(__file__).with_name("notebook-format-1.json"), "k.ipynb")
    assert unsolved(gradebook(cli("mark k.ipynb --through norm"))["k.ipynb"]) == ["scale", "norm"]
    text = Path("k.ipynb").read_text("utf-8")
    Path("k.ipynb").write_text(text.replace('"format": 1', '"format": 2'), "utf-8")
    assert "newer release" in gradebook(cli("mark k.ipynb"))["k.ipynb"]["note"]


def test_a_stored_notebook_keeps_the_names_that_it_was_given(cli):
    shutil.copy(Path(__file__).with_name("notebook-format-1.json"), "k.ipynb")
    fill_notebook("k.ipynb", {"dot": f"{DOT}sum(map(mul, a, b), 0)"})
    assert unsolved(gradebook(cli("mark k.ipynb --through dot"))["k.ipynb"]) == []


def test_run_all_on_the_blank_notebook_reaches_the_end(cli):
    cli("start k.ipynb --kata all")
    outputs = executed("k.ipynb")
    assert (
        f"0 of {ALL} solved" in outputs[-3]
        and "text/html" in outputs[-2]
        and "text/html" in outputs[-1]
    )


def test_the_solved_notebook_draws_its_milestones(cli):
    cli("start k.ipynb --kata all")
    fill_notebook("k.ipynb", after=["print(train(and_(), weinberger), experiment(10, 20)[0] > 0)"])
    outputs = executed("k.ipynb")
    assert f"{ALL} of {ALL} solved" in outputs[-4] and "".join(outputs).count("image/svg+xml") == 4
    assert "".join(outputs).count("text/markdown") == 2
    assert "18 updates, 0 errors, w = (3, 2, -4)> True" in outputs[-1]


STATE = """
import random, sys
def state():
    ours = sys.gettrace(), sys.stdout, sys.path[:], random.getstate(), dot, add
    return *ours, "datasets" in sys.modules
"""
DOT = "def dot(a, b):\n    if len(a) != len(b):\n        raise ValueError('length')\n    return "


def test_accidents_do_no_harm(cli):
    cli("start k.ipynb --through add")
    carrier = "".join(cells_of("k.ipynb")[1]["source"])
    steps = {
        "def dot(a, b):\n    while True:\n        try: a[9]\n        except: pass": "",
        f"{STATE}\nbefore = state()\nkata.test('dot')": "a loop here does not end",
        "print(state() == before, before[-1])": "True False",
        "dot = 3\nkata.test('dot')": "The name dot holds a number now",
        "from perceptron_kata import dot\nkata.test(dot)": "Write your own",
        "def products(a, b):\n    return [p * q for p, q in zip(a, b, strict=True)]": "",
        DOT + "-sum(products(a, b))": "",
        "kata.test('dot')": "changed to `return sum(products(a, b))`",
        DOT + "sum(products(a, b))": "",
        carrier: "Ready",
        "kata.test('dot'); print(dot.__module__)": "dot is solved. __main__",
        "kata.hint('add', more=True); kata.solution('add'); kata.hint('ad')": "strict=True",
    }
    fill_notebook("k.ipynb", after=steps)
    outputs = executed("k.ipynb", allow_errors=True)[-len(steps) :]
    for words, output in zip(steps.values(), outputs, strict=True):
        assert words in " ".join(output.split())


def test_after_a_restart_it_says_that_the_cells_must_be_run_again(cli):
    cli("start k.ipynb")
    notebook = json.loads(Path("k.ipynb").read_text("utf-8"))
    steps = [
        "kata.progress()",
        "kata.test('add')",
        "dot((1,), (2,))",
        "def norm(a):\n    return root(a)\nkata.test('norm')",
        f"{named('xor').reference}\nkata.test('xor')",
    ]
    del notebook["cells"][2:-1]
    notebook["cells"][-1]["source"] = ""
    Path("k.ipynb").write_text(json.dumps(notebook), "utf-8")
    fill_notebook("k.ipynb", after=steps)
    first, _, *outputs = (" ".join(text.split()) for text in executed("k.ipynb", allow_errors=True))
    assert all("earlier cells must be run again" in text for text in (first, *outputs))
    assert "0 of" not in outputs[0] and "this cell needs weinberger" in outputs[-1]


HARMLESS = [
    "import no_such_package",
    "import json, no_such_package",
    "name = input()",
    "print(open('mine.csv').read())",
    "total = 0\nfor i in range(10**6):\n    total += i",
    "print(train(and_()) if False else 1 / 0)",
]
ONLY_IN_CELLS = [
    "zip??",
    "here = !echo x",
    "def broken(:",
    "%time n = 1",
    "%%bash\necho 1",
    "pwd -P",
]
AT_THE_END = ["errors = 3", "sum = 0", "def predict(x):\n    return 1", "def add(a, b):\n    pass"]
HELPED = """from dataclasses import dataclass
@dataclass
class Square:
    of: float
    def root(self):
        return self.of**0.5
def norm(a):
    return Square(dot(a, a)).root()"""


def cluttered(seed):
    """The texts of the first 14 answers, a few of them wrong, and what is left around them."""
    random, names = Random(seed), [exercise.name for exercise in PATH[:14]]
    texts = {name: named(name).reference for name in names} | {"norm": HELPED}
    wrong = sorted(random.sample(names, 3), key=names.index)
    texts |= {name: named(name).blank.replace(BLANK, "return 0") for name in wrong[:2]}
    texts[wrong[2]] = named(wrong[2]).blank
    return random, texts, wrong


@pytest.mark.parametrize("seed", range(3))
def test_the_teacher_gets_the_marks_that_the_notebook_showed(cli, seed):
    random, texts, wrong = cluttered(seed)
    for name in random.sample(sorted(texts), 4):
        texts[name] = random.choice(["%%time\n", "%matplotlib?\n", "!echo (\n"]) + texts[name]
    cli("start k.ipynb --through raschka")
    fill_notebook("k.ipynb", texts, after=random.sample(AT_THE_END, len(AT_THE_END)))
    notebook = json.loads(Path("k.ipynb").read_text("utf-8"))
    for number, text in enumerate(HARMLESS + ONLY_IN_CELLS):
        cell = notebook["cells"][-1] | {"source": text, "id": f"clutter-{number}"}
        notebook["cells"].insert(random.randrange(2, len(notebook["cells"])), cell)
    Path("k.ipynb").write_text(json.dumps(notebook), "utf-8")
    shown = re.findall(r"(\w+) is not solved yet", "".join(executed("k.ipynb", allow_errors=True)))
    assert shown == wrong == unsolved(gradebook(cli("mark k.ipynb --through raschka"))["k.ipynb"])


@pytest.mark.parametrize("seed", range(3))
def test_the_teacher_gets_the_marks_that_next_showed(cli, seed):
    random, texts, wrong = cluttered(seed)
    cli("start p --through raschka")
    for text in random.sample([*texts.values(), *HARMLESS], len(texts) + len(HARMLESS)):
        append("p/perceptron.py", text)
    append("p/perceptron.py", "errors = 3")
    shown = [e["name"] for e in cli("next p --json").json["exercises"] if not e["solved"]]
    assert shown == wrong == unsolved(gradebook(cli("mark p --through raschka"))["p"])
